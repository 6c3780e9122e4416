// Writes the sounds in this folder. Run it with Node after changing a tune.
import { writeFileSync } from 'node:fs';

const RATE = 8000;

/** Each tune is the seconds that a beat lasts, and its notes as semitones from A. */
const TUNES = {
  move: [0.05, [12]],
  confirm: [0.07, [7, 14]],
  back: [0.07, [5, -2]],
  dusk: [0.45, [-12, -5, 0, 3, 7, 3, 0, -5, -16, -9, -4, 0, 5, 3, -2, -7]],
  flight: [
    0.2,
    [0, 7, 3, 7, 10, 7, 3, 7, -2, 5, 2, 5, 10, 5, 2, 5, -4, 3, 0, 3, 8, 3, 0, 3, -5, 2, -1, 2, 7, 11, 7, 2],
  ],
};

for (const [name, [beat, notes]] of Object.entries(TUNES)) {
  const length = Math.round(beat * RATE);
  const samples = Int16Array.from({ length: length * notes.length }, (_, i) => {
    const [time, part] = [(i % length) / RATE, (i % length) / length];
    const pitch = 440 * 2 ** (notes[Math.floor(i / length)] / 12);
    return 9000 * Math.min(time * 200, 1) * (1 - part) ** 2 * Math.sin(2 * Math.PI * pitch * time);
  });
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  // One channel of 16-bit PCM.
  const format = words(16, 0x10001, RATE, RATE * 2, 0x100002);
  const size = samples.byteLength;
  const parts = ['RIFF', words(36 + size), 'WAVEfmt ', format, 'data', words(size), samples.buffer];
  writeFileSync(
    new URL(`${name}.wav`, import.meta.url),
    Buffer.concat(parts.map((part) => Buffer.from(part))),
  );
}
