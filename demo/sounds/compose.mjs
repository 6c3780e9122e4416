// Writes the sounds in this folder. Run it with Node after changing a tune.
import { writeFileSync } from 'node:fs';

const RATE = 11_025;
const THEME =
  '5.7.8.75' + '4.5.3...' + '5.7.8.98' + '7.8.5...' + '3.4.5.43' + '2.3.0...' + '3.4.5.74' + '3.2.0...';

/** Each has the seconds that a beat lasts, and one or two voices: steps of a pentatonic scale, in which a dot rests. */
const TUNES = {
  move: [0.06, '9'],
  confirm: [0.08, '79'],
  back: [0.08, '74'],
  theme: [0.21, THEME, '0...0.3.2...2.0.0...0.3.4...3.2.'],
  brawl: [0.14, '5.575.8.7.545.3.5.575.9.8.757.5.', '0.0.0.3.2.2.2.0.'],
  dusk: [0.45, '0235753202468642'],
  flight: [0.2, '58689868' + '47578757' + '35456545' + '24346765'],
};

for (const [name, [beat, tune, bass = '.']] of Object.entries(TUNES)) {
  const samples = new Int16Array(Math.round(tune.length * beat * RATE));
  const ring = Math.min(0.7, tune.length * beat * 0.5);
  const pluck = (at, note, root) => {
    const pitch = root * 2 ** (Math.floor(note / 5) + [0, 3, 5, 7, 10][note % 5] / 12);
    for (let i = 0; note !== '.' && i < RATE * ring; i++) {
      const [time, phase] = [i / RATE, (i / RATE) * pitch * Math.PI * 2];
      const wave = Math.sin(phase + Math.sin(phase * 2) * Math.exp(-time * 14));
      // What rings on past the end comes round to the start, so that a loop has no seam.
      samples[(Math.round(at * beat * RATE) + i) % samples.length] +=
        6000 * wave * Math.min(time * 300, 1) * Math.exp((-5 * time) / ring);
    }
  };
  for (let at = 0; at < tune.length; at++) {
    pluck(at, tune[at], 220);
    pluck(at, bass[at % bass.length], 110);
  }
  const words = (...values) => new Uint32Array(values).buffer;
  // One channel of 16-bit PCM.
  const format = words(16, 0x10001, RATE, RATE * 2, 0x100002);
  const size = samples.byteLength;
  const parts = ['RIFF', words(36 + size), 'WAVEfmt ', format, 'data', words(size), samples.buffer];
  writeFileSync(
    new URL(`${name}.wav`, import.meta.url),
    Buffer.concat(parts.map((part) => Buffer.from(part))),
  );
}
