import type { Stop } from '../flow/types.js';
import { encloses, LAYERS, walk } from './tree.js';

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

export function ends(animation: Animation): boolean {
  return Number.isFinite(animation.effect?.getComputedTiming().endTime);
}

/** Holds a layer's animations and media still while its visit is paused, and its media while it has none. */
export class Stillness {
  readonly #layer: Element;
  readonly #animations = new Map<Animation, Stop>();
  readonly #media = new Set<HTMLMediaElement>();
  /** What the layer's `paused` and `covered` states started, which is meant to run. */
  readonly #spared = new Set<Animation>();
  #secondLook: ReturnType<typeof setTimeout> | undefined;
  #still = true;
  /** Whether the animations have been stopped. */
  held = false;

  constructor(layer: Element) {
    this.#layer = layer;
    layer.addEventListener('play', this.#onPlay, true);
    for (const media of layer.querySelectorAll<HTMLMediaElement>('audio,video')) this.#hush(media);
  }

  hold(): void {
    this.#still = this.held = true;
    const { animations, media } = motionIn(this.#layer);
    for (const element of media) this.#hush(element);
    // All are read before any is changed, because each reading brings styles up to date.
    // The layer's own animations are its effects, which belong to the change and not to the visit.
    const moving = animations.filter(
      (animation) =>
        animation.playState === 'running' &&
        targetOf(animation) !== this.#layer &&
        !this.#spared.has(animation),
    );
    for (const animation of moving)
      if (!this.#animations.has(animation)) this.#animations.set(animation, freeze(animation));
  }

  /** Leaves what is moving now alone, and holds what starts by the next task: content that had yet to render. */
  holdLatecomers(): void {
    for (const animation of motionIn(this.#layer).animations) this.#spared.add(animation);
    clearTimeout(this.#secondLook);
    this.#secondLook = setTimeout(() => this.hold());
  }

  release(): void {
    this.#still = false;
    this.thaw();
    this.#media.forEach(playOn);
    this.#media.clear();
  }

  /** The visit is over. Of its media, only what plays by itself comes back on the next entry. */
  end(): void {
    clearTimeout(this.#secondLook);
    this.#still = true;
    walk(this.#layer, (element) => element instanceof HTMLMediaElement && this.#hush(element));
    for (const media of this.#media) if (!media.autoplay) this.#media.delete(media);
  }

  /** Lets go of the animations, and of media that has left the page. */
  thaw(): void {
    clearTimeout(this.#secondLook);
    this.held = false;
    for (const resume of this.#animations.values()) resume();
    this.#animations.clear();
    this.#spared.clear();
    for (const media of this.#media) if (!media.isConnected) this.#media.delete(media);
  }

  /** Autoplay begins whenever the file has arrived, which may be in a pause or before the first entry. */
  readonly #onPlay = ({ target }: Event): void => {
    const media = target as HTMLMediaElement;
    if (this.#still && encloses(this.#layer, media)) this.#hush(media);
  };

  #hush(media: HTMLMediaElement): void {
    // The event does not leave a shadow root.
    media.addEventListener('play', this.#onPlay);
    if (media.paused) return;
    media.pause();
    this.#media.add(media);
  }
}

/** Holds what is moving now in the root's own children, which belong to the flow's lifetime. What starts later, such as an ad, plays. */
export function holdAround(root: Element): Stop {
  const motions = [...root.children].filter((child) => !child.matches(LAYERS)).map(motionIn);
  const media = motions.flatMap(({ media }) => media).filter(({ paused }) => !paused);
  const moving = motions
    .flatMap(({ animations }) => animations)
    .filter(({ playState }) => playState === 'running');
  const thaws = moving.map(freeze);
  for (const element of media) element.pause();
  return () => {
    for (const thaw of thaws) thaw();
    media.forEach(playOn);
  };
}

/** A refusal, such as the autoplay policy's, leaves the element paused, which is all that can be done. */
function playOn(media: HTMLMediaElement): void {
  if (media.isConnected) media.play().catch(() => {});
}

function freeze(animation: Animation): Stop {
  if (animation instanceof CSSAnimation) {
    // After one call of pause() or play(), a CSS animation ignores `animation-play-state` for good.
    const rate = animation.playbackRate;
    animation.playbackRate = 0;
    return () => (animation.playbackRate ||= rate);
  }
  animation.pause();
  return () => animation.playState === 'paused' && animation.play();
}

export function prefersReducedMotion(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
