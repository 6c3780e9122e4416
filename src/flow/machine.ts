import { destination, mustWait } from './admission.js';
import { Catalog, type CatalogEntry } from './catalog.js';
import type { Clock } from './clock.js';
import { logError, type ErrorHandler, type ErrorSource } from './errors.js';
import type { Flow } from './flow.js';
import { recordMove } from './history.js';
import { Loads } from './loads.js';
import { Loop } from './loop.js';
import { andThen, isThenable, type Pending } from './maybe-async.js';
import { Queue } from './queue.js';
import { NOT_DONE, Request } from './request.js';
import { Stack } from './stack.js';
import type { Change, ChangeType, FlowView, Snapshot } from './types.js';
import { Visit } from './visit.js';

/** Carries out a flow's requests: load, unwind, exit, cleanup, unmount, mount, enter. */
export class Machine {
  readonly stages = new Catalog('stage');
  readonly substages = new Catalog('substage');
  readonly stack = new Stack(new Visit(this, '', 'lifetime'));
  readonly listeners = new Set<() => void>();
  readonly flow: Flow;
  readonly clock: Clock;
  readonly loop: Loop;
  readonly queue: Queue;
  readonly loads = new Loads(this);
  /** Called when a visit has run code that may have changed what it shows. */
  afterCode: (() => void) | undefined;
  readonly #onError: ErrorHandler;
  readonly #view: FlowView | undefined;
  #snapshot: Snapshot | undefined;
  #disposal: Promise<void> | undefined;
  #disposed = false;

