import { runaway, RUNAWAY_LIMIT } from '../flow/runaway.js';
import { suggest } from '../flow/suggest.js';

export interface TableState<Name extends string = string, Picture = unknown, Action = unknown> {
  readonly picture?: Picture;
  /** How many ticks it lasts. Zero passes straight through, and -1 holds. */
  readonly tics: number;
  /** Given to `act` on entry. */
  readonly action?: Action | null;
  /** Null finishes the actor. Only a state that holds may leave it out. */
  readonly next?: Name | null;
}

/** What a table sets on an actor. A `state` of null means that it has finished. */
export interface TableActor<Name extends string = string, Picture = unknown> {
  state?: Name | null;
  tics?: number;
  picture?: Picture;
}

interface Row<Name, Picture, Action> {
  readonly name: Name;
  readonly picture: Picture;
  readonly tics: number;
  readonly action: Action | undefined;
  next: Row<Name, Picture, Action> | null;
}

/** Animation and behaviour as data: each state is a picture, a time, an action and the state that follows. */
export class StateTable<
  Name extends string,
  Picture = unknown,
  const Action = unknown,
  Actor extends TableActor<Name, Picture> = TableActor<Name, Picture>,
> {
  readonly #rows = Object.create(null) as Record<string, Row<Name, Picture, Action>>;
  readonly #act: ((actor: Actor, action: Action) => unknown) | undefined;
  /** The actor whose action is running, those whose actions led to it, and what they have asked to enter. */
  #acting: Actor | undefined;
  readonly #outer: Actor[] = [];
  readonly #asked: { actor: Actor; row: Row<Name, Picture, Action> | null }[] = [];

  /** Throws if a state has a bad `tics` or an unknown `next`. */
  constructor(
    states: { readonly [Key in Name]: TableState<NoInfer<Name>, Picture, Action> },
    act?: (actor: Actor, action: NoInfer<Action>) => unknown,
  ) {
    this.#act = act;
    const entries = Object.entries<TableState<Name, Picture, Action>>(states);
    for (const [name, state] of entries) {
      const { picture, tics, action, next } = Object(state) as typeof state;
      const refuse = (problem: string): Error => new RangeError(`The state "${name}" ${problem}`);
      if (!Number.isInteger(tics) || tics < -1)
        throw refuse(`has ${JSON.stringify(tics)} for tics. Give a whole number, or -1 to hold.`);
      if (next === undefined && tics !== -1)
        throw refuse('has no next. Name a state, or give null to finish the actor.');
      if (next !== undefined && next !== null && !Object.hasOwn(states, next)) {
        throw refuse(`has "${next}" for next, which is no state. ${suggest(next, Object.keys(states))}`);
      }
      if ((action ?? undefined) !== undefined && !act)
        throw refuse('has an action. Give the table a function to run it, as its second argument.');
      this.#rows[name] = {
        name: name as Name,
        picture: picture as Picture,
        tics,
        action: action ?? undefined,
        next: null,
      };
    }
    for (const [name, { next }] of entries)
      this.#row(name).next = next === undefined || next === null ? null : this.#row(next);
  }

  /** Enters a state, runs its action and passes through any of zero tics. Inside this actor's own action it waits for that to return. */
  enter(actor: Actor, name: Name | null): void {
    this.#enter(actor, name === null ? null : this.#row(name));
  }

  /** Counts the actor's state down by one, and enters the next when it runs out. */
  tick(actor: Actor): void {
    const { tics } = actor as { tics: number };
    if (tics > 1) actor.tics = tics - 1;
    else if (tics >= 0 && actor.state !== null) this.#enter(actor, this.#row(actor.state).next);
  }

  /** Finished actors are left as they are, for you to remove afterwards. */
  tickAll(actors: Iterable<Actor>): void {
    for (const actor of actors) this.tick(actor);
  }

  #row(name: unknown): Row<Name, Picture, Action> {
    const row = this.#rows[name as string];
    if (row) return row;
    throw new RangeError(`There is no state "${String(name)}". ${suggest(name, Object.keys(this.#rows))}`);
  }

  #enter(actor: Actor, first: Row<Name, Picture, Action> | null): void {
    if (this.#acting && (this.#acting === actor || this.#outer.includes(actor)))
      return void this.#asked.push({ actor, row: first });
    let trail: Name[] | undefined;
    for (let row = first; ;) {
      actor.state = row && row.name;
      actor.tics = row ? row.tics : -1;
      if (row) actor.picture = row.picture;
      if (row?.action !== undefined) this.#run(actor, row.action);

      const asked = this.#asked.length ? this.#take(actor) : undefined;
      if (asked !== undefined) row = asked;
      else if (row && actor.tics === 0) row = row.next;
      else return;
      if ((trail ??= []).push(actor.state as Name) > RUNAWAY_LIMIT) {
        this.#forget(actor);
        throw runaway(trail);
      }
    }
  }

  #run(actor: Actor, action: Action): void {
    if (this.#acting) this.#outer.push(this.#acting);
    this.#acting = actor;
    try {
      this.#act?.(actor, action);
    } catch (error) {
      this.#forget(actor);
      throw error;
    } finally {
      this.#acting = this.#outer.length ? this.#outer.pop() : undefined;
    }
  }

  #take(actor: Actor): Row<Name, Picture, Action> | null | undefined {
    const index = this.#asked.findIndex((asked) => asked.actor === actor);
    return index < 0 ? undefined : this.#asked.splice(index, 1)[0]?.row;
  }

  #forget(actor: Actor): void {
    while (this.#take(actor) !== undefined);
  }
}
