import type { Clock } from '../flow/clock.js';
import { andThen, isThenable, type Pending } from '../flow/maybe-async.js';
import { readContents, withEdits, type Contents, type Edit, type SettingsStorage } from './format.js';

export const TIMEOUT_MS = 10_000;
const LONGEST_TIMEOUT_MS = 80_000;

export class Timeout extends Error {
  override message = 'It did not answer in time';
}

/** The calls to a storage for one record, and what it is known to hold. With a sync storage, each is sync too. */
export class Connection {
  /** Undefined until a read has answered. */
  contents: Contents | undefined;
  /** Whether the storage has ever given a promise. */
  async = false;
  /** Whether the storage may hold something older than `contents`: a write that seemed lost can still land. */
  needsRepair = false;
  /** Whether the last read found nothing, where there had been something. */
  missing = false;
  readonly #storage: SettingsStorage;
  readonly #keys: readonly string[];
  readonly #clock: Clock;
  readonly #onLateWrite: () => void;
  #timeout = TIMEOUT_MS;
  #lastTime = 0;
  /** Whether there has been a write that nothing waited for. */
  #gaveUp = false;

  /** `onLateWrite` is called when a write answers that nothing waits for any more. */
  constructor(storage: SettingsStorage, keys: readonly string[], clock: Clock, onLateWrite: () => void) {
    this.#storage = storage;
    this.#keys = keys;
    this.#clock = clock;
    this.#onLateWrite = onLateWrite;
  }

  /** It has no time limit, because an answer is welcome however late. Of several, the first counts. */
  readFirst(): Pending {
    const reading = readContents(this.#storage, this.#keys);
    this.async ||= isThenable(reading);
    return andThen(reading, (contents) => void (this.contents ??= contents));
  }

  /** `shared` is whether another tab may have written. */
  readAgain(shared: boolean): Pending {
    const known = this.contents as Contents;
    // Never back from the spare, and for a service not on to it either: one garbled answer must not swap the record.
    const keys = this.async ? [known.key] : this.#keys.slice(this.#keys.indexOf(known.key));
    const reading = readContents(this.#storage, keys, known);
    return andThen(isThenable(reading) ? this.#inTime(reading) : reading, (contents) => {
      // To believe a service that has lost the record for a moment would be to write over it.
      this.missing = this.async && !contents.text && !!known.text;
      if (this.missing) return;
      // Another record, as after a login, is no older state of this one.
      const comparable = this.async && (contents.head.id === known.head.id || shared || this.#gaveUp);
      const undone = [...(comparable ? known.times : [])]
        .filter(([name, time]) => time > (contents.times.get(name) ?? 0))
        .map(([name, time]) => ({ name, time, json: known.values.get(name) }));
      this.needsRepair ||= undone.length > 0;
      this.contents = undone.length ? withEdits(contents, undone) : contents;
    });
  }

  write(edits: readonly Edit[]): Pending {
    const contents = this.#compose(edits);
    const done = (result: unknown): void => {
      if (result === false) throw new Error('setItem gave false');
      this.contents = contents;
      this.missing = false;
    };
    this.needsRepair = false;
    const writing = this.#storage.setItem(contents.key, contents.text);
    if (!isThenable(writing)) return done(writing);
    this.async = true;
    return this.#inTime(writing, () => this.#repairAfter(writing)).then(done);
  }

  /** Starts a write whose answer may never be heard. */
  writeAndLeave(edits: readonly Edit[]): void {
    const { key, text } = this.#compose(edits);
    this.#repairAfter((async () => this.#storage.setItem(key, text))());
  }

  #compose(edits: readonly Edit[]): Contents {
    const before = this.contents as Contents;
    // Later than what it replaces, even if the device that wrote that had its clock ahead.
    const timed = ({ name, json }: Edit): Edit => {
      const time = Math.max(Date.now(), this.#lastTime, before.times.get(name) ?? 0) + 1;
      return { name, json, time: (this.#lastTime = time) };
    };
    if (!this.async) return withEdits(before, edits);
    return withEdits(
      { ...before, head: { id: Math.random().toString(36).slice(2), ...before.head } },
      edits.map(timed),
    );
  }

  #repairAfter(writing: PromiseLike<unknown>): void {
    this.#gaveUp = true;
    const answered = (): void => {
      this.needsRepair = true;
      this.#onLateWrite();
    };
    writing.then(answered, answered);
  }

  #inTime<Value>(call: PromiseLike<Value>, onTimeout?: () => void): Promise<Value> {
    let timer = 0;
    return new Promise<Value>((resolve, reject) => {
      timer = this.#clock.setTimeout(() => {
        // It may only be slow, and must get through in the end.
        this.#timeout = Math.min(this.#timeout * 2, LONGEST_TIMEOUT_MS);
        onTimeout?.();
        reject(new Timeout());
      }, this.#timeout);
      call.then(resolve, reject);
    }).finally(() => this.#clock.clearTimeout(timer));
  }
}
