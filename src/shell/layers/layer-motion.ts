import { motionIn, targetOf } from '../element/motion.js';
import { encloses, walk } from '../element/tree.js';
import { PausedMotion } from './paused-motion.js';

const motions = new WeakMap<Element, LayerMotion>();

/** Keeps a layer's animations and media paused while its visit is, and its media while it has no visit. */
export class LayerMotion extends PausedMotion {
  /** Whether the animations have been paused. */
  animationsPaused = false;
  readonly #layer: Element;
  /** What the layer's `paused` and `covered` states started, which is meant to run. */
  readonly #spared = new Set<Animation>();
  #secondPass: ReturnType<typeof setTimeout> | undefined;
  #mayPlay = false;

  /** The layer's own. The first call starts watching its media. */
  static of(layer: Element): LayerMotion {
    if (!motions.has(layer)) motions.set(layer, new LayerMotion(layer));
    return motions.get(layer) as LayerMotion;
  }

  private constructor(layer: Element) {
    super();
    this.#layer = layer;
    layer.addEventListener('play', this.#onPlay, true);
    for (const media of layer.querySelectorAll<HTMLMediaElement>('audio,video')) this.pauseMedia(media);
  }

  override pause(): void {
    this.#mayPlay = false;
    this.animationsPaused = true;
    // The layer's own animations are its effects, which belong to the change and not to the visit.
    super.pause(
      [this.#layer],
      (animation) => targetOf(animation) === this.#layer || this.#spared.has(animation),
    );
  }

  /** Leaves what is moving now alone, and pauses what starts by the next task: content that had yet to render. */
  pauseLateContent(): void {
    for (const animation of motionIn(this.#layer).animations) this.#spared.add(animation);
    clearTimeout(this.#secondPass);
    this.#secondPass = setTimeout(() => this.pause());
  }

  override pauseMedia(media: HTMLMediaElement): void {
    // The event does not leave a shadow root.
    media.addEventListener('play', this.#onPlay);
    super.pauseMedia(media);
  }

  override resume(): void {
    this.#mayPlay = true;
    super.resume();
  }

  /** Also forgets media that has left the page. */
  override resumeAnimations(): void {
    clearTimeout(this.#secondPass);
    this.animationsPaused = false;
    this.#spared.clear();
    super.resumeAnimations();
    for (const media of this.media) if (!media.isConnected) this.media.delete(media);
  }

  /** The visit is over. Of its media, only what plays by itself comes back on the next entry. */
  end(): void {
    clearTimeout(this.#secondPass);
    this.#mayPlay = false;
    walk(this.#layer, (element) => element instanceof HTMLMediaElement && this.pauseMedia(element));
    for (const media of this.media) if (!media.autoplay) this.media.delete(media);
  }

  /** Autoplay begins whenever the file has arrived, which may be in a pause or before the first entry. */
  readonly #onPlay = ({ target }: Event): void => {
    const media = target as HTMLMediaElement;
    if (!this.#mayPlay && encloses(this.#layer, media)) this.pauseMedia(media);
  };
}
