import type { Match } from './match.js';
import type { Condition, Effect, Entity, MatchState, Scripts, Values, Watch } from './types.js';

/** One step's look at a match's triggers, in the order that they were added. */
export class TriggerPass {
  readonly #match: Match;
  readonly #state: MatchState;
  readonly #scripts: Scripts;
  #entities: Map<string, Entity> | undefined;

  constructor(match: Match, scripts: Scripts) {
    this.#match = match;
    this.#state = match.state;
    this.#scripts = scripts;
  }

  /** What an effect emits or adds waits for the next step, so that no chain of triggers can be endless. */
  run(): void {
    const state = this.#state;
    const events = [{ name: 'step', data: null }, ...state.events.splice(0)];
    const spent = new Set<unknown>();
    for (const entity of state.entities) if (entity.flags.length) entity.flags = [];
    try {
      for (let i = 0, count = state.triggers.length; i < count && this.#match.state === state; i++) {
        const entry = state.triggers[i] as MatchState['triggers'][number];
        const { when, repeat } = entry.trigger;
        if ('event' in when) {
          for (const { name, data } of events) {
            if (name !== when.event || spent.has(entry)) continue;
            if (!repeat) spent.add(entry);
            this.#fire(entry.trigger.do, data);
          }
        } else if (this.#holds(when) !== entry.held && (entry.held = !entry.held)) {
          if (!repeat) spent.add(entry);
          this.#fire(entry.trigger.do, undefined);
          // An effect that undoes its own condition arms the trigger again.
          if (repeat) entry.held = this.#holds(when);
        }
      }
    } finally {
      if (spent.size) state.triggers = state.triggers.filter((entry) => !spent.has(entry));
    }
  }

  #holds(when: Exclude<Condition, { event: string }>): boolean {
    if ('script' in when) return !!this.#call(when.script, when.args, undefined);
    const holder = this.#holder(when.entity, when.player);
    return !!holder && compare(read(holder, when.watch), when);
  }

  #fire(effects: Effect | readonly Effect[], data: unknown): void {
    for (const effect of [effects].flat()) {
      if ('flag' in effect) this.#match.raise(effect.flag);
      else if ('end' in effect) this.#match.end(effect.end, { winner: effect.winner ?? null });
      else if ('call' in effect) {
        this.#call(effect.call, structuredClone(effect.args), data);
        this.#entities = undefined;
      } else {
        for (const id of [effect.entity].flat()) {
          const holder = this.#holder(id, effect.player);
          if (holder) write(holder, effect.set, structuredClone(effect.to));
        }
      }
    }
  }

  #call(name: string, args: unknown, data: unknown): unknown {
    return (this.#scripts[name] as (...all: unknown[]) => unknown)(this.#match, args, data);
  }

  /** Undefined for an entity that is gone, or has not come yet. */
  #holder(id: string | undefined, player: number | undefined): Values | undefined {
    const state = this.#state;
    if (id === undefined) return player === undefined ? state.globals : state.players[player];
    if (!this.#entities) {
      this.#entities = new Map();
      for (const entity of state.entities) this.#entities.set(entity.id, entity);
    }
    return this.#entities.get(id);
  }
}

function compare(value: unknown, { is, isNot, atMost, atLeast }: Watch): boolean {
  if (atMost !== undefined && !(typeof value === 'number' && value <= atMost)) return false;
  if (atLeast !== undefined && !(typeof value === 'number' && value >= atLeast)) return false;
  if (is !== undefined && value !== is) return false;
  if (isNot !== undefined) return value !== isNot;
  return !!value || atMost !== undefined || atLeast !== undefined || is !== undefined;
}

function own(holder: unknown, key: string): unknown {
  return typeof holder === 'object' && holder && Object.hasOwn(holder, key)
    ? (holder as Values)[key]
    : undefined;
}

function read(holder: Values, path: string): unknown {
  return path.includes('.') ? path.split('.').reduce(own, holder) : own(holder, path);
}

/** Makes the objects along the path that are missing. By definition, so that `__proto__` is a name like any other. */
function write(holder: Values, path: string, value: unknown): void {
  const [key = '', ...rest] = path.split('.');
  const inner = own(holder, key);
  const next = rest.length ? (typeof inner === 'object' && inner ? inner : {}) : value;
  Object.defineProperty(holder, key, { value: next, writable: true, enumerable: true, configurable: true });
  if (rest.length) write(next as Values, rest.join('.'), value);
}
