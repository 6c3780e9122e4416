import type { Match } from './match.js';
import type { Condition, Effect, MatchState, Scripts, Values, Watch } from './types.js';
import { copyOf, put } from './values.js';

/** One step's look at a match's triggers, in the order that they were added. */
export class TriggerPass {
  readonly #match: Match;
  readonly #state: MatchState;
  readonly #scripts: Scripts;

  constructor(match: Match, scripts: Scripts) {
    this.#match = match;
    this.#state = match.state;
    this.#scripts = scripts;
  }

  /** What an effect emits or adds waits for the next step, so that no chain of triggers can be endless. */
  run(): void {
    const state = this.#state;
    const events = Map.groupBy([{ name: 'step', data: null }, ...state.events.splice(0)], ({ name }) => name);
    const spent = new Set<unknown>();
    try {
      for (let i = 0, count = state.triggers.length; i < count && this.#match.state === state; i++) {
        const entry = state.triggers[i] as MatchState['triggers'][number];
        const { when, repeat } = entry.trigger;
        if ('event' in when) {
          for (const { data } of events.get(when.event) ?? []) {
            if (!repeat) spent.add(entry);
            this.#fire(entry.trigger.do, data);
            if (!repeat || this.#match.state !== state) break;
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
    for (const effect of listOf(effects)) {
      if ('flag' in effect) this.#match.raise(effect.flag);
      else if ('end' in effect) this.#match.end(effect.end, { winner: effect.winner ?? null });
      else if ('call' in effect) this.#call(effect.call, copyOf(effect.args), data);
      else {
        for (const id of listOf(effect.entity)) {
          const holder = this.#holder(id, effect.player);
          if (holder) write(holder, effect.set, copyOf(effect.to));
        }
      }
    }
  }

  #call(name: string, args: unknown, data: unknown): unknown {
    return (this.#scripts[name] as (...all: unknown[]) => unknown)(this.#match, args, data);
  }

  /** Undefined for an entity that is gone, or has not come yet. An earlier effect may have reset the match. */
  #holder(id: string | undefined, player: number | undefined): Values | undefined {
    if (id !== undefined) return this.#match.entity(id);
    const { globals, players } = this.#match.state;
    return player === undefined ? globals : players[player];
  }
}

function listOf<Item>(items: Item | readonly Item[]): readonly Item[] {
  return Array.isArray(items) ? items : [items as Item];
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

/** Makes the objects along the path that are missing. */
function write(holder: Values, path: string, value: unknown): void {
  const [key = '', ...rest] = path.split('.');
  const inner = own(holder, key);
  const next = rest.length ? (typeof inner === 'object' && inner ? inner : {}) : value;
  put(holder, key, next);
  if (rest.length) write(next as Values, rest.join('.'), value);
}
