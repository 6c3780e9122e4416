import { walk } from './tree.js';

/** The animations and media beneath an element, in shadow roots too. */
export function motionIn(scope: Element): { animations: Animation[]; media: HTMLMediaElement[] } {
  const animations = scope.getAnimations({ subtree: true });
  const media: HTMLMediaElement[] = [];
  const collect = (element: Element): void => {
    if (element instanceof HTMLMediaElement) media.push(element);
    if (element.shadowRoot) animations.push(...element.shadowRoot.getAnimations());
  };
  collect(scope);
  walk(scope, collect);
  return { animations: [...new Set(animations)], media };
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
