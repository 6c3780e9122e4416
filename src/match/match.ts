import type { ActionEvent, System } from '../flow/system.js';
import type { Visit } from '../flow/visit.js';
import { buildEntity, buildState, startingEntities, type Spawn } from './build.js';
import { checkExitType, checkInit, checkSnapshot, checkSpawn, checkTrigger, verify } from './check.js';
import { Entities } from './entities.js';
import { TriggerPass } from './triggers.js';
import {
  EXIT_TYPES,
  type AnyShape,
  type Entity,
  type EntityScript,
  type ExitType,
  type Inputs,
  type MatchEnd,
  type MatchInit,
  type MatchOptions,
  type MatchState,
  type PlayerInput,
  type Rules,
  type Scripts,
  type Shape,
  type Trigger,
  type Values,
} from './types.js';
import { copyOf } from './values.js';

type Devices = PlayerInput & { for(device: string): PlayerInput };

/** A game from its init data to its one end. All that changes is in `state`, so it can be rolled back. */
export class Match<Game extends Shape = AnyShape> implements System {
  readonly #options: MatchOptions<Game>;
  readonly #rules: readonly Rules[];
  readonly #scripts: Scripts;
  #init: MatchInit = {};
  #state = buildState({});
  #entities = new Entities([]);
  #visit: (Visit & { input?: Devices }) | undefined;
  /** An end whose stage did not load, or that came before the match was in a visit. */
  #undelivered: MatchEnd | undefined;
  /** The ends that the step under way has asked for. */
  #ends: MatchEnd[] | undefined;
  /** Defined while entities take their turns: the flags that they have raised. */
  #raised: Set<string> | undefined;

  /** Throws if the init data is bad, with the path of what is wrong. */
  constructor(init: MatchInit, options: MatchOptions<Game> = {}, rules: readonly Rules[] = []) {
    this.#options = options;
    this.#rules = rules;
    this.#scripts = Object.assign({}, ...rules.map(({ scripts }) => scripts), options.scripts) as Scripts;
    this.#start(init);
  }

  /** Plain data, yours to read and change. `reset` and `restore` replace the object. */
  get state(): MatchState<Game> {
    return this.#state as MatchState<Game>;
  }

  snapshot(): MatchState<Game> {
    return structuredClone(this.state);
  }

