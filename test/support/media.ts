/** The URL of a silent WAV file. */
export function silence(seconds) {
  const samples = 8000 * seconds;
  const words = (...values) => new Uint32Array(values);
  // One channel of 8-bit PCM at 8 kHz.
  const format = words(16, 0x10001, 8000, 8000, 0x80001);
  const parts = [
    'RIFF',
    words(36 + samples),
    'WAVEfmt ',
    format,
    'data',
    words(samples),
    new Uint8Array(samples).fill(128),
  ];
  return URL.createObjectURL(new Blob(parts, { type: 'audio/wav' }));
}
