import type { Clock } from '../flow/clock.js';

/** How many writes go at once, after a rest of `REST_MS`. */
const BURST = 3;
const REST_MS = 1000;
/** Later ones wait for the changes to stop for this long, but no longer than `MAX_WAIT_MS` in all. */
const QUIET_MS = 250;
const MAX_WAIT_MS = 2000;

/** Decides when to write, so that a lone change goes at once and a stream of them, as from a slider, goes in a few. */
export class Pacer {
  readonly #clock: Clock;
  readonly #write: () => void;
  #left = 0;
  #lastRequest = -Infinity;
  #queued = false;
  #deadline = Infinity;
  #timer = 0;

  constructor(clock: Clock, write: () => void) {
    this.#clock = clock;
    this.#write = write;
  }

  request(): void {
    const now = this.#clock.now();
    if (now - this.#lastRequest >= REST_MS) this.#left = BURST;
    this.#lastRequest = now;
    if (this.#queued) return;
    this.#clock.clearTimeout(this.#timer);
    if (this.#left) {
      this.#left--;
      this.#queued = true;
      queueMicrotask(this.#fire);
    } else {
      this.#deadline = Math.min(this.#deadline, now + MAX_WAIT_MS);
      this.#timer = this.#clock.setTimeout(this.#fire, Math.min(QUIET_MS, this.#deadline - now));
    }
  }

  readonly #fire = (): void => {
    this.#queued = false;
    this.#deadline = Infinity;
    this.#write();
  };
}
