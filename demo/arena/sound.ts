// The sounds of a fight, each made from one oscillator.
import type { ContextSystem } from 'stageflow/audio';
import type { Happening } from './types.js';

/** A wave, the pitch that it slides from and to, its length in seconds and its loudness. */
const SOUNDS = {
  swing: ['sine', 420, 180, 0.07, 0.12],
  jump: ['sine', 240, 520, 0.13, 0.2],
  cast: ['sawtooth', 140, 620, 0.25, 0.12],
  blocked: ['square', 900, 760, 0.05, 0.1],
  hit: ['square', 220, 70, 0.1, 0.25],
  heavy: ['sawtooth', 190, 40, 0.26, 0.35],
  knockout: ['sawtooth', 320, 28, 0.9, 0.4],
} as const;

export function playSound({ context, output }: ContextSystem, name: Happening['name']): void {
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
