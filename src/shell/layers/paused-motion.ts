import type { Stop } from '../../flow/types.js';
import { motionIn, pauseAnimations } from '../element/motion.js';

/** Animations and media that the shell has paused, and so is to resume. What the game paused itself is never here. */
export class PausedMotion {
  readonly media = new Set<HTMLMediaElement>();
  readonly #animations = new Map<Animation, Stop>();

  /** Pauses all that is moving beneath these elements, but for the animations that `spares` is true of. */
  pause(scopes: readonly Element[], spares?: (animation: Animation) => boolean): void {
    const found = scopes.map(motionIn);
    const animations = found.flatMap((each) => each.animations).filter((each) => !spares?.(each));
    pauseAnimations(animations, this.#animations);
    for (const media of found.flatMap(({ media }) => media)) this.pauseMedia(media);
  }

  pauseMedia(media: HTMLMediaElement): void {
    if (media.paused) return;
    media.pause();
    this.media.add(media);
  }

  resumeAnimations(): void {
    for (const resume of this.#animations.values()) resume();
    this.#animations.clear();
  }

  resume(): void {
    this.resumeAnimations();
    // A refusal, such as the autoplay policy's, leaves the element paused, which is all that can be done.
    for (const media of this.media) if (media.isConnected) media.play().catch(() => {});
    this.media.clear();
  }
}
