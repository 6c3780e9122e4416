import { FlowError } from './errors.js';
import type { Machine } from './machine.js';
import { Timer } from './timer.js';

/** The pause reason of a page that is out of sight. Browsers starve its loads, so their time does not count. */
export const HIDDEN = 'hidden';

export const LOAD_TIMEOUT_MS = 60_000;

/** How far one try at a load is, and the time for which it may be silent. */
export class LoadProgress {
  readonly name: string;
  fraction: number | undefined;
  readonly #machine: Machine;
  /** Shared by every try. */
  readonly #limit: { loadTimeout: number };
  readonly #onStall: (error: FlowError) => void;
  #timeout: Timer | undefined;

  constructor(
    machine: Machine,
    name: string,
    limit: { loadTimeout: number },
    onStall: (error: FlowError) => void,
  ) {
    this.#machine = machine;
    this.name = name;
    this.#limit = limit;
    this.#onStall = onStall;
  }

  readonly report = (fraction: number): void => {
    if (Number.isNaN(fraction)) return;
    this.fraction = Math.min(Math.max(fraction, 0), 1);
    if (this.#timeout) this.start();
  };

  /** Starts the timeout afresh, and tells the flow's subscribers. */
  start(): void {
    const limit = this.#limit;
    this.stop();
    this.#timeout = new Timer(this.#machine.clock, limit.loadTimeout, false, () => {
      const message = `"${this.name}" has not loaded after ${limit.loadTimeout / 1000} s. A longer load must call progress() as it goes.`;
      // It may only be slow, and must get through in the end.
      limit.loadTimeout *= 2;
      this.#onStall(new FlowError('stalled', message));
    });
    this.syncTimeout();
    this.#machine.publish();
  }

  stop(): void {
    this.#timeout?.stop();
    this.#timeout = undefined;
  }

  syncTimeout(): void {
    if (this.#machine.stack.pauses.has(HIDDEN)) this.#timeout?.stop();
    else this.#timeout?.start();
  }
}
