import { motionIn, setMediaVolume } from '../../src/shell/element/index.js';
import type { Page } from './page.js';
import { replaceMethod, replaceProperty, watchInstances } from './replace.js';

/** What the game has set, and sees. */
interface Held {
  volume: number;
  muted: boolean;
  /** Set while it would be playing, but for a pause: which stopped it, or in which the game asked for it. */
  owed: 'stopped' | 'asked' | undefined;
  /** Whether it plays through an audio context, which has the volume already. */
  routed: boolean;
  /** The events that the pause has caused, and that the game is not to hear. */
  readonly ours: string[];
}

/** Holds a page's audio and video elements, those in no document too, and scales their volume. */
export function holdMedia(page: Page): void {
  const { window } = page;
  const { prototype } = window.HTMLMediaElement;
  // This page's members work on the frame's elements too, and have not been replaced.
  const native = HTMLMediaElement.prototype;
  const read = <Name extends 'volume' | 'muted' | 'paused'>(
    media: HTMLMediaElement,
    name: Name,
  ): HTMLMediaElement[Name] => Reflect.get(native, name, media);
  const all = new WeakMap<HTMLMediaElement, Held>();
  const playing = new Set<HTMLMediaElement>();
  let level = 1;

  const applyLevel = (media: HTMLMediaElement): void => {
    const { volume, muted, routed } = hold(media);
    setMediaVolume(media, routed ? volume : volume * level, native);
    Reflect.set(native, 'muted', muted || !level, media);
  };

  const pause = (media: HTMLMediaElement): void => {
    if (read(media, 'paused')) return;
    const held = hold(media);
    held.owed = 'stopped';
    held.ours.push('pause');
    playing.add(media);
    native.pause.call(media);
  };

  const resume = (media: HTMLMediaElement): void => {
    const held = hold(media);
    const { owed } = held;
    if (!owed) return;
    held.owed = undefined;
    // A refusal, such as the autoplay policy's, leaves the element paused, which is all that can be done.
    native.play.call(media).catch(() => {});
    if (owed === 'stopped' && !read(media, 'paused')) held.ours.push('play', 'playing');
  };

  const follow = (event: Event): void => {
    const media = event.target as HTMLMediaElement;
    const { ours, owed } = hold(media);
    const place = ours.indexOf(event.type);
    if (place >= 0 && ours.splice(0, place + 1)) event.stopImmediatePropagation();
    // Loading another file cancels the events that were on their way.
    if (event.type === 'emptied') ours.length = 0;
    if (read(media, 'paused')) {
      if (!owed) playing.delete(media);
      return;
    }
    playing.add(media);
    applyLevel(media);
    if (page.paused) pause(media);
  };

  const hold = (media: HTMLMediaElement): Held => {
    let held = all.get(media);
    if (held) return held;
    held = {
      volume: read(media, 'volume'),
      muted: read(media, 'muted'),
      owed: undefined,
      routed: false,
      ours: [],
    };
    all.set(media, held);
    for (const type of ['play', 'playing', 'pause', 'emptied']) media.addEventListener(type, follow, true);
    applyLevel(media);
    return held;
  };

  // One with `autoplay` is never told to play.
  const notice = (node: unknown): unknown => node instanceof window.HTMLMediaElement && hold(node);
  watchInstances(window, 'Audio', notice);
  page.onCreate(notice);
  prototype.cloneNode = function (this: HTMLMediaElement, deep?: boolean) {
    const clone = Node.prototype.cloneNode.call(this, deep);
    notice(clone);
    return clone;
  };
  replaceMethod(window.Element.prototype, 'attachShadow', (_, args, attach) => {
    const shadow = attach(...args) as ShadowRoot;
    shadow.addEventListener('loadstart', ({ target }) => notice(target), true);
    return shadow;
  });
  for (const type of ['loadstart', 'play'] as const) page.on(type, ({ target }) => notice(target));

  replaceMethod(prototype, 'play', (media, _, play) => {
    const held = hold(media);
    playing.add(media);
    applyLevel(media);
    held.owed = page.paused ? (held.owed ?? 'asked') : undefined;
    if (held.owed) return page.resumed();
    return (play() as Promise<void>).catch((error: Error) => {
      if (!held.owed || error.name !== 'AbortError') throw error;
    });
  });
  for (const name of ['pause', 'load'] as const)
    replaceMethod(prototype, name, (media, _, method) => {
      hold(media).owed = undefined;
      playing.delete(media);
      return method();
    });
  replaceProperty(prototype, 'paused', (media, paused) => paused && !all.get(media)?.owed);
  for (const name of ['volume', 'muted'] as const)
    replaceProperty(
      prototype,
      name,
      (media) => hold(media)[name],
      (media, value, set) => {
        const held = hold(media);
        // First, for its errors and conversions.
        set(value);
        Object.assign(held, { [name]: name === 'muted' ? !!value : Number(value) });
        applyLevel(media);
      },
    );
  const route = ({ mediaElement }: MediaElementAudioSourceNode): void => {
    hold(mediaElement).routed = true;
    applyLevel(mediaElement);
  };
  watchInstances(window, 'MediaElementAudioSourceNode', route);
  replaceMethod(window.AudioContext.prototype, 'createMediaElementSource', (_, args, create) => {
    const source = create(...args) as MediaElementAudioSourceNode;
    route(source);
    return source;
  });

  const everyElement = (): HTMLMediaElement[] => {
    const { documentElement } = window.document;
    return [...playing, ...(documentElement ? motionIn(documentElement).media : [])];
  };
  page.followLevel((now) => {
    level = now;
    everyElement().forEach(applyLevel);
  });
  page.add({
    pause: () => everyElement().forEach(pause),
    resume: () => playing.forEach(resume),
    dispose: () => playing.forEach(pause),
  });
}
