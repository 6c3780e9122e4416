import type { Clock } from './clock.js';

/** A clock that moves only when told to, for tests and simulations. */
export class ManualClock implements Clock {
  #now = 0;
  #lastId = 0;
  readonly #timers = new Map<number, { due: number; callback: () => void }>();
  readonly #frames = new Map<number, (now: number) => void>();

  /** How many timers and frame requests are waiting. */
  get pending(): { timers: number; frames: number } {
    return { timers: this.#timers.size, frames: this.#frames.size };
  }

  now(): number {
    return this.#now;
  }

  setTimeout(callback: () => void, ms: number): number {
    this.#timers.set(++this.#lastId, { due: this.#now + Math.max(ms, 0), callback });
    return this.#lastId;
  }

  clearTimeout(id: number): void {
    this.#timers.delete(id);
  }

  requestFrame(callback: (now: number) => void): number {
    this.#frames.set(++this.#lastId, callback);
    return this.#lastId;
  }

  cancelFrame(id: number): void {
    this.#frames.delete(id);
  }

  /** Lets time pass and fires timers, with no frames, as in a hidden tab. */
  advance(ms: number): void {
    const end = this.#now + ms;
    for (;;) {
      const [next] = [...this.#timers]
        .filter(([, { due }]) => due <= end)
        .sort((a, b) => a[1].due - b[1].due);
      if (!next) break;
      this.#timers.delete(next[0]);
      this.#now = next[1].due;
      next[1].callback();
    }
    this.#now = end;
  }

  /** Draws `count` frames on a display of `hz`, firing timers in between. */
  frames(count = 1, hz = 60): void {
    for (let i = 0; i < count; i++) {
      this.advance(1000 / hz);
      const newest = this.#lastId;
      for (const [id, callback] of this.#frames) {
        if (id <= newest && this.#frames.delete(id)) callback(this.#now);
      }
    }
  }
}
