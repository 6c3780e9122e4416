import { FlowError, VisitOver } from './errors.js';
import type { Flow } from './flow.js';
import { KeyListeners } from './key-listeners.js';
import { loadLate } from './late-load.js';
import type { Machine } from './machine.js';
import { isThenable, type Pending } from './maybe-async.js';
import { Requester } from './requester.js';
import { withShown } from './shown.js';
import { RunningSystem, type ActionEvent, type System } from './system.js';
import { Timer } from './timer.js';
import type { Context, LoadTools, Stage, Stages, Stop, Substages } from './types.js';
import { EXIT_WAIT_MS, waitWithin, type WaitBudget } from './wait-budget.js';

/** These run many times a second, and a fault in one tends to come back each time. */
const REPEATING = /^(update|fixedUpdate|timer|.*(move|wheel|scroll) listener)$/;
const MAX_REPEATING_FAULTS = 20;
const NO_HOOKS: Stage = {};
const NOTHING_SHOWN: readonly object[] = [];
const noop = (): void => {};

type Listener = (...args: never[]) => unknown;
type KnownEvents = HTMLElementEventMap & WindowEventMap & DocumentEventMap;

/** An event emitter in the style of Node, Phaser and PixiJS. */
export interface Emitter {
  on(type: never, listener: never): unknown;
  off(type: never, listener: never): unknown;
}

/** One stay in a stage or substage. It owns all that the stay starts, and ends it on exit. */
export class Visit<Data = unknown, Loaded = unknown, Shared = Context> extends Requester<Stages, Substages> {
  /** The name of the stage or substage; empty for the flow's lifetime. */
  readonly name: string;
  readonly kind: 'stage' | 'substage' | 'lifetime';
  /** What `enter` was given. */
  data = undefined as Data;
  /** What `load` returned. */
  loaded = undefined as Loaded;
  /** True once a change that removes this visit has committed. */
  over = false;
  /** True while another layer is on top. */
  covered = false;
  /** Why the visit is paused: one of the flow's reasons, or `substage`, or `loading`. */
  pauseReason: string | undefined;

  /** @internal */
  readonly machine: Machine;
  /** @internal */
  hooks: Stage = NO_HOOKS;
  /** @internal Takes the answer, when `ask` opened this substage. */
  answer: ((value: unknown) => void) | undefined;
  /** @internal What `show` was given, newest first. */
  shown = NOTHING_SHOWN;

  // All made on first use: most visits need few of them, and they cost more than the change itself.
  #abort: AbortController | undefined;
  #cleanups: Set<() => unknown> | undefined;
  #systems: Set<RunningSystem> | undefined;
  #timers: Map<Timer, (() => void) | undefined> | undefined;
  #reported: Set<string> | undefined;
  #keyListeners: KeyListeners | undefined;
  #closed = false;

  /** @internal */
  constructor(machine: Machine, name: string, kind: Visit['kind']) {
    super();
    this.machine = machine;
    this.name = name;
    this.kind = kind;
  }

  get flow(): Flow {
    return this.machine.flow;
  }

  /** The flow's shared object. */
  get context(): Shared {
    return this.flow.context as Shared;
  }

  get paused(): boolean {
    return this.pauseReason !== undefined;
  }