  /** Goes back to a snapshot of this match, or of one with the same init data and scripts. It may be JSON text. */
  restore(snapshot: MatchState<Game> | string): void {
    const state: unknown = typeof snapshot === 'string' ? JSON.parse(snapshot) : structuredClone(snapshot);
    verify(checkSnapshot, state, 'snapshot', this.#known);
    this.#adopt(state as MatchState);
  }

  /** Starts again, from the same init data or from new. */
  reset(init: MatchInit = this.#init): void {
    this.#start(init);
  }

  /** Puts the entities back as they started, and leaves all else: for a new round. */
  resetEntities(): void {
    const entities = startingEntities(this.#init).map((spawn) =>
      buildEntity(this.#init, this.#scripts, spawn.id, spawn),
    );
    this.#state.entities = [...entities];
    for (const entity of entities) this.#begin(entity);
  }

  entity(id: string): Entity<Game> | undefined {
    return this.#entities.get(id) as Entity<Game> | undefined;
  }

  /** Adds an entity, over the same bases as those of the init data. It takes part from the next step. */
  spawn(spawn: Spawn): Entity<Game> {
    verify(checkSpawn, spawn, 'spawn', this.#known);
    if (spawn.id && this.entity(spawn.id))
      throw new TypeError(`spawn.id "${spawn.id}" is taken. Use another, or none.`);
    const entity = buildEntity(this.#init, this.#scripts, spawn.id ?? `#${++this.#state.spawned}`, spawn);
    this.#entities.add(entity);
    this.#begin(entity);
    return entity as Entity<Game>;
  }

  remove(id: string): void {
    this.#entities.remove(id);
  }

  addTrigger(trigger: Trigger): void {
    verify(checkTrigger, trigger, 'trigger', this.#known);
    this.#state.triggers.push({ trigger: structuredClone(trigger), held: false });
  }

  /** Gives triggers an event, when they are next checked. */
  emit(name: string, data: unknown = null): void {
    this.#state.events.push({ name, data: copyOf(data) });
  }

  /** Raises a flag on every entity for one step: from an entity's script or a trigger, the next one. */
  raise(flag: string): void {
    if (this.#raised) this.#raised.add(flag);
    else this.#entities.raise(flag);
  }

  /** From 0 up to 1. Unlike `Math.random`, it gives the same numbers again after `restore`. */
  random(): number {
    // A Weyl sequence through MurmurHash3's finaliser.
    let bits = (this.#state.seed = (wholeSeed(this.#state.seed) + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Ends the match: at once, or in a step when that is over. It does nothing if the match has ended. */
  end(exitType: ExitType = 'regular', data: { winner?: number | null } & Values = {}): void {
    verify(checkExitType, exitType, 'The exit type', this.#known);
    const end = { ...data, exitType, winner: data.winner ?? null };
    if (this.#ends) this.#ends.push(end);
    else this.#finish([end]);
  }

  /** One step, with each player's input. A visit calls it for you; a replay or a rollback calls it itself. */
  advance(inputs: Inputs = []): void {
    const state = this.#state;
    if (state.end) return;
    if (this.#ends) throw new Error('match.advance() was called inside a step. Call it between steps.');
    const ends: MatchEnd[] = (this.#ends = []);
    try {
      this.#entities.beginStep();
      state.step++;
      this.#options.step?.(this, inputs);
      const raised = this.#state === state ? this.#stepEntities(inputs) : [];
      if (this.#state !== state) return;
      this.#entities.lowerFlags();
      for (const flag of raised) this.raise(flag);
      new TriggerPass(this.#any, this.#scripts).run();
    } finally {
      this.#ends = this.#raised = undefined;
      if (ends.length) this.#finish(ends);
    }
  }

  attach(visit: Visit): void {
    this.#visit = visit;
    if (this.#undelivered && this.#undelivered === this.#state.end) this.#route(this.#undelivered);
  }

  fixedUpdate(): void {
    const devices = this.#visit?.input;
    this.advance(
      this.#state.players.map(({ input }) =>
        input === 'any' ? devices : input ? devices?.for(input) : undefined,
      ),
    );
  }

  /** After an end whose stage did not load, any press that is not a way out tries again. */
  input({ action, pressed }: ActionEvent): void {
    const end = this.#undelivered;
    if (pressed && end && end === this.#state.end && action !== 'back' && action !== 'pause')
      this.#route(end);
  }

  /** Leaving in mid-match is an abort. */
  dispose(): void {
    this.end('abort');
  }

  get #any(): Match {
    return this as unknown as Match;
  }

  get #known(): { scripts: Scripts; players: number } {
    return { scripts: this.#scripts, players: this.#state.players.length };
  }

  #start(init: MatchInit): void {
    verify(checkInit, init, 'init', { scripts: this.#scripts, players: init?.players?.length ?? 0 });
    const ids = new Set<string>();
    const twin = startingEntities(init).find(({ id }) => ids.size === ids.add(id).size);
    if (twin) throw new TypeError(`init has two entities with the id "${twin.id}". Rename one of them.`);
    this.#init = structuredClone(init);
    this.#adopt(buildState(init));
    this.resetEntities();
  }

  /** What the step under way has asked of the last state is dropped with that. */
  #adopt(state: MatchState): void {
    const entities = (this.#entities = new Entities(state.entities));
    this.#state = Object.defineProperty(state, 'entities', {
      get: () => entities.list,
      set(list: Entity[]) {
        entities.list = list;
      },
    });
    this.#ends?.splice(0);
    this.#raised = undefined;
  }

  /** Gives each entity its turn, and gives the flags that they raised. */
  #stepEntities(inputs: Inputs): Iterable<string> {
    const [state, entities, match] = [this.#state, this.#entities, this.#any];
    const raised = (this.#raised = new Set<string>());
    // Neighbours mostly have the same script.
    let name: string | null = null;
    let script: EntityScript | undefined;
    for (let entity; this.#state === state && (entity = entities.next());) {
      if (entity.script !== name) {
        name = entity.script;
        script = this.#scriptOf(entity);
      }
      script?.step?.(entity, match, entity.player === null ? undefined : inputs[entity.player]);
    }
    this.#raised = undefined;
    return raised;
  }

  #begin(entity: Entity): void {
    this.#scriptOf(entity)?.init?.(entity, this.#any);
    for (const rules of this.#rules) rules.afterInit?.(entity);
  }

  #scriptOf({ script }: Entity): EntityScript | undefined {
    return script === null ? undefined : (this.#scripts[script] as EntityScript);
  }

  /** Of several ends the gravest type counts, and of those the first. If they name different winners it is a draw. */
  #finish(ends: readonly MatchEnd[]): void {
    const state = this.#state;
    const exitType = EXIT_TYPES.findLast((type) => ends.some((end) => end.exitType === type));
    if (!exitType || state.end) return;
    const [first, ...others] = ends.filter((end) => end.exitType === exitType) as [MatchEnd, ...MatchEnd[]];
    const result = {
      exitType,
      winner: others.every(({ winner }) => winner === first.winner) ? first.winner : null,
    };
    const { endData = [], onEnd } = this.#options;
    const route = (): void => this.#route(end);
    let end: MatchEnd = (state.end = { ...state.endData, ...first, ...result });
    try {
      for (const add of [endData].flat()) end = state.end = { ...end, ...add(this, end), ...result };
    } finally {
      if (onEnd) onEnd(end, route);
      else route();
    }
  }

  #route(end: MatchEnd): void {
    const visit = this.#visit;
    if (!visit) this.#undelivered = end;
    if (!visit || visit.over) return;
    const stage = this.#options.exits?.[end.exitType];
    // Through the flow, because the visit's own request would wait for a pause menu to close.
    if (stage) {
      this.#undelivered = undefined;
      visit.attempt('match', async () => {
        if (!(await visit.flow.transition(stage, end, { unwind: true }))) this.#undelivered = end;
      });
    } else if (end.exitType !== 'abort') {
      visit.report(
        new Error(
          `The match has ended, with nowhere to go. Give it exits: { ${end.exitType}: '…' }, or onEnd.`,
        ),
        'match',
      );
    }
  }
}

/** A whole number stays as it is. Any other gives all of its bits. */
function wholeSeed(seed: number): number {
  if (Number.isSafeInteger(seed)) return seed;
  const bits = new DataView(new ArrayBuffer(8));
  bits.setFloat64(0, seed);
  return Math.imul(bits.getInt32(0), 0x85ebca6b) ^ bits.getInt32(4);
}