  constructor(flow: Flow, clock: Clock, onError: ErrorHandler, view: FlowView | undefined) {
    this.flow = flow;
    this.clock = clock;
    this.loop = new Loop(clock);
    this.queue = new Queue(clock, (request) => this.#run(request));
    this.#onError = onError;
    this.#view = view;
  }

  get snapshot(): Snapshot {
    const { visits, history, pauses } = this.stack;
    return (this.#snapshot ??= Object.freeze({
      stage: visits[0]?.name,
      data: visits[0]?.data,
      substages: Object.freeze(visits.slice(1).map((visit) => visit.name)),
      pauseReasons: Object.freeze([...new Set(pauses.values())]),
      history: Object.freeze(history.map(({ name }) => name)),
      loading: this.loads.current,
    }));
  }

  /** Marks the snapshot as out of date. */
  touch(): void {
    this.#snapshot = undefined;
  }

  publish(): void {
    this.touch();
    if (!this.listeners.size) return;
    for (const listener of [...this.listeners]) {
      if (this.listeners.has(listener)) this.stack.lifetime.attempt('subscriber', listener);
    }
  }

  /** Pauses the flow for a reason or, given none, withdraws the pause that has this key. */
  setPause(key: unknown, reason?: string): void {
    const { pauses } = this.stack;
    if (pauses.get(key) === reason) return;
    if (reason === undefined) pauses.delete(key);
    else pauses.set(key, reason);
    this.touch();
    this.loads.syncTimeouts();
    this.stack.sync();
    this.publish();
  }

  report(error: unknown, source: ErrorSource): void {
    try {
      this.#onError(error, source);
    } catch (failure) {
      logError(error, source);
      logError(failure, { hook: 'onError' });
    }
  }

  submit(request: Request): Promise<boolean> {
    const { type, name } = request;
    if (this.#disposed || request.origin?.over) return NOT_DONE;
    if (type === 'push' || type === 'transition' || name !== undefined) {
      const own = type === 'push' ? this.substages : this.stages;
      request.entry = own.get(name);
      if (!request.entry)
        return Promise.reject(own.unknown(name, own === this.stages ? this.substages : this.stages));
    }
    this.queue.add(request);
    return request.promise();
  }

  dispose(): Promise<void> {
    if (this.#disposal) return this.#disposal;
    const request = new Request('dispose', undefined, undefined, undefined, true);
    this.#disposal = request.promise().then(() => undefined);
    this.#disposed = true;
    this.loads.supersede(true);
    this.queue.add(request);
    return this.#disposal;
  }

  #run(request: Request): Pending {
    if (request.type === 'dispose') return this.#end(request);
    if (request.outcome !== undefined) return;
    if (this.#disposed || request.origin?.over) return request.settle(false);
    if (!request.arriving && !this.#admit(request)) return;

    const change = this.#view && this.#describe(request);
    this.loads.finish(request);
    this.loads.supersede(false);
    if (change) this.#show('commit', change);
    if (!request.arriving) return this.#pop(request, change);
    if (request.type === 'push') return this.#push(request, request.arriving, change);
    return this.#replace(request, request.arriving, change);
  }

  /** Checks a request whose turn has come and starts its load. True if it can be carried out now. */
  #admit(request: Request): boolean {
    const { stack, queue } = this;
    const { type } = request;
    if (mustWait(request, stack)) {
      queue.hold(request);
      return false;
    }
    const name = destination(request, stack);
    if (typeof name !== 'string') return refuse(request, name);
    request.name = name;
    const entry = (request.entry ??= this.stages.get(name));
    if (!entry && type !== 'pop') return refuse(request, this.stages.unknown(name, this.substages));
    if (type === 'restart') request.data = entry?.lastData;
    if (type === 'backtrack' && request.data === undefined) request.data = stack.history.at(-1)?.data;

    if (this.loads.repeats(request)) return refuse(request, false);
    const runaway = request.chained && queue.count(name);
    if (runaway) return refuse(request, runaway);
    if (this.#view?.allows(this.#describe(request)) === false || this.#disposed)
      return refuse(request, false);
    if (type === 'pop') return true;

    this.loads.supersede(type !== 'push');
    request.arriving = new Visit(this, name, type === 'push' ? 'substage' : 'stage');
    return this.loads.start(request, request.arriving);
  }

  /** A change that has committed runs to its end, whatever the page throws. */
  #show<Step extends keyof FlowView>(step: Step, subject: Parameters<FlowView[Step]>[0]): void {
    this.stack.lifetime.attempt(step, () => this.#view?.[step](subject as never));
  }

  #describe({ type, name, data }: Request): Change {
    const from = type === 'push' || type === 'pop' ? this.stack.top : this.stack.visits[0];
    return { type: type as ChangeType, from: from?.name, to: name as string, data };
  }

  #push(request: Request, visit: Visit, change: Change | undefined): Pending {
    const beneath = this.stack.top as Visit;
    const passed = beneath.attempt('exitToSubstage', () =>
      beneath.hooks.exitToSubstage?.(visit.name, request.data, beneath),
    );
    visit.data = passed === undefined ? request.data : passed;
    visit.answer = request.answer;
    this.stack.visits.push(visit);
    this.#enter(visit);
    this.#complete(request, change);
  }

  #pop(request: Request, change: Change | undefined): Pending {
    const { stack } = this;
    const visit = stack.top as Visit;
    visit.halt();
    this.loads.supersede(false);
    return andThen(this.#leave(visit, request), () => {
      stack.visits.pop();
      visit.answer?.(request.data);
      const beneath = stack.top as Visit;
      if (!this.#disposed) {
        this.touch();
        stack.sync();
        beneath.attempt('reenterFromSubstage', () =>
          beneath.hooks.reenterFromSubstage?.(visit.name, request.data, beneath),
        );
      }
      this.#complete(request, change);
    });
  }

  #replace(request: Request, visit: Visit, change: Change | undefined): Pending {
    const { visits, history } = this.stack;
    const requested = request.data;
    return andThen(this.#leaveAll(request), () => {
      if (this.#disposed) {
        visits.length = 0;
        visit.halt();
        return andThen(visit.close(request), () => request.settle(false));
      }
      visit.data = request.type === 'restart' ? requested : request.data;
      (request.entry as CatalogEntry).lastData = visit.data;
      if (visits[0]) recordMove(history, visits[0], visit.name, visit.hooks.backtracks);
      visits[0] = visit;
      this.#enter(visit);
      this.#complete(request, change);
    });
  }

  #end(request: Request): Pending {
    const { visits, lifetime } = this.stack;
    this.loads.supersede(true);
    this.queue.release();
    this.queue.clear(false);
    lifetime.halt();
    return andThen(this.#leaveAll(request), () => {
      visits.length = 0;
      this.publish();
      this.listeners.clear();
      return andThen(lifetime.close(request), () => request.settle(true));
    });
  }

  /** Ends every layer, top down. The stage keeps its place in the stack until another takes it. */
  #leaveAll(request: Request): Pending {
    const { visits } = this.stack;
    for (const visit of visits) visit.halt();
    if (visits.length < 2) return visits[0] && this.#leave(visits[0], request);

    const unwound = visits.slice(1);
    const unwind = (): Pending => {
      const top = this.stack.top as Visit;
      if (top.kind === 'stage') return this.#leave(top, request);
      return andThen(this.#leave(top, request, { data: undefined }), () => {
        visits.pop();
        this.touch();
        return unwind();
      });
    };
    return andThen(unwind(), () => unwound.forEach((visit) => visit.answer?.(undefined)));
  }

  /** Exits, cleans up and unmounts. What `exit` returns replaces `parcel.data`. */
  #leave(visit: Visit, request: Request, parcel: { data: unknown } = request): Pending {
    const passed = visit.attemptAndWait('exit', () => visit.hooks.exit?.(parcel.data, visit), request);
    // Most changes wait for nothing, and would spend more on closures than on their work.
    if (!isThenable(passed)) return this.#close(visit, request, parcel, passed);
    return passed.then((data) => this.#close(visit, request, parcel, data));
  }

  #close(visit: Visit, request: Request, parcel: { data: unknown }, passed: unknown): Pending {
    if (passed !== undefined) parcel.data = passed;
    const closing = visit.close(request);
    return this.#view ? andThen(closing, () => this.#show('unmount', visit)) : closing;
  }

  #enter(visit: Visit): void {
    this.touch();
    this.stack.sync();
    if (this.#view) this.#show('mount', visit);
    visit.attempt('enter', () => visit.hooks.enter?.(visit.data, visit));
  }

  #complete(request: Request, change: Change | undefined): void {
    this.queue.release();
    if (change) this.#show('changed', change);
    this.publish();
    request.settle(true);
  }
}

function refuse(request: Request, outcome: false | Error): false {
  request.settle(outcome);
  return false;
}
