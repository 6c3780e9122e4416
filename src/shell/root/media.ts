import { motionIn } from '../element/motion.js';
import type { Shell } from '../element/shell.js';
import { PausedMotion } from '../layers/paused-motion.js';
import { layerKind } from '../markup/rules.js';

/** In a pause of the flow, pauses what is moving in the root's own children. What starts later, such as an ad, plays. */
export function pauseOwnChildren({ root, flow }: Shell): void {
  const motion = new PausedMotion();
  flow.lifetime.add({
    pause: () => motion.pause([...root.children].filter((child) => !layerKind(child.localName))),
    resume: () => motion.resume(),
  });
}

/** While the game is muted, mutes the media elements in the root. */
export function muteMedia(shell: Shell & { readonly silenced: boolean }): void {
  const { root, flow } = shell;
  const muted = new Set<HTMLMediaElement>();
  const unmute = (media: HTMLMediaElement): void => {
    media.muted = false;
    muted.delete(media);
  };
  const follow = (): void => {
    for (const media of muted) if (!shell.silenced || !media.isConnected) unmute(media);
    // A suspension pauses the game's media instead, and leaves an ad its sound.
    for (const media of shell.silenced ? motionIn(root).media : []) {
      if (!media.muted) muted.add(media);
      media.muted = true;
    }
  };
  shell.subscribe('muted', follow);
  shell.subscribe('suspended', follow);
  for (const type of ['play', 'flow-change']) flow.lifetime.on(root, type, follow, { capture: true });
  flow.lifetime.defer(() => muted.forEach(unmute));
}
