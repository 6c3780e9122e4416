// How a record is laid out in storage. Settings and saves share this, under keys of their own.
import { andThen } from '../flow/maybe-async.js';

/** Where records are kept. `localStorage` fits, and so does a portal's save API, sync or async. */
export interface SettingsStorage {
  /** Gives null or undefined for a key that has nothing. To throw or reject means that it could not tell. */
  getItem(key: string): string | null | undefined | PromiseLike<string | null | undefined>;
  setItem(key: string, value: string): unknown;
}

const VERSION = 1;
/** How long it is remembered that a name was removed. */
const DAY_MS = 86_400_000;

/** What is under one key. */
export interface Contents {
  readonly key: string;
  /** Empty if there is nothing. */
  readonly text: string;
  /** Each value as JSON, so that one change need not serialise the others. */
  readonly values: ReadonlyMap<string, string>;
  /** When each name was last set or removed, in an async storage. */
  readonly times: ReadonlyMap<string, number>;
  /** The rest of the record, which is written back as it came. In an async storage, `id` tells one player's from another's. */
  readonly head: { readonly id?: unknown };
}

/**
 * Reads the first of the keys that this build understands. What is damaged, or in a newer format, is passed over and
 * so stays as it is. `known` saves parsing the same text again.
 */
export function readContents(
  storage: SettingsStorage,
  [key, ...spares]: readonly string[],
  known?: Contents,
): Contents | PromiseLike<Contents> {
  if (!key) throw new Error('It is damaged or from a newer version');
  return andThen(storage.getItem(key), (answer) => {
    const text: unknown = answer ?? '';
    if (typeof text !== 'string') throw new TypeError('getItem gave something other than text');
    if (known?.key === key && known.text === text) return known;
    return parse(key, text) ?? readContents(storage, spares, known);
  });
}

function parse(key: string, text: string): Contents | undefined {
  try {
    const record = (text ? JSON.parse(text) : { version: VERSION, values: {} }) as Record<string, unknown>;
    const { values, times, ...head } = record;
    if (head['version'] !== VERSION || Object.getPrototypeOf(values) !== Object.prototype) return undefined;
    return {
      key,
      text,
      head,
      values: new Map(Object.entries(values as object).map(([name, value]) => [name, JSON.stringify(value)])),
      times: new Map(Object.entries(times ?? {})),
    };
  } catch {
    return undefined;
  }
}

/** A value's new JSON. Undefined removes it. */
export interface Edit {
  readonly name: string;
  readonly json: string | undefined;
  readonly time?: number | undefined;
}

export function withEdits(before: Contents, edits: readonly Edit[]): Contents {
  const [values, times] = [new Map(before.values), new Map(before.times)];
  for (const { name, json, time } of edits) {
    if (json === undefined) values.delete(name);
    else values.set(name, json);
    if (time) times.set(name, time);
  }
  for (const [name, time] of times) if (!values.has(name) && Date.now() - time > DAY_MS) times.delete(name);
  const head = JSON.stringify({ ...before.head, times: times.size ? Object.fromEntries(times) : undefined });
  const members = [...values].map(([name, json]) => `${JSON.stringify(name)}:${json}`);
  return { ...before, values, times, text: `${head.slice(0, -1)},"values":{${members.join()}}}` };
}
