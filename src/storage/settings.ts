import { andThen, isThenable, type Pending } from '../flow/maybe-async.js';
import type { Stop } from '../flow/types.js';
import { parseRecord, updateRecord, type SettingsRecord, type SettingsStorage } from './record.js';

declare global {
  /** Augment this with `name: Value` for each setting, to type `root.settings`. */
  interface FlowSettingValues {}
}

type Values = FlowSettingValues & Record<string, unknown>;
type Name = Extract<keyof Values, string>;

/** A player's choices, as JSON values by name. Where storage fails they last until the page closes. */
export class Settings {
  readonly #onError: (error: unknown) => void;
  readonly #defaults = new Map<string, unknown>();
  /** Changes that storage has not taken yet. Only these are written, so other tabs keep theirs. */
  readonly #unsaved = new Map<string, unknown>();
  readonly #watchers = new Set<() => void>();
  #stored = new Map<string, unknown>();
  #place: { name: string; storage: () => SettingsStorage } | undefined;
  #syncing: Pending = undefined;

  /** @internal */
  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  /** The player's value, or else the default. */
  get<N extends Name>(name: N): Values[N] | undefined {
    const value = (this.#unsaved.has(name) ? this.#unsaved : this.#stored).get(name);
    return (value === undefined ? this.#defaults.get(name) : value) as Values[N];
  }

  /** Stores a copy of a JSON value. Undefined goes back to the default. */
  set<N extends Name>(name: N, value: Values[N] | undefined): void {
    const text = JSON.stringify(value) as string | undefined;
    this.#unsaved.set(name, text && JSON.parse(text));
    this.#notify();
    this.sync();
  }

  /** Sets what `get` gives while the player has chosen nothing. Defaults are never stored. */
  setDefault<N extends Name>(name: N, value: Values[N]): void {
    this.#defaults.set(name, value);
    this.#notify();
  }

  /** Calls back at once, and whenever the value changes, in this tab or another. */
  subscribe<N extends Name>(name: N, listener: (value: Values[N] | undefined) => void): Stop {
    let told: string | undefined = '';
    const check = (): void => {
      const value = this.get(name);
      const text = JSON.stringify(value);
      if (text === told) return;
      told = text;
      try {
        listener(value);
      } catch (error) {
        this.#onError(error);
      }
    };
    check();
    return this.watch(check);
  }

  /** @internal The names that the player has a value for. */
  get names(): string[] {
    return [...this.#stored.keys(), ...this.#unsaved.keys()];
  }

  /** @internal Pending while an async storage has yet to answer. */
  get syncing(): Pending {
    return this.#syncing;
  }

  /** @internal Calls back whenever any value may have changed. */
  watch(watcher: () => void): Stop {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  /** @internal `storage` is a function because in a sandboxed frame even naming `localStorage` throws. */
  open(name: string, storage: () => SettingsStorage): void {
    this.#place = name ? { name, storage } : undefined;
    this.#stored = new Map();
    this.sync();
  }

  /** @internal Reads the record, and writes it back with the unsaved changes. One at a time. */
  sync(): void {
    const work = andThen(this.#syncing, () => {
      try {
        const exchange = this.#exchange();
        return isThenable(exchange) ? exchange.then(undefined, keepUnsaved) : undefined;
      } catch {
        return keepUnsaved();
      }
    });
    const syncing: Pending = work?.then(() => {
      if (this.#syncing === syncing) this.#syncing = undefined;
    });
    this.#syncing = syncing;
  }

  #exchange(): Pending {
    if (!this.#place) return;
    const { name } = this.#place;
    const storage = this.#place.storage();
    // A record that this build cannot read stays as it is, and the player's changes go beside it.
    const [main, spare] = [`stageflow:${name}`, `stageflow-spare:${name}`];
    const use = (key: string, otherwise: () => Pending): Pending =>
      andThen(storage.getItem(key), (text) => {
        const record = parseRecord(text);
        return record ? this.#merge(storage, key, record) : otherwise();
      });
    return use(main, () => use(spare, keepUnsaved));
  }

  #merge(storage: SettingsStorage, key: string, record: SettingsRecord): Pending {
    this.#stored = new Map(Object.entries(record.values));
    this.#notify();
    const changes = [...this.#unsaved];
    if (!changes.length) return;
    return andThen(storage.setItem(key, updateRecord(record, changes)), () => {
      for (const [name, value] of changes) {
        this.#stored.set(name, value);
        if (this.#unsaved.get(name) === value) this.#unsaved.delete(name);
      }
    });
  }

  #notify(): void {
    for (const watcher of this.#watchers) watcher();
  }
}

/** Storage that is forbidden or full is the player's lot, not a fault: the next change tries again. */
function keepUnsaved(): void {}
