// Where a path leads.
import type { Visit } from '../../flow/visit.js';
import { hostOf, parentOf, rootOf } from '../element/tree.js';
import type { Path } from '../markup/bindings.js';

/** One repeat of a `data-flow-each`. */
export interface Item {
  readonly name: string;
  value: unknown;
  /** The item of the list around its own. */
  readonly outer: Item | undefined;
}

/** Where the names are that are no item's. */
export interface Source {
  visit: Visit;
  stored(record: 'settings' | 'saves', name: string): unknown;
}

type Members = Record<string, unknown>;

/** The item of each node that is at the top of a repeat. */
export const items = new WeakMap<Node, Item>();

export function itemAround(element: Element, host: Element): Item | undefined {
  for (let at: Element | null = element; at && at !== host; at = parentOf(at))
    if (items.has(at)) return items.get(at);
  return undefined;
}

/** A path at one place in the markup. It is read in each frame of play, so reading allocates nothing. */
export class Reader {
  readonly #keys: readonly string[];
  readonly #negated: boolean;
  readonly #item: Item | undefined;
  readonly #source: Source;

  constructor({ keys, negated }: Path, item: Item | undefined, source: Source) {
    while (item && item.name !== keys[0]) item = item.outer;
    this.#keys = keys;
    this.#negated = negated;
    this.#item = item;
    this.#source = source;
  }

  read(): unknown {
    const value = this.#item ? this.#follow(this.#item.value, 1) : this.#lookUp();
    return this.#negated ? !isTruthy(value) : value;
  }

  #lookUp(): unknown {
    const { visit } = this.#source;
    const { shown, data } = visit;
    const name = this.#keys[0];
    if (name === undefined) return data;
    for (let i = 0; i < shown.length; i++) {
      const values = shown[i] as Members;
      const value = values[name];
      if (value !== undefined || name in values) return this.#follow(value, 1);
    }
    const entered = (data as Members | null | undefined)?.[name];
    if (entered !== undefined) return this.#follow(entered, 1);
    if (name === 'context') return this.#follow(visit.context, 1);
    const stored = this.#keys[1];
    if ((name !== 'settings' && name !== 'saves') || stored === undefined) return undefined;
    return this.#follow(this.#source.stored(name, stored), 2);
  }

  #follow(value: unknown, from: number): unknown {
    const keys = this.#keys;
    for (let i = from; i < keys.length; i++)
      value = (value as Members | null | undefined)?.[keys[i] as string];
    return value;
  }
}

/** As in JavaScript, except that an empty list is not. */
export function isTruthy(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return value instanceof Set || value instanceof Map ? value.size > 0 : !!value;
}

/** The value that an element hands to the game, which has then seen it, if it is a stored one. */
export function valueAt(element: Element, path: Path): unknown {
  const [host, root] = [hostOf(element), rootOf(element)];
  if (!host?.visit || !root) return undefined;
  const source: Source = { visit: host.visit, stored: (record, name) => root[record].get(name) };
  return new Reader(path, itemAround(element, host), source).read();
}
