import type { Visit } from '../../src/flow/index.js';
import { ends, motionIn, reportAuthoringError, targetOf } from '../../src/shell/element/index.js';

/** How long media may stand still for want of data. */
const STALL_SECONDS = 10;

const MOVEMENT = [
  'transform',
  'translate',
  'scale',
  'rotate',
  'offsetDistance',
  'top',
  'right',
  'bottom',
  'left',
];

/** Plays a scene's media from the start, and resolves when all that does not loop has ended or failed. */
export async function playMedia(scene: Element, visit: Visit): Promise<number> {
  const endings = motionIn(scene).media.flatMap((media) => {
    const ending = play(media, visit);
    return media.loop ? [] : [ending];
  });
  return (await Promise.all(endings)).filter(Boolean).length;
}

/** Resolves when a scene has no finite animation left, those that one starts as another ends included. */
export async function playAnimations(
  scene: Element,
  visit: Visit,
  counts: (target: Element) => boolean,
): Promise<number> {
  for (let played = 0; ;) {
    const running = motionIn(scene).animations.filter(
      (animation) =>
        animation.playState !== 'finished' && ends(animation) && counts(targetOf(animation) ?? scene),
    );
    if (!running.length) return played;
    played += running.length;
    await Promise.allSettled(running.map((animation) => animation.finished));
    await visit.wait(0);
  }
}

/** For reduced motion: holds each animation in one pose, and keeps its timing and its fades. */
export function removeMovement(scene: Element): void {
  for (const animation of motionIn(scene).animations) {
    const effect = animation.effect as KeyframeEffect;
    // What the scene draws in its own shadow root sees to reduced motion itself.
    if (effect.target?.getRootNode() === scene.shadowRoot) continue;
    const keyframes = effect.getKeyframes();
    for (const property of MOVEMENT) {
      // The last of two poses, or the middle of more: where a thing rests between flying in and out.
      const poses = keyframes.filter((keyframe) => property in keyframe);
      const pose = poses[poses.length >> 1]?.[property];
      if (poses.length) for (const keyframe of keyframes) keyframe[property] = pose;
    }
    effect.setKeyframes(keyframes);
  }
}

/** Resolves true when the media has ended, and false if it cannot play. */
function play(media: HTMLMediaElement, visit: Visit): Promise<boolean> {
  return new Promise((resolve) => {
    let failed = false;
    const fail = (): void => {
      if (failed || visit.over) return;
      failed = true;
      reportAuthoringError(
        media,
        'It cannot be played, so the cutscene goes on without it. Check its path, its format and the network.',
      );
      resolve(false);
    };
    const start = (): void => {
      media.play().catch(({ name }: Error) => {
        if (name === 'NotSupportedError') fail();
        if (name !== 'NotAllowedError') return;
        // Before the player's first gesture, browsers allow only silent playback.
        if (media.muted) return resolve(false);
        media.muted = true;
        visit.defer(() => (media.muted = false));
        start();
      });
    };
    let [time, stalled] = [0, 0];
    const stopWatching = visit.every(1000, () => {
      const starved =
        media.currentTime === time && !media.paused && media.readyState < media.HAVE_FUTURE_DATA;
      [time, stalled] = [media.currentTime, starved ? stalled + 1 : 0];
      if (stalled < STALL_SECONDS || media.loop) return;
      stopWatching();
      media.pause();
      fail();
    });
    visit.on(media, 'ended', () => resolve(true));
    // A <source> that fails only moves the element on to its next one.
    const lastHope = (target: EventTarget | null): boolean =>
      target === media || target === [...media.querySelectorAll('source')].at(-1);
    visit.on(media, 'error', ({ target }) => lastHope(target) && fail(), { capture: true });
    if (media.networkState === media.NETWORK_NO_SOURCE) media.load();
    media.currentTime = 0;
    start();
  });
}
