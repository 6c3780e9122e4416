import type { Page } from './page.js';
import { replaceProperty } from './replace.js';

/** A game that waits in a loop for its clock would hang in a pause. So after this many readings, each moves it on. */
const FREE_READINGS = 1000;
const MS_PER_READING = 0.01;

/** A page's time, which leaves out its pauses. All of its clocks read this one. */
export class PageClock {
  readonly #realNow: () => number;
  readonly #realDate: () => number;
  /** How far behind the real clocks it is, in milliseconds. */
  #behind = 0;
  /** When it last went on. No later reading is earlier. */
  #resumedAt = 0;
  #stopped: { now: number; readonly toDate: number; readings: number } | undefined;

  constructor(page: Page) {
    const { performance, Date } = page.window;
    this.#realNow = performance.now.bind(performance);
    this.#realDate = Date.now.bind(Date);
    this.#replaceClocks(page);
    page.add({ pause: () => this.#stop(), resume: () => this.#start() });
  }

  readonly now = (): number => {
    const stopped = this.#stopped;
    if (!stopped) return this.at(this.#realNow());
    if (++stopped.readings > FREE_READINGS) stopped.now += MS_PER_READING;
    return stopped.now;
  };

  /** The page's time for a real time stamp. */
  at(real: number): number {
    return Math.min(Math.max(real - this.#behind, this.#resumedAt), this.#stopped?.now ?? Infinity);
  }

  readonly #date = (): number =>
    Math.floor(this.#stopped ? this.now() + this.#stopped.toDate : this.#realDate() - this.#behind);

  #stop(): void {
    const now = this.now();
    this.#stopped = { now, toDate: this.#date() - now, readings: 0 };
  }

  #start(): void {
    this.#resumedAt = this.now();
    this.#behind = this.#realNow() - this.#resumedAt;
    this.#stopped = undefined;
  }

  #replaceClocks({ window }: Page): void {
    const { Date, Performance, Event, AnimationTimeline, Animation } = window;
    Performance.prototype.now = this.now;
    Date.now = this.#date;
    window.Date = Date.prototype.constructor = new Proxy(Date, {
      construct: (_, args, newTarget) =>
        Reflect.construct(Date, args.length ? args : [this.#date()], newTarget) as object,
      apply: () => new Date(this.#date()).toString(),
    });
    replaceProperty(Event.prototype, 'timeStamp', (_, real) => this.at(real));
    replaceProperty(AnimationTimeline.prototype, 'currentTime', (_, real) =>
      typeof real === 'number' ? this.at(real) : real,
    );
    // It is on the timeline, so it moves with that.
    const shift = (time: CSSNumberish | null, ms: number): CSSNumberish | null =>
      typeof time === 'number' ? time + ms : time;
    replaceProperty(
      Animation.prototype,
      'startTime',
      (_, real) => shift(real, -this.#behind),
      (_, time, set) => set(shift(time, this.#behind)),
    );
  }
}
