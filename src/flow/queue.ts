import type { Clock } from './clock.js';
import type { Pending } from './maybe-async.js';
import type { Request } from './request.js';
import { runaway, RUNAWAY_LIMIT } from './runaway.js';

/** Gives requests their turns one at a time, from a loop, so that the call stack stays flat. */
export class Queue {
  readonly #clock: Clock;
  readonly #run: (request: Request) => Pending;
  readonly #waiting: Request[] = [];
  #held: Request[] = [];
  #busy = false;
  /** Where the chained changes went since the event loop last had a turn. */
  #trail: string[] = [];

  constructor(clock: Clock, run: (request: Request) => Pending) {
    this.#clock = clock;
    this.#run = run;
  }

  add(request: Request): void {
    request.chained = this.#busy || request.origin !== undefined;
    if (this.#busy) this.#waiting.push(request);
    else this.#drain(request);
  }

  /** Sets a request aside until the next `release`. */
  hold(request: Request): void {
    this.#held.push(request);
  }

  release(): void {
    if (this.#held.length) this.#waiting.unshift(...this.#held.splice(0));
  }

  /** Settles every request that has not had its turn. */
  clear(outcome: false | Error): void {
    for (const request of this.#waiting.splice(0)) {
      // A finished load and the flow's end are no part of a runaway, and nobody else would see to them.
      if (request.arriving || request.type === 'dispose') this.#waiting.push(request);
      else request.settle(outcome);
    }
  }

  /** Counts a chained change. Past the limit, rejects the queue and returns the error. */
  count(name: string): Error | undefined {
    if (!this.#trail.length) this.#clock.setTimeout(() => (this.#trail = []), 0);
    if (this.#trail.push(name) <= RUNAWAY_LIMIT) return undefined;
    const error = runaway(this.#trail.splice(0));
    this.clear(error);
    return error;
  }

  #drain(first: Request | undefined): void {
    this.#busy = true;
    for (let request = first; request; request = this.#waiting.shift()) {
      const pending = this.#run(request);
      if (pending) {
        pending.then(() => this.#drain(this.#waiting.shift()));
        return;
      }
    }
    this.#busy = false;
  }
}
