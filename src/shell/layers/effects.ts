import type { Stop } from '../../flow/types.js';
import { catchAndReport } from '../element/errors.js';
import { ends, prefersReducedMotion, targetOf } from '../element/motion.js';
import { cleanName, parseTime } from '../markup/attributes.js';
import type { LayerElement } from './layer-element.js';

const DEFAULT_MS = 300;

export interface EffectOptions {
  readonly effect: string | undefined;
  /** Whether a slide's far end is on the left. */
  readonly left: boolean;
  /** Whether another layer is leaving as this one enters. */
  readonly follows?: boolean;
}

/** From out of sight to in place. */
function keyframesOf(effect: string, left: boolean): PropertyIndexedKeyframes | undefined {
  if (effect === 'fade') return { opacity: [0, 1] };
  if (effect === 'slide') return { translate: [left ? '-100%' : '100%', '0%'] };
  if (effect === 'iris') return { clipPath: ['circle(0%)', 'circle(71%)'] };
  return undefined;
}

/** Keeps a layer `entering` or `leaving` for as long as that animates it. Nothing ever waits for an effect. */
export class Effects {
  /** While true, none is played. */
  skip = false;
  readonly #running = new Map<LayerElement, Stop>();

  /** Calls `done` when the effect ends, which is at once if there is none. */
  play(layer: LayerElement, state: 'entering' | 'leaving', options: EffectOptions, done?: () => void): void {
    if (this.skip) return done?.();
    layer.setState(state, true);
    const name = cleanName(options.effect).toLowerCase();
    let keyframes = keyframesOf(name, options.left);
    let animations = layer.getAnimations({ subtree: true }).filter((a) => targetOf(a) === layer && ends(a));
    const reduced = !!(keyframes || animations.length) && prefersReducedMotion();
    if (reduced) {
      for (const animation of animations) animation.cancel();
      animations = [];
      keyframes = keyframesOf('fade', false);
    }

    let own: Animation | undefined;
    if (keyframes) {
      const time = getComputedStyle(layer).getPropertyValue('--flow-effect-duration');
      const duration = catchAndReport(layer, () => parseTime(time, '--flow-effect-duration')) ?? DEFAULT_MS;
      own = layer.animate(keyframes, {
        duration,
        // An iris closes on the old stage before it opens on the new.
        delay: name === 'iris' && options.follows && !reduced ? duration : 0,
        direction: state === 'leaving' ? 'reverse' : 'normal',
        easing: 'ease-in-out',
        fill: 'both',
      });
      animations.push(own);
    }

    const finish = (): void => {
      this.#running.delete(layer);
      own?.cancel();
      layer.setState(state, false);
      done?.();
    };
    if (!animations.length) return finish();
    this.#running.set(layer, finish);
    void Promise.allSettled(animations.map((animation) => animation.finished)).then(() => {
      if (this.#running.get(layer) === finish) finish();
    });
  }

  isPlaying(layer: LayerElement): boolean {
    return this.#running.has(layer);
  }

  /** Jumps every effect to its end. */
  fastForward(): void {
    for (const finish of this.#running.values()) finish();
  }
}
