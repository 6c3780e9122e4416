import type { Stop } from '../flow/types.js';
import { Changes } from './changes.js';
import type { Contents } from './format.js';
import { StoredRecord, type Backend } from './stored-record.js';

export interface StoreListener {
  /** Something could not be read or stored. */
  report(problem: string, cause?: unknown): void;
  subscriberFailed(error: unknown): void;
  /** A value was set, or `unread`, `failing` or `unsaved` may have changed. */
  statusChanged(): void;
}

/** Values by name, over one record. `root.settings` and `root.saves` are both of this kind. */
export abstract class Store<Values> {
  /** @internal Undefined where nothing can be stored. Values then last until the page closes. */
  record: StoredRecord | undefined;
  /** @internal */
  protected readonly listener: StoreListener;
  #changes = new Changes();
  readonly #cache = new Map<string, unknown>();
  readonly #subscribers = new Map<string, Set<() => void>>();
  readonly #watchers = new Set<(name: string) => void>();
  /** Names that the game took to have nothing, because the record was unread, and has not read since. */
  readonly #misread = new Set<string>();
  /** Names whose last change was turned down, so that the game is ahead of what is stored. */
  readonly #refused = new Set<string>();
  /** The same as `#misread`, for a game that listed the names then. */
  #unlisted: Set<string> | undefined;

  /** @internal */
  constructor(listener: StoreListener) {
    this.listener = listener;
  }

  /** The names that have a value. */
  get names(): string[] {
    if (!this.unread) this.#unlisted?.clear();
    else if (this.misleads) this.#unlisted = new Set();
    const all = new Set([...(this.record?.values?.keys() ?? []), ...this.#changes.keys()]);
    return [...all].filter((name) => this.jsonOf(name) !== undefined);
  }

  /** @internal */
  get unread(): boolean {
    return !!this.record && !this.record.values;
  }

  /** @internal Whether changes are not reaching storage. */
  get unsaved(): boolean {
    return (
      this.#refused.size > 0 || ((this.record?.failing ?? true) && (this.unread || this.#changes.size > 0))
    );
  }

  /** The same object is given until the value changes. To store a change to it, call `set`. */
  get<Name extends keyof Values & string>(name: Name): Values[Name] | undefined {
    const key = String(name);
    if (!this.unread) {
      const seen = [this.#misread.delete(key), this.#unlisted?.delete(key)].includes(true);
      if (seen && this.#refused.delete(key)) this.listener.statusChanged();
    } else if (this.misleads) this.#misread.add(key);
    return this.peek(key) as Values[Name] | undefined;
  }

  /** Calls back at once, and whenever the value changes, in this tab or another. */
  subscribe<Name extends keyof Values & string>(
    name: Name,
    listener: (value: Values[Name] | undefined) => void,
  ): Stop {
    let told: string | undefined = '';
    const check = (): void => {
      const value = this.peek(String(name)) as Values[Name] | undefined;
      const json = JSON.stringify(value);
      if (json === told) return;
      told = json;
      try {
        listener(value);
      } catch (error) {
        this.listener.subscriberFailed(error);
      }
    };
    const checks = this.#subscribers.get(String(name)) ?? new Set();
    this.#subscribers.set(String(name), checks.add(check));
    check();
    return () => void checks.delete(check);
  }

  /** @internal As `get`, for a label that follows a value: that does not mean that the game has seen it. */
  peek(name: string): unknown {
    if (!this.#cache.has(name)) this.#cache.set(name, this.decode(name, this.jsonOf(name)));
    return this.#cache.get(name);
  }

  /** @internal Calls back with the name of each value that may have changed. */
  watch(watcher: (name: string) => void): Stop {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  /** @internal Moves to another record. Changes go to the last, unless it cannot take them. */
  open(backend: Backend | undefined): void {
    const [last, earlier, names] = [this.record, this.#changes, [...this.#cache.keys()]];
    const changes = (this.#changes = new Changes());
    if (last?.values && !(last.failing && last.key === backend?.keys[0])) last.flush();
    else
      for (const change of earlier.values())
        earlier.finish(change, changes.add(change.name, change.json).outcome);
    last?.detach();
    this.record =
      backend &&
      new StoredRecord(changes, backend, {
        ...this.listener,
        changed: (name) => this.refresh(name),
        read: (now, before) => changes === this.#changes && this.#take(now, before),
      });
    if (this.misleads && last?.key === backend?.keys[0]) for (const name of names) this.#misread.add(name);
    this.#cache.clear();
    this.#refused.clear();
    if (this.record) this.record.load();
    else for (const change of changes.values()) change.settle(false);
    for (const name of names) this.refresh(name);
    this.listener.statusChanged();
  }

  /** @internal Whether what the game reads while the record is unread will stay in its mind. */
  protected abstract get misleads(): boolean;

  /** @internal What `get` gives for stored JSON. */
  protected abstract decode(name: string, json: string | undefined): unknown;

  /** @internal The latest that was set, or else what is stored. */
  protected jsonOf(name: string): string | undefined {
    const change = this.#changes.get(name);
    return change ? change.json : this.record?.values?.get(name);
  }

  /** @internal Resolves true once storage has the value or a later one, and false if the first try fails. */
  protected write(name: string, json: string | undefined): Promise<boolean> {
    const { record, unread } = this;
    if (unread && record?.failing) this.#misread.add(name);
    if (!unread && (this.#misread.has(name) || this.#unlisted?.has(name)) && json !== this.jsonOf(name)) {
      this.#reportKept(name);
      return this.refuse(name);
    }
    this.#refused.delete(name);
    const change = this.#changes.add(name, json);
    if (!record || (unread && record.failing)) change.settle(false);
    else record.save();
    this.refresh(name);
    this.listener.statusChanged();
    return change.outcome;
  }

  /** @internal */
  protected refuse(name: string): Promise<false> {
    this.#refused.add(name);
    this.listener.statusChanged();
    return Promise.resolve(false);
  }

  /** @internal Call when what `decode` gives for a name may have changed. With none, for every name. */
  protected refresh(name?: string): void {
    if (name === undefined) return [...this.#cache.keys()].forEach((each) => this.refresh(each));
    this.#cache.delete(name);
    for (const check of this.#subscribers.get(name) ?? []) check();
    for (const watcher of this.#watchers) watcher(name);
  }

  #take({ values }: Contents, before: Contents | undefined): void {
    if (!before) {
      for (const name of this.#misread) if (!values.has(name)) this.#misread.delete(name);
      this.#unlisted &&= new Set(values.keys());
      for (const change of this.#changes.values()) {
        if (!values.has(change.name) || values.get(change.name) === change.json) continue;
        this.#changes.finish(change, false);
        this.#reportKept(change.name);
        if (this.#misread.has(change.name)) this.#refused.add(change.name);
      }
    }
    const names = new Set([...(before?.values.keys() ?? []), ...values.keys()]);
    const changed = [...names].filter((name) => before?.values.get(name) !== values.get(name));
    // All first, so that a subscriber to one reads the others as they are now.
    for (const name of changed) this.#cache.delete(name);
    for (const name of changed) this.refresh(name);
  }

  #reportKept(name: string): void {
    if (this.#refused.has(name)) return;
    this.listener.report(
      `"${name}" was set without its stored value having been read, so that value is kept. To replace it, get it first, once storage has answered.`,
    );
  }
}
