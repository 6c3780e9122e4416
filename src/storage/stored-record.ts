import type { Clock } from '../flow/clock.js';
import { Changes, type Change } from './changes.js';
import { Connection, Timeout, TIMEOUT_MS } from './connection.js';
import type { Contents, Edit, SettingsStorage } from './format.js';
import { Pacer } from './pacer.js';
import type { OpenTabs, Tabs } from './tabs.js';

const FIRST_RETRY_MS = 1000;
const SPLIT_DELAY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;

/** Where a record is kept. */
export interface Backend {
  readonly storage: SettingsStorage;
  /** The second is used while the first holds something that this build cannot read. */
  readonly keys: readonly [main: string, spare: string];
  readonly openTabs: OpenTabs;
  /** How long after the last read or write the next write may go without a read. */
  readonly cacheMs: number;
  /** Times retries, and calls that do not answer. */
  readonly clock: Clock;
  /** Times the pause between writes. */
  readonly writeClock: Clock;
}

export interface RecordListener {
  /** A read found the record changed. `before` is undefined for the first. */
  read(now: Contents, before: Contents | undefined): void;
  /** A change was taken over from a closing tab, or such a one was dropped. */
  changed(name: string): void;
  /** `unread` or `failing` may have changed. */
  statusChanged(): void;
  report(problem: string, cause?: unknown): void;
}

/** Keeps one record's cached copy and its storage in step. It never gives up on a read or on a change. */
export class StoredRecord {
  /** Whether the last read or write went wrong. */
  failing = false;
  readonly #changes: Changes;
  readonly #backend: Backend;
  readonly #listener: RecordListener;
  readonly #connection: Connection;
  readonly #pacer: Pacer;
  readonly #reported = new Set<string>();
  /** Undefined while it is not attached. */
  #tabs: Tabs | undefined;
  /** How often it has heard that storage has changed, since it last read. */
  #unreadNews = 0;
  #loaded = false;
  #lastContact = 0;
  #busy = false;
  #again = false;
  #retryDelay = FIRST_RETRY_MS;
  #retryTimer = 0;

