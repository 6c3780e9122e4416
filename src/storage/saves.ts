import { toJson } from './json.js';
import { Store } from './store.js';

declare global {
  /** Augment this with `name: Value` for each save, to type `root.saves`. */
  interface FlowSaveValues {}
}

type Values = FlowSaveValues & Record<string, unknown>;

/** Gives a save of version `from` in the form of the root's `save-version`. It is a method's type, so that `value` may be narrowed. */
export type Migrate = { migrate(value: unknown, from: number, name: string): unknown }['migrate'];

/** A player's progress: slots, unlocks, scores. Each value is stored with the game's own version of it. */
export class Saves extends Store<Values> {
  #version = 1;
  #migrate: Migrate | undefined;
  /** The saves that this build cannot open, each with the JSON that it was reported for. */
  readonly #unreadable = new Map<string, string>();

  /** Brings an older save up to `save-version`, as it is read. The stored one changes only when it is next set. */
  get migrate(): Migrate | undefined {
    return this.#migrate;
  }

  set migrate(migrate: Migrate | undefined) {
    this.#migrate = migrate;
    this.refresh();
  }

  /** @internal NaN if the markup's cannot be read. Nothing can then be told to be older, or be stamped. */
  set version(version: number) {
    if (Object.is(version, this.#version)) return;
    this.#version = version;
    this.refresh();
  }

  /**
   * Stores a copy of a JSON value, and rejects for any other. Undefined deletes.
   * Resolves true once storage has it, and false if it cannot yet.
   */
  async set<Name extends Extract<keyof Values, string>>(
    name: Name,
    value: Values[Name] | undefined,
  ): Promise<boolean> {
    const json = toJson(value, name);
    const key = String(name);
    const stored = this.jsonOf(key);
    const head = `{"version":${this.#version},"value":`;
    const locked = stored !== undefined && !stored.startsWith(head) && this.decode(key, stored) === undefined;
    return locked || Number.isNaN(this.#version)
      ? this.refuse(key)
      : this.write(key, json && `${head}${json}}`);
  }

  /** @internal */
  protected get misleads(): boolean {
    return true;
  }

  /** @internal */
  protected decode(name: string, json: string | undefined): unknown {
    if (json === undefined) return undefined;
    try {
      return this.#upgrade(name, json);
    } catch (error) {
      const known = this.#unreadable.get(name) === json;
      // First, because a listener may well read it again.
      this.#unreadable.set(name, json);
      if (!known)
        this.listener.report(
          `The save "${name}" cannot be opened, and is kept as it is. ${(error as Error).message}`,
          error,
        );
      return undefined;
    }
  }

  #upgrade(name: string, json: string): unknown {
    const { version, value } = Object(JSON.parse(json)) as { version?: unknown; value?: unknown };
    if (typeof version !== 'number' || value === undefined) throw new Error('It is damaged.');
    if (version === this.#version) return value;
    const versions = `Its version is ${version}, and save-version is ${this.#version}`;
    if (!(version < this.#version)) throw new Error(`${versions}. It needs a newer build of the game.`);
    if (!this.#migrate) throw new Error(`${versions}. Set root.saves.migrate before reading it.`);
    try {
      const migrated = toJson(this.#migrate(value, version, name), 'Its result');
      if (migrated === undefined) throw new Error('It returned nothing. Return the new value.');
      return JSON.parse(migrated);
    } catch (cause) {
      throw new Error(`${versions}, but root.saves.migrate failed: ${String(cause)}`, { cause });
    }
  }
}