  /** Aborts after `exit`. */
  get signal(): AbortSignal {
    this.#abort ??= new AbortController();
    if (this.#closed) this.#abort.abort(new VisitOver());
    return this.#abort.signal;
  }

  /** @internal */
  get origin(): Visit {
    return this as Visit;
  }

  /** Runs `cleanup` when the visit ends, newest first. The result runs it early instead. */
  defer(cleanup: () => unknown): Stop {
    if (this.#closed) {
      this.attempt('cleanup', cleanup);
      return noop;
    }
    const cleanups = (this.#cleanups ??= new Set());
    const entry = (): unknown => cleanups.delete(entry) && cleanup();
    cleanups.add(entry);
    return () => void this.attempt('cleanup', entry);
  }

  /** Listens to an event target or an `on`/`off` emitter until the visit ends, or `once` or `signal` ends it sooner. */
  on<Type extends keyof KnownEvents>(
    target: EventTarget,
    type: Type,
    listener: (event: KnownEvents[Type]) => unknown,
    options?: AddEventListenerOptions | boolean,
  ): Stop;
  on(
    target: EventTarget | Emitter,
    type: string,
    listener: Listener,
    options?: AddEventListenerOptions | boolean,
  ): Stop;
  on(
    target: EventTarget | Emitter,
    type: string,
    listener: Listener,
    options?: AddEventListenerOptions | boolean,
  ): Stop {
    const { once, signal, ...native } = typeof options === 'boolean' ? { capture: options } : (options ?? {});
    if (signal?.aborted) return noop;
    const guarded = (...args: unknown[]): void => {
      if (once) stop();
      this.attempt(`${type} listener`, () => listener(...(args as never[])));
    };
    const abort = (): void => stop();
    const emitter = isEmitter(target);
    signal?.addEventListener('abort', abort);
    if (emitter) target.on(type as never, guarded as never);
    else target.addEventListener(type, guarded, native);
    const bubblingKey = !native.capture && String(type).startsWith('key');
    const unlist = bubblingKey
      ? (this.#keyListeners ??= new KeyListeners()).add({ target, type, listener: guarded })
      : noop;
    const stop: Stop = this.defer(() => {
      unlist();
      if (emitter) target.off(type as never, guarded as never);
      else target.removeEventListener(type, guarded, native);
      signal?.removeEventListener('abort', abort);
    });
    return stop;
  }

  /** Calls back once, after `ms` of unpaused time. */
  after(ms: number, callback: () => unknown): Stop {
    return this.#time(ms, false, callback);
  }

  /** Calls back after every `ms` of unpaused time. */
  every(ms: number, callback: () => unknown): Stop {
    return this.#time(ms, true, callback);
  }

  /** Resolves after `ms` of unpaused time, or rejects with an `AbortError` if the visit ends first. */
  wait(ms: number): Promise<void> {
    let abandon = noop;
    let arrive = noop;
    const promise = new Promise<void>((resolve, reject) => {
      arrive = resolve;
      abandon = () => reject(new VisitOver());
    });
    promise.catch(noop);
    this.#time(ms, false, arrive, abandon);
    return promise;
  }

  /**
   * Loads what can only be loaded once the visit has begun, with the loading screen. Retry calls `task` again.
   * Resolves when a try has succeeded, or rejects with an `AbortError` if the visit ends first.
   */
  load<Value>(task: (tools: LoadTools) => Value | PromiseLike<Value>): Promise<Value> {
    if (this.kind === 'lifetime')
      throw new TypeError('flow.lifetime cannot load. Call load() on the visit of the stage that must wait.');
    return loadLate(this.origin, task);
  }

  /** Gives the markup's bindings these names. The object is not copied, so they follow its values and its getters. */
  show(values: object): void {
    this.shown = withShown(this.shown, values);
    this.machine.afterCode?.();
  }

  /** Runs a system until the visit ends. Lower `order` runs first. The result removes and disposes of it. */
  add(system: System, { order = system?.order ?? 0 }: { order?: number } = {}): Stop {
    if (typeof system !== 'object' || !system || isThenable(system)) {
      throw new TypeError(
        'visit.add takes a system: an object such as { update(dt) {…} }, not a function or a promise.',
      );
    }
    const { loop } = this.machine;
    const entry = new RunningSystem(system, this.origin, order);
    if (!this.over) {
      (this.#systems ??= new Set()).add(entry);
      this.attempt('attach', () => system.attach?.(this.origin));
      entry.sync();
      loop.add(entry);
    }
    const remove = this.defer(() => {
      entry.removed = true;
      this.#systems?.delete(entry);
      loop.remove(entry);
      return system.dispose?.();
    });
    if (this.over) remove();
    return remove;
  }

  /** @internal Offers an event to the systems, in order. True if one consumed it. */
  offer(event: ActionEvent): boolean {
    return [...(this.#systems ?? [])]
      .filter((entry) => entry.system.input)
      .sort((a, b) => a.order - b.order)
      .some((entry) => entry.running && this.attempt('input', () => entry.system.input?.(event)) === true);
  }

  /** @internal */
  relay(event: Event): void {
    this.#keyListeners?.relay(event);
  }

  /** @internal */
  setStatus(covered: boolean, pauseReason: string | undefined): void {
    const changed = covered !== this.covered || (pauseReason !== undefined) !== this.paused;
    this.covered = covered;
    this.pauseReason = pauseReason;
    if (!changed) return;
    this.#timers?.forEach((_, timer) => (this.paused ? timer.stop() : timer.start()));
    if (!this.#systems) return;
    for (const entry of this.#systems) entry.sync();
    this.machine.loop.refresh();
  }

  /** @internal Stops the visit's time for good. */
  halt(): void {
    this.over = true;
    this.#timers?.forEach((abandon, timer) => {
      timer.stop();
      abandon?.();
    });
    this.#timers = undefined;
    if (this.#systems) this.machine.loop.refresh();
  }

  /** @internal Aborts the signal and runs the cleanups. */
  close(budget: WaitBudget = { waitLeft: EXIT_WAIT_MS }): Pending {
    this.#closed = true;
    this.#abort?.abort(new VisitOver());
    if (this.#cleanups) return this.#cleanUp([...this.#cleanups], budget);
  }

  /** @internal Calls an author's code without waiting for it. A failure is reported and gives undefined. */
  attempt(hook: string, call: () => unknown): unknown {
    try {
      const result = call();
      if (!isThenable(result)) return result;
      result.then(this.machine.afterCode, (error: unknown) => this.report(error, hook));
    } catch (error) {
      this.report(error, hook);
    } finally {
      this.machine.afterCode?.();
    }
    return undefined;
  }

  /** @internal Like `attempt`, but gives a promise if the code is async. That never rejects and never hangs. */
  attemptAndWait(hook: string, call: () => unknown, budget: WaitBudget): unknown {
    let result: unknown;
    try {
      result = call();
    } catch (error) {
      this.report(error, hook);
    }
    return isThenable(result) ? this.#limit(hook, result, budget) : result;
  }

  /** @internal */
  report(error: unknown, hook: string): void {
    if (this.over && (error as Error | undefined)?.name === 'AbortError') return;
    if (REPEATING.test(hook)) {
      const reported = (this.#reported ??= new Set());
      // A message may hold a position or a count, which makes it no new fault.
      const fault = hook + String((error as Error | undefined)?.message ?? error).replace(/[\d.-]+/g, '');
      if (reported.has(fault) || reported.size === MAX_REPEATING_FAULTS) return;
      reported.add(fault);
    }
    this.machine.report(error, { stage: this.name || undefined, hook });
  }

  #limit(hook: string, work: PromiseLike<unknown>, budget: WaitBudget): Promise<unknown> {
    const report = (error: unknown): void => this.report(error, hook);
    const message = `The ${hook} of "${this.name}" is still pending after 5 s. It must not await the flow's requests.`;
    return waitWithin(budget, this.machine.clock, work, report, () =>
      report(new FlowError('stalled', message)),
    );
  }

  #cleanUp(cleanups: (() => unknown)[], budget: WaitBudget): Pending {
    for (let cleanup; (cleanup = cleanups.pop());) {
      const result = this.attemptAndWait('cleanup', cleanup, budget);
      if (isThenable(result)) return result.then(() => this.#cleanUp(cleanups, budget));
    }
  }

  #time(ms: number, repeats: boolean, callback: () => unknown, abandon?: () => void): Stop {
    const stop = (): void => {
      timer.stop();
      this.#timers?.delete(timer);
    };
    const timer = new Timer(this.machine.clock, ms, repeats, () => {
      if (!repeats) stop();
      this.attempt('timer', callback);
    });
    if (this.over) abandon?.();
    else {
      (this.#timers ??= new Map()).set(timer, abandon);
      if (!this.paused) timer.start();
    }
    return stop;
  }
}

/** PixiJS objects have both kinds of method, and fire some events only as emitters. */
function isEmitter(target: EventTarget | Emitter): target is Emitter {
  return typeof (target as Partial<Emitter>).off === 'function';
}
