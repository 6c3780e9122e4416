// Every sound is made here, from oscillators and arithmetic.
import type { ContextSystem } from 'stageflow/audio';

/** A wave, the pitch that it slides from and to, its length in seconds and its loudness. */
const SOUNDS = {
  move: ['sine', 660, 700, 0.05, 0.15],
  confirm: ['triangle', 520, 1040, 0.12, 0.3],
  back: ['triangle', 440, 260, 0.12, 0.3],
  swing: ['sine', 420, 180, 0.07, 0.12],
  jump: ['sine', 240, 520, 0.13, 0.2],
  cast: ['sawtooth', 140, 620, 0.25, 0.12],
  blocked: ['square', 900, 760, 0.05, 0.1],
  hit: ['square', 220, 70, 0.1, 0.25],
  heavy: ['sawtooth', 190, 40, 0.26, 0.35],
  knockout: ['sawtooth', 320, 28, 0.9, 0.4],
} as const;

export class Sounds {
  readonly #audio: ContextSystem;

  constructor(audio: ContextSystem) {
    this.#audio = audio;
  }

  play(name: keyof typeof SOUNDS): void {
    const { context, output } = this.#audio;
    if (context.state !== 'running') return;
    const [type, from, to, seconds, loudness] = SOUNDS[name];
    const end = context.currentTime + seconds;
    const wave = new OscillatorNode(context, { type, frequency: from });
    const fade = new GainNode(context, { gain: loudness });
    wave.frequency.setValueAtTime(from, context.currentTime).exponentialRampToValueAtTime(to, end);
    fade.gain.setValueAtTime(loudness, context.currentTime).exponentialRampToValueAtTime(0.001, end);
    wave.connect(fade).connect(output);
    wave.start();
    wave.stop(end);
  }
}

/** Steps of a pentatonic scale, one to a beat. A dot rests. */
const TUNE =
  '5.7.8.75' + '4.5.3...' + '5.7.8.98' + '7.8.5...' + '3.4.5.43' + '2.3.0...' + '3.4.5.74' + '3.2.0...';
const BASS = '0...0.3.' + '2...2.0.' + '0...0.3.' + '4...3.2.';
const BEAT = 0.21;

export function playMusic({ context, output }: ContextSystem): void {
  const rate = 22_050;
  const buffer = context.createBuffer(1, Math.round(TUNE.length * BEAT * rate), rate);
  const samples = buffer.getChannelData(0);
  const pluck = (beat: number, note: string, root: number): void => {
    if (note === '.') return;
    const pitch = root * 2 ** (Math.floor(Number(note) / 5) + [0, 3, 5, 7, 10][Number(note) % 5]! / 12);
    for (let i = 0, start = Math.round(beat * BEAT * rate); i < rate * 0.7; i++) {
      const [time, phase] = [i / rate, (i / rate) * pitch * Math.PI * 2];
      const wave = Math.sin(phase + Math.sin(phase * 2) * Math.exp(-time * 14));
      samples[(start + i) % samples.length]! += wave * Math.min(time * 300, 1) * Math.exp(-time * 7) * 0.16;
    }
  };
  for (let beat = 0; beat < TUNE.length; beat++) {
    pluck(beat, TUNE[beat]!, 220);
    pluck(beat, BASS[beat % BASS.length]!, 110);
  }
  const source = new AudioBufferSourceNode(context, { buffer, loop: true });
  source.connect(output);
  source.start();
}