  constructor(changes: Changes, backend: Backend, listener: RecordListener) {
    this.#changes = changes;
    this.#backend = backend;
    this.#listener = listener;
    this.#pacer = new Pacer(backend.writeClock, () => this.#sync());
    this.#connection = new Connection(backend.storage, backend.keys, backend.clock, () => {
      this.#tabs?.announce();
      this.#sync();
    });
  }

  get key(): string {
    return this.#backend.keys[0];
  }

  /** What is stored. Undefined while the record is unread, and then nothing is written. */
  get values(): ReadonlyMap<string, string> | undefined {
    return this.#connection.contents?.values;
  }

  /** Starts following other tabs, and trying again after failures. */
  attach(): void {
    const refresh = (edits?: readonly Edit[]): void => {
      this.#unreadNews++;
      if (edits && this.#loaded) this.#inherit(edits);
      // Or two tabs whose writes fail would set each other off without a break.
      if (!this.failing) this.#sync();
    };
    this.#tabs ??= this.#backend.openTabs(this.key, refresh);
    if (this.failing) this.#retryLater();
    this.#sync();
  }

  detach(): void {
    this.#backend.clock.clearTimeout(this.#retryTimer);
    if (this.#tabs) this.#unreadNews++;
    this.#tabs?.close();
    this.#tabs = undefined;
  }

  /** Reads a record that is unread. An earlier try may still answer, and counts if it does. */
  load(): void {
    const { clock } = this.#backend;
    if (this.values) return;
    const failed = (error: unknown): unknown => this.values ?? this.#fail(error, undefined);
    const succeeded = (): void => {
      if (this.#loaded) return;
      this.#loaded = true;
      this.#tellOfRead(undefined);
      this.#succeed();
      this.#sync();
    };
    clock.clearTimeout(this.#retryTimer);
    try {
      const reading = this.#connection.readFirst();
      if (!reading) return succeeded();
      const timer = clock.setTimeout(() => failed(new Timeout()), TIMEOUT_MS);
      void reading.then(succeeded, failed).then(() => clock.clearTimeout(timer));
    } catch (error) {
      failed(error);
    }
  }

  /** Call when there is a new change. */
  save(): void {
    this.#pacer.request();
  }

  /** The page may be about to close, or is `closing`: writes now, without waiting for a turn, a lock or an earlier write. */
  flush(closing = false): void {
    const connection = this.#connection;
    const changes = [...this.#changes.values()];
    if (!connection.async || !this.#loaded || this.#unreadNews) {
      this.#sync();
      // Its copy is out of date, because of another tab, and there is no time to read. So that tab gets the changes.
      if (!closing || !connection.async || !this.#loaded || !changes.length) return;
      const now = (name: string): number => Math.max(Date.now(), connection.contents?.times.get(name) ?? 0);
      this.#tabs?.announce(changes.map(({ name, json, time = now(name) }) => ({ name, json, time })));
    } else if (changes.some(({ sent }) => !sent || this.failing || connection.needsRepair)) {
      connection.writeAndLeave(changes);
      this.#tabs?.announce();
    }
  }

  #sync(): void {
    const { async, needsRepair } = this.#connection;
    if (!this.#loaded || !(this.#changes.size || this.#unreadNews || needsRepair)) return;
    this.#again = this.#busy;
    if (this.#busy) return;
    this.#busy = true;
    void (async && this.#tabs ? this.#tabs.exclusive(() => this.#exchange()) : this.#exchange());
  }

  /** Reads if it must, and writes. With a sync storage it never waits, so that nothing comes between the two. */
  async #exchange(): Promise<void> {
    const connection = this.#connection;
    const { writeClock, cacheMs } = this.#backend;
    let queue: Change[] | undefined;
    this.#backend.clock.clearTimeout(this.#retryTimer);
    this.#again = false;
    try {
      if (
        this.#unreadNews ||
        this.#tabs?.shared !== false ||
        writeClock.now() - this.#lastContact > cacheMs
      ) {
        const [news, before] = [this.#unreadNews, connection.contents];
        const reading = connection.readAgain(!!this.#tabs?.shared);
        if (reading) await reading;
        this.#unreadNews -= news;
        this.#tellOfRead(before);
      }
      this.#dropOvertaken();
      const stored = this.values as ReadonlyMap<string, string>;
      queue = this.#changes.send(stored);
      if (
        !connection.needsRepair &&
        !connection.missing &&
        queue.every(({ name, json }) => json === stored.get(name))
      )
        for (const change of queue.splice(0)) this.#changes.finish(change, true);

      // What is refused is tried again in halves, so that a value that is too big holds up no other.
      let waited = false;
      for (let count = queue.length; queue.length || connection.needsRepair;) {
        try {
          // Before and after, so that a tab that is closing does not write from a copy that is going out of date.
          if (connection.async) this.#tabs?.announce();
          const writing = connection.write(queue.slice(0, count));
          if (writing) await writing;
          this.#tabs?.announce();
          for (const change of queue.splice(0, count)) this.#changes.finish(change, true);
          count = queue.length;
        } catch (error) {
          connection.needsRepair = true;
          count >>= 1;
          if (!count || error instanceof Timeout) throw error;
          if (!connection.async || waited) continue;
          // A page that is closing hears its requests fail though they arrive, and a half would then undo the whole.
          await new Promise<void>((resolve) => writeClock.setTimeout(resolve, SPLIT_DELAY_MS));
          waited = true;
        }
      }
      this.#succeed();
    } catch (error) {
      this.#fail(error, queue);
    }
    this.#busy = false;
    if (this.#again) this.#pacer.request();
  }

  #inherit(edits: readonly Edit[]): void {
    for (const { name, json, time = 0 } of edits) {
      const own = this.#changes.get(name);
      if (own && (own.time ?? Infinity) > time) continue;
      this.#changes.add(name, json, time);
      this.#listener.changed(name);
    }
  }

  #dropOvertaken(): void {
    for (const change of this.#changes.values()) {
      if ((this.#connection.contents?.times.get(change.name) ?? 0) <= (change.time ?? Infinity)) continue;
      this.#changes.finish(change, false);
      this.#listener.changed(change.name);
    }
  }

  #tellOfRead(before: Contents | undefined): void {
    const now = this.#connection.contents as Contents;
    const main = this.key;
    if (now.key !== main && now.key !== before?.key)
      this.#listener.report(
        `"${main}" is damaged or from a newer version. It is left as it is, and changes go to "${now.key}".`,
      );
    if (now !== before) this.#listener.read(now, before);
  }

  #succeed(): void {
    this.#backend.clock.clearTimeout(this.#retryTimer);
    this.#lastContact = this.#backend.writeClock.now();
    this.#reported.clear();
    this.failing = false;
    this.#retryDelay = FIRST_RETRY_MS;
    this.#listener.statusChanged();
  }

  /** `unwritten` is undefined if it was a read that failed. */
  #fail(error: unknown, unwritten: Change[] | undefined): void {
    const { key } = this;
    const name = unwritten?.[0]?.name ?? key;
    this.failing = true;
    for (const change of unwritten ?? this.#changes.values()) change.settle(false);
    this.#retryLater();
    this.#listener.statusChanged();
    // Once, and not on every try.
    if (this.#reported.has(name)) return;
    this.#reported.add(name);
    const remedy = unwritten
      ? 'If storage is full, store less.'
      : 'For a key that has nothing, getItem must give null.';
    const problem =
      (unwritten
        ? `"${name}" could not be stored`
        : `"${key}" could not be read, so nothing is written there`) +
      ` (${String(error)}). It is tried again while the page is open. ${error instanceof Timeout ? '' : remedy}`;
    this.#listener.report(problem, error);
  }

  #retryLater(): void {
    const { clock } = this.#backend;
    clock.clearTimeout(this.#retryTimer);
    if (!this.#tabs) return;
    this.#retryTimer = clock.setTimeout(() => (this.values ? this.#sync() : this.load()), this.#retryDelay);
    this.#retryDelay = Math.min(this.#retryDelay * 2, LONGEST_RETRY_MS);
  }
}
