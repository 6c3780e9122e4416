/** Where settings are kept. `localStorage` fits, and so does a portal's save API, sync or async. */
export interface SettingsStorage {
  getItem(key: string): string | null | undefined | PromiseLike<string | null | undefined>;
  setItem(key: string, value: string): unknown;
}

const VERSION = 1;

export interface SettingsRecord {
  readonly version: typeof VERSION;
  readonly values: Readonly<Record<string, unknown>>;
}

/** Reads stored text. Undefined means that it is damaged or from a newer format, and must be left alone. */
export function parseRecord(text: string | null | undefined): SettingsRecord | undefined {
  if (!text) return { version: VERSION, values: {} };
  try {
    const record = JSON.parse(text) as SettingsRecord;
    const readable = record.version === VERSION && Object.getPrototypeOf(record.values) === Object.prototype;
    return readable ? record : undefined;
  } catch {
    return undefined;
  }
}

/** Writes changes over a record, keeping all else in it. A change to undefined removes that value. */
export function updateRecord(record: SettingsRecord, changes: Iterable<[string, unknown]>): string {
  return JSON.stringify({ ...record, values: { ...record.values, ...Object.fromEntries(changes) } });
}
