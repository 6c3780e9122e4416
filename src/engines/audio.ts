import type { System } from '../flow/system.js';
import type { Stop } from '../flow/types.js';
import { rootOf } from './root.js';
import { followVolume, ignoresVolume, muter, setMediaVolume } from './volume.js';

export interface AudioOptions {
  /** The settings that it follows, multiplied: each a number from 0 to 1, or a boolean for on and off. */
  readonly volume?: string | readonly string[];
}

export interface ContextSystem extends System {
  readonly context: AudioContext;
  /** Connect sounds here, so that they follow the volume and end with the visit. */
  readonly output: GainNode;
}

export interface MediaSystem extends System {
  /** Scales the volume, from 0 to 1, as for a fade. */
  setLevel(level: number): void;
}

/** One kind of thing that makes sound. */
interface Speaker {
  play(): void;
  pause(): void;
  setVolume(volume: number): void;
  setMuted(muted: boolean): void;
  end(): unknown;
}

/** The events in which a browser may allow sound that it has refused. */
const GESTURES = ['keydown', 'pointerdown', 'pointerup', 'touchend', 'flow-input'];
const inUse = new WeakSet<object>();

/**
 * Ties sound to a visit or to `flow.lifetime`: it starts as soon as the browser allows, and stands still in a pause.
 * A media element is played. With no source it makes an `AudioContext`, and closes that at the end.
 */
export function audio(source: HTMLMediaElement, options?: AudioOptions): MediaSystem;
export function audio(source?: AudioContext, options?: AudioOptions): ContextSystem;
export function audio(options: AudioOptions): ContextSystem;
export function audio(first?: HTMLMediaElement | AudioContext | AudioOptions, second?: AudioOptions): System {
  if (first instanceof HTMLMediaElement) {
    const speaker = mediaSpeaker(first);
    return Object.assign(soundSystem(first, speaker, second), { setLevel: speaker.setLevel });
  }
  const given = first instanceof AudioContext;
  const context = given ? first : new AudioContext();
  const output = new GainNode(context);
  output.connect(context.destination);
  return Object.assign(
    soundSystem(context, contextSpeaker(context, output, !given), given ? second : (first ?? second)),
    { context, output },
  );
}

function soundSystem(source: object, speaker: Speaker, { volume = [] }: AudioOptions = {}): System {
  let stops: (Stop | undefined)[] | undefined;
  let paused = false;
  return {
    attach(visit) {
      if (inUse.has(source))
        throw new Error('This sound is tied to a visit already. Use one AudioContext or element for each.');
      inUse.add(source);
      const retry = (): unknown => paused || visit.paused || visit.over || speaker.play();
      stops = GESTURES.map((type) => visit.on(window, type, retry, { capture: true }));
      stops.push(followVolume(visit, volume, speaker.setVolume));
      stops.push(rootOf(visit)?.controller.subscribe('muted', speaker.setMuted));
      retry();
    },
    pause() {
      paused = true;
      speaker.pause();
    },
    resume() {
      paused = false;
      speaker.play();
    },
    dispose() {
      if (!stops && inUse.has(source)) return;
      inUse.delete(source);
      for (const stop of stops ?? []) stop?.();
      speaker.pause();
      speaker.end();
    },
  };
}

function contextSpeaker(context: AudioContext, output: GainNode, closes: boolean): Speaker {
  /** Whether it should be running and is not. What the game has suspended itself stays so. */
  let owed = true;
  let paused = false;
  // Each of these calls stays pending while the browser refuses, and rejects once the context is closed.
  const ignore = (): void => {};
  return {
    play() {
      paused = false;
      if (owed || context.state === 'interrupted') context.resume().then(() => (owed = paused), ignore);
    },
    pause() {
      paused = true;
      owed ||= context.state === 'running' || context.state === 'interrupted';
      context.suspend().catch(ignore);
    },
    setVolume: (volume) => (output.gain.value = volume),
    setMuted: (muted) => (muted ? output.disconnect() : output.connect(context.destination)),
    end() {
      output.disconnect();
      if (closes) context.close().catch(ignore);
    },
  };
}

function mediaSpeaker(media: HTMLMediaElement): Speaker & Pick<MediaSystem, 'setLevel'> {
  /** Whether it should be playing and is not. What the game has stopped itself stays stopped. */
  let owed = true;
  let volume = 1;
  let level = 1;
  let muted = false;
  const mute = muter(media, 'muted');
  const apply = (): void => setMediaVolume(media, volume * level);
  return {
    play() {
      if (volume * level < 1 && ignoresVolume(media)) apply();
      if (!owed) return;
      owed = false;
      media.play().catch(({ name }: Error) => (owed ||= name === 'NotAllowedError'));
    },
    pause() {
      owed ||= !media.paused;
      media.pause();
    },
    setLevel(to) {
      level = to;
      apply();
    },
    setVolume(to) {
      volume = to;
      apply();
      // On iOS a file of another origin can only be on or off.
      mute(muted || volume === 0);
    },
    setMuted(on) {
      muted = on;
      mute(muted || volume === 0);
    },
    end: () => mute(false),
  };
}
