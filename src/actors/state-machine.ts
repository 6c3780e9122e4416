import { FlowError } from '../flow/errors.js';
import { recordMove, type HistoryEntry } from '../flow/history.js';
import { runaway, RUNAWAY_LIMIT } from '../flow/runaway.js';
import { suggest } from '../flow/suggest.js';
import type { ActionEvent, System } from '../flow/system.js';

/** One state of an actor. Every member is optional. Many actors share it, so it keeps its data on the owner. */
export interface State<Owner, Name extends string = string> {
  enter?(owner: Owner, machine: StateMachine<Owner, Name>): unknown;
  exit?(owner: Owner, machine: StateMachine<Owner, Name>): unknown;
  update?(owner: Owner, machine: StateMachine<Owner, Name>, dt: number, alpha: number): unknown;
  fixedUpdate?(owner: Owner, machine: StateMachine<Owner, Name>, step: number): unknown;
  /** Returning true consumes the event. */
  input?(owner: Owner, machine: StateMachine<Owner, Name>, event: ActionEvent): unknown;
  /** Remembers where it was entered from, for `backtrack`. */
  readonly backtracks?: boolean;
}

export type States<Owner, Name extends string = string> = {
  readonly [Key in Name]: State<Owner, NoInfer<Name>>;
};

/** In the queue, a return to wherever the history leads by then. */
const BACK = Symbol();
/** The queue of a change during which nothing has been asked. */
const EMPTY: never[] = [];
const NO_HOOKS = {};

/** An actor's state machine. Add it to a visit as a system, or call its hooks from your own loop. */
export class StateMachine<Owner, Name extends string = string> implements System {
  readonly owner: Owner;
  /** Called on each change, between `exit` and `enter`. */
  trace: ((from: Name, to: Name, owner: Owner) => void) | undefined;

  readonly #states: States<Owner, Name>;
  #name: Name;
  #hooks: State<Owner, Name> = NO_HOOKS;
  #history: HistoryEntry<Name, undefined>[] | undefined;
  /** Defined while a change is under way. */
  #queue: (Name | typeof BACK)[] | undefined;
  #disposed = false;

  /** Enters `initial`, or else the first state, at once. */
  constructor(owner: Owner, states: States<Owner, Name>, initial?: NoInfer<Name>) {
    this.owner = owner;
    this.#states = states;
    this.#name = initial ?? (Object.keys(states)[0] as Name);
    this.changeTo(this.#name);
  }

  get state(): Name {
    return this.#name;
  }

  /** Exits this state and enters another, or this one again. Inside `enter` or `exit` it waits for the hook to return. */
  changeTo(name: Name): void {
    if (!Object.hasOwn(this.#states, name)) {
      throw new RangeError(`There is no state "${name}". ${suggest(name, Object.keys(this.#states))}`);
    }
    this.#request(name);
  }

  /** Returns to the state that this one was entered from. */
  backtrack(): void {
    this.#request(BACK);
  }

  update(dt: number, alpha = 0): void {
    this.#hooks.update?.(this.owner, this, dt, alpha);
  }

  fixedUpdate(step: number): void {
    this.#hooks.fixedUpdate?.(this.owner, this, step);
  }

  input(event: ActionEvent): boolean {
    return this.#hooks.input?.(this.owner, this, event) === true;
  }

  /** Exits the current state. The machine does nothing afterwards. */
  dispose(): void {
    this.#disposed = true;
    this.#exit();
  }

  #request(first: Name | typeof BACK): void {
    if (this.#queue) {
      this.#queue = [...this.#queue, first];
      return;
    }
    this.#queue = EMPTY;
    let trail: Name[] | undefined;
    try {
      for (
        let next: typeof first | undefined = first;
        next !== undefined && !this.#disposed;
        next = this.#queue.length ? this.#queue.shift() : undefined
      ) {
        this.#change(next === BACK ? this.#previous() : next);
        if (this.#queue.length && (trail ??= []).push(this.#name) > RUNAWAY_LIMIT) throw runaway(trail);
      }
    } finally {
      this.#queue = undefined;
    }
  }

  #previous(): Name {
    const place = this.#history?.at(-1);
    if (place) return place.name;
    throw new FlowError(
      'no-history',
      `There is no state to go back to from "${this.#name}". Mark it with "backtracks".`,
    );
  }

  #change(to: Name): void {
    try {
      this.#exit();
    } finally {
      // An actor is never left between two states.
      if (!this.#disposed) this.#enter(to);
    }
  }

  #enter(to: Name): void {
    const from = this.#name;
    const hooks = this.#states[to];
    if (hooks.backtracks) this.#history ??= [];
    if (this.#history) recordMove(this.#history, { name: from, data: undefined }, to, hooks.backtracks);
    this.#name = to;
    this.#hooks = hooks;
    this.trace?.(from, to, this.owner);
    hooks.enter?.(this.owner, this);
  }

  /** The hooks are put away first, so that a state exits once even if its `exit` throws or disposes of the machine. */
  #exit(): void {
    const hooks = this.#hooks;
    this.#hooks = NO_HOOKS;
    hooks.exit?.(this.owner, this);
  }
}
