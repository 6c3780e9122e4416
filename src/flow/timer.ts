import type { Clock } from './clock.js';

/** Platforms fire a longer timeout at once. */
const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** A timeout or interval that can stand still. It starts stopped. */
export class Timer {
  readonly #clock: Clock;
  readonly #period: number | undefined;
  readonly #callback: () => void;
  #left: number;
  #due = 0;
  #id: number | undefined;
  /** Whether the timeout now set covers only a part of the wait. */
  #partial = false;

  constructor(clock: Clock, ms: number, repeats: boolean, callback: () => void) {
    if (typeof ms !== 'number' || Number.isNaN(ms) || (repeats && ms <= 0)) {
      throw new RangeError(`A timer needs a ${repeats ? 'positive ' : ''}number of milliseconds, not ${ms}.`);
    }
    this.#clock = clock;
    this.#left = ms;
    this.#period = repeats ? ms : undefined;
    this.#callback = callback;
  }

  start(): void {
    if (this.#id !== undefined) return;
    this.#due = this.#clock.now() + this.#left;
    this.#arm(this.#left);
  }

  stop(): void {
    if (this.#id === undefined) return;
    this.#clock.clearTimeout(this.#id);
    this.#id = undefined;
    this.#left = this.#due - this.#clock.now();
  }

  #arm(ms: number): void {
    this.#partial = ms > LONGEST_TIMEOUT;
    this.#id = this.#clock.setTimeout(this.#fire, Math.min(Math.max(ms, 0), LONGEST_TIMEOUT));
  }

  readonly #fire = (): void => {
    const now = this.#clock.now();
    if (this.#partial) return this.#arm(this.#due - now);
    if (this.#period !== undefined) {
      // Keeps to the beat, but drops the beats that a long stall missed.
      this.#due += this.#period;
      if (this.#due <= now) this.#due = now + this.#period;
      this.#arm(this.#due - now);
    }
    this.#callback();
  };
}
