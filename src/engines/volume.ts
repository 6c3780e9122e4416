// How the settings and a mute reach whatever makes sound.
import type { Stop } from '../flow/types.js';
import type { Visit } from '../flow/visit.js';
import { rootOf } from './root.js';

/** Calls back with the product of some settings, at once and on each change. Each is from 0 to 1, or a boolean. */
export function followVolume(
  visit: Visit,
  settings: string | readonly string[],
  setVolume: (volume: number) => void,
): Stop {
  const root = rootOf(visit);
  const names = [settings].flat();
  const levels = names.map(() => 1);
  const stops = names.map((name, i) => {
    if (!root) throw new Error('A volume setting needs a <flow-root>, which holds the settings.');
    return root.settings.subscribe(name, (value = 1) => {
      const level = Number(value);
      levels[i] = Number.isNaN(level) ? 1 : Math.min(Math.max(level, 0), 1);
      setVolume(levels.reduce((a, b) => a * b));
      if (levels[i] === level) return;
      throw new RangeError(
        `The volume "${name}" is ${JSON.stringify(value)}, not from 0 to 1. Give its slider max="1" step="0.05".`,
      );
    });
  });
  return () => stops.forEach((stop) => stop());
}

/** Gives a function that mutes something, and unmutes it only if that function had muted it. */
export function muter<Key extends string>(target: Record<Key, boolean>, key: Key): (muted: boolean) => void {
  let mutedHere = false;
  return (muted) => {
    if (muted ? !target[key] : mutedHere) target[key] = mutedHere = muted;
  };
}

const gains = new WeakMap<HTMLMediaElement, GainNode>();
let sharedContext: AudioContext | undefined;

/**
 * Sets a media element's volume, through Web Audio where the browser ignores `volume`, as on iOS. Call it again in
 * a gesture, which that needs. `accessors` is where to find `volume`, if the element's own has been replaced.
 */
export function setMediaVolume(media: HTMLMediaElement, volume: number, accessors: object = media): void {
  Reflect.set(accessors, 'volume', volume, media);
  if (!gains.has(media) && volume < 1 && ignoresVolume(media, accessors) && isReadable(media)) {
    const gain = new GainNode((sharedContext ??= new AudioContext()));
    gains.set(media, gain);
    try {
      sharedContext.createMediaElementSource(media).connect(gain).connect(sharedContext.destination);
    } catch {
      // The game has connected it to a context of its own, and sets its level there.
    }
  }
  const gain = gains.get(media);
  if (!gain) return;
  gain.gain.value = volume;
  void sharedContext?.resume();
}

/** Call after a volume below 1 has been set. */
export function ignoresVolume(media: HTMLMediaElement, accessors: object = media): boolean {
  return Reflect.get(accessors, 'volume', media) === 1 || media.matches(':is(:volume-locked)');
}

/** Web Audio gives silence for a file of another origin, unless that was asked for with CORS. */
function isReadable({ crossOrigin, currentSrc, src }: HTMLMediaElement): boolean {
  const address = currentSrc || src;
  return (
    !!address && (crossOrigin !== null || /^(blob|data):/.test(address) || address.startsWith(`${origin}/`))
  );
}
