// What the first name of a path means.
import type { Visit } from '../../flow/visit.js';
import { hostOf, parentOf, rootOf } from '../element/tree.js';
import type { Path } from '../markup/bindings.js';
import { Lookup, memberOf, type PathNode } from './path-node.js';

/** One repeat of a `data-flow-each`. */
export interface Item {
  readonly name: string;
  readonly node: PathNode;
  /** Whether it is part of a setting or a save. */
  readonly stored: boolean;
  /** The item of the list around its own. */
  readonly outer: Item | undefined;
}

/** The item of each element that is at the top of a repeat. */
export const items = new WeakMap<Node, Item>();

export function itemAround(element: Element, host: Element): Item | undefined {
  for (let at: Element | null = element; at && at !== host; at = parentOf(at))
    if (items.has(at)) return items.get(at);
  return undefined;
}

/** The item that a path starts from, if any, and its keys from there. The entry data itself is the name "". */
export function startOf({ keys }: Path, item: Item | undefined): [Item | undefined, readonly string[]] {
  while (item && item.name !== keys[0]) item = item.outer;
  return item ? [item, keys.slice(1)] : [undefined, keys.length ? keys : ['']];
}

export function isStored(path: Path, around: Item | undefined): boolean {
  const [item, [name]] = startOf(path, around);
  return item ? item.stored : name === 'settings' || name === 'saves';
}

/** The names that are no item's. */
export function namesOf(
  visit: Visit,
  stored: (record: 'settings' | 'saves', name: string) => unknown,
): Lookup {
  const settings = new Lookup((name) => stored('settings', name));
  const saves = new Lookup((name) => stored('saves', name));
  return new Lookup((name) => {
    const { shown, data } = visit;
    if (!name) return data;
    for (let i = 0; i < shown.length; i++) {
      const values = shown[i] as Record<string, unknown>;
      const value = values[name];
      if (value !== undefined || name in values) return value;
    }
    const entered = memberOf(data, name);
    if (entered !== undefined) return entered;
    if (name === 'context') return visit.context;
    return name === 'settings' ? settings : name === 'saves' ? saves : undefined;
  });
}

/** As in JavaScript, except that an empty list is not. */
export function isTruthy(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return value instanceof Set || value instanceof Map ? value.size > 0 : !!value;
}

/** The value that an element hands to the game. A stored one counts as seen, unless it is peeked at, and is copied, so that play does not change it. */
export function valueAt(element: Element, path: Path, read: 'get' | 'peek' = 'get'): unknown {
  const [host, root] = [hostOf(element), rootOf(element)];
  if (!host?.visit || !root) return undefined;
  const around = itemAround(element, host);
  const [item, keys] = startOf(path, around);
  const start = item ? item.node.value : namesOf(host.visit, (record, name) => root[record][read](name));
  const value = keys.reduce<unknown>(memberOf, start);
  if (path.negated) return !isTruthy(value);
  return isStored(path, around) ? structuredClone(value) : value;
}
