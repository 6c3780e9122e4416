import type { CatalogEntry } from './catalog.js';
import type { LateLoad } from './late-load.js';
import { LoadProgress } from './load-progress.js';
import type { Machine } from './machine.js';
import { andThen, isThenable } from './maybe-async.js';
import { Request } from './request.js';
import type { Snapshot, Stage } from './types.js';
import type { Visit } from './visit.js';

interface Load {
  readonly request: Request;
  readonly visit: Visit;
  readonly progress: LoadProgress;
}

const NONE: readonly LoadProgress[] = [];

/** The loads under way: at most one stage's and one substage's. They never hold the queue. */
export class Loads {
  /** Those that visits have begun after their entry. */
  readonly late = new Set<LateLoad>();
  readonly #machine: Machine;
  #all: Load[] = [];

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  get current(): Snapshot['loading'] {
    const [first] = this.#underWay;
    return first && Object.freeze({ name: first.name, progress: first.fraction });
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
    const fail = (error: unknown): void => this.#fail(load, error);
    const progress = new LoadProgress(this.#machine, visit.name, request.entry as CatalogEntry, fail);
    const load: Load = { request, visit, progress };
    try {
      const work = andThen(typeof source === 'function' ? source() : source, (stage) =>
        this.#run(load, stage),
      );
      if (!isThenable(work)) {
        visit.loaded = work;
        return true;
      }
      this.#all.push(load);
      work.then((loaded) => {
        progress.stop();
        visit.loaded = loaded;
        if (!visit.over) this.#machine.queue.add(request);
      }, fail);
      progress.start();
    } catch (error) {
      fail(error);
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
    for (const progress of this.#underWay) progress.syncTimeout();
  }

  /** Read for every snapshot and every pause, and nearly always empty. */
  get #underWay(): readonly LoadProgress[] {
    if (!this.#all.length && !this.late.size) return NONE;
    return [...this.#all, ...this.late].flatMap(({ progress }) => progress ?? []);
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
      progress: load.progress.report,
    });
  }

  #abandon(load: Load): void {
    const { request, visit } = load;
    load.progress.stop();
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
