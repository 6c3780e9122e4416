import type { CatalogEntry } from './catalog.js';
import { FlowError } from './errors.js';
import type { Machine } from './machine.js';
import { andThen, isThenable } from './maybe-async.js';
import { Request } from './request.js';
import { Timer } from './timer.js';
import type { Snapshot, Stage } from './types.js';
import type { Visit } from './visit.js';

/** The pause reason of a page that is out of sight. Browsers starve its loads, so their time does not count. */
export const HIDDEN = 'hidden';

interface Load {
  readonly request: Request;
  readonly visit: Visit;
  progress: number | undefined;
  /** Runs out when the load has been silent for too long. */
  timeout?: Timer;
}

/** The loads under way: at most one stage's and one substage's. They never hold the queue. */
export class Loads {
  readonly #machine: Machine;
  #all: Load[] = [];

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  get current(): Snapshot['loading'] {
    const [load] = this.#all;
    return load && Object.freeze({ name: load.visit.name, progress: load.progress });
  }

  /** Whether the visit that makes this request is already loading the same thing. */
  repeats({ origin, name, type }: Request): boolean {
    return (
      origin !== undefined &&
      this.#all.some(
        ({ request }) =>
          request.origin === origin &&
          request.name === name &&
          (request.type === 'push') === (type === 'push'),
      )
    );
  }

  /** Fetches and loads the request's stage. True if it is ready now; if not, it is queued again when it is. */
  start(request: Request, visit: Visit): boolean {
    const { source } = request.entry as CatalogEntry;
    if (typeof source !== 'function' && !source.load) {
      visit.hooks = source;
      return true;
    }
    const load: Load = { request, visit, progress: undefined };
    try {
      const work = andThen(typeof source === 'function' ? source() : source, (stage) =>
        this.#run(load, stage),
      );
      if (!isThenable(work)) {
        visit.loaded = work;
        return true;
      }
      this.#all.push(load);
      this.#restartTimeout(load);
      work.then(
        (loaded) => {
          this.#stopTimeout(load);
          visit.loaded = loaded;
          if (!visit.over) this.#machine.queue.add(request);
        },
        (error: unknown) => this.#fail(load, error),
      );
      this.#machine.publish();
    } catch (error) {
      this.#fail(load, error);
    }
    return false;
  }

  /** Forgets the load of a request that is now arriving. */
  finish(request: Request): void {
    if (this.#all.length) this.#all = this.#all.filter((load) => load.request !== request);
  }

  /** Abandons a loading substage, a load whose asker is over, and with `stages` a loading stage too. */
  supersede(stages: boolean): void {
    for (const load of this.#all) {
      if (stages || load.visit.kind === 'substage' || load.request.origin?.over) this.#abandon(load);
    }
  }

  /** Call when the pause reasons have changed. */
  syncTimeouts(): void {
    for (const { timeout } of this.#all) {
      if (this.#machine.stack.pauses.has(HIDDEN)) timeout?.stop();
      else timeout?.start();
    }
  }

  #restartTimeout(load: Load): void {
    const entry = load.request.entry as CatalogEntry;
    this.#stopTimeout(load);
    load.timeout = new Timer(this.#machine.clock, entry.loadTimeout, false, () => {
      const message = `"${load.visit.name}" has not loaded after ${entry.loadTimeout / 1000} s. A longer load must call progress() as it goes.`;
      // It may only be slow, and must get through in the end.
      entry.loadTimeout *= 2;
      this.#fail(load, new FlowError('stalled', message));
    });
    this.syncTimeouts();
  }

  #stopTimeout(load: Load): void {
    load.timeout?.stop();
    load.timeout = undefined;
  }

  #run(load: Load, stage: Stage): unknown {
    const { visit, request } = load;
    visit.hooks = stage;
    if (visit.over) return undefined;
    return stage.load?.(request.data, {
      get signal() {
        return visit.signal;
      },
      defer: (cleanup) => void visit.defer(cleanup),
      progress: (fraction) => {
        if (Number.isNaN(fraction)) return;
        load.progress = Math.min(Math.max(fraction, 0), 1);
        if (!load.timeout) return;
        this.#restartTimeout(load);
        this.#machine.publish();
      },
    });
  }

  #abandon(load: Load): void {
    const { request, visit } = load;
    this.#stopTimeout(load);
    this.finish(request);
    visit.halt();
    visit.close();
    request.settle(false);
  }

  #fail(load: Load, error: unknown): void {
    const { request, visit } = load;
    if (visit.over) return;
    this.#abandon(load);
    this.#machine.touch();
    const retry = (): Promise<boolean> =>
      this.#machine.submit(new Request(request.type, visit.name, request.data, undefined, true));
    this.#machine.report(error, {
      stage: visit.name,
      hook: 'load',
      // Whoever asked has had their answer by now, and would never hear another.
      retry: request.answer ? undefined : retry,
    });
    this.#machine.publish();
  }
}
