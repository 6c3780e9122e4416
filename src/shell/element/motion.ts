import type { Stop } from '../../flow/types.js';
import { walk } from './tree.js';

/** The animations and media beneath an element, in shadow roots too. It may be in a frame. */
export function motionIn(scope: Element): { animations: Animation[]; media: HTMLMediaElement[] } {
  const animations = scope.getAnimations({ subtree: true });
  const media: HTMLMediaElement[] = [];
  const { HTMLMediaElement } = scope.ownerDocument.defaultView ?? window;
  const collect = (element: Element): void => {
    if (element instanceof HTMLMediaElement) media.push(element);
    if (element.shadowRoot) animations.push(...element.shadowRoot.getAnimations());
  };
  collect(scope);
  walk(scope, collect);
  return { animations: [...new Set(animations)], media };
}

/** Pauses those that are running by the clock and are not in `paused`, and adds each with what resumes it. */
export function pauseAnimations(animations: readonly Animation[], paused: Map<Animation, Stop>): void {
  // All are read before any is changed, because each reading brings styles up to date.
  // One that follows scrolling has a percentage for its time, and would lose its place.
  const moving = animations.filter(
    (each) => each.playState === 'running' && typeof each.currentTime === 'number',
  );
  for (const animation of moving)
    if (!paused.has(animation)) paused.set(animation, pauseAnimation(animation));
}

function pauseAnimation(animation: Animation): Stop {
  if ('animationName' in animation) {
    // After one call of pause() or play(), a CSS animation ignores `animation-play-state` for good.
    const rate = animation.playbackRate;
    animation.playbackRate = 0;
    return () => (animation.playbackRate ||= rate);
  }
  animation.pause();
  return () => animation.playState === 'paused' && animation.play();
}

export function targetOf(animation: Animation): Element | null | undefined {
  return (animation.effect as KeyframeEffect | null)?.target;
}

/** False for one that repeats for ever. */
export function ends(animation: Animation): boolean {
  return Number.isFinite(animation.effect?.getComputedTiming().endTime);
}

export function prefersReducedMotion(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
