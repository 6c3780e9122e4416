import { FlowError } from './errors.js';
import { LOAD_TIMEOUT_MS } from './load-progress.js';
import { suggest } from './suggest.js';
import type { StageSource } from './types.js';

export interface CatalogEntry {
  readonly source: StageSource;
  /** What it was last entered with, for `restart`. */
  lastData: unknown;
  /** How long its load may go without progress, in milliseconds. */
  loadTimeout: number;
}

/** The stages, or the substages, that a flow knows by name. */
export class Catalog {
  readonly #kind: 'stage' | 'substage';
  readonly #entries = new Map<string | undefined, CatalogEntry>();

  constructor(kind: 'stage' | 'substage') {
    this.#kind = kind;
  }

  get names(): string[] {
    return [...this.#entries.keys()] as string[];
  }

  add(name: string, source: StageSource): void {
    if (this.#entries.has(name)) {
      throw new FlowError(
        'duplicate-name',
        `There is already a ${this.#kind} "${name}". Rename one of them.`,
      );
    }
    if (Object(source) !== source) {
      throw new TypeError(`The ${this.#kind} "${name}" must be an object. Use {} for one with no hooks.`);
    }
    this.#entries.set(name, { source, lastData: undefined, loadTimeout: LOAD_TIMEOUT_MS });
  }

  remove(name: string): void {
    this.#entries.delete(name);
  }

  get(name: string | undefined): CatalogEntry | undefined {
    return this.#entries.get(name);
  }

  /** The error for a name that is not here. `other` is the catalog where it may be instead. */
  unknown(name: string | undefined, other: Catalog): FlowError {
    const remedy = other.get(name)
      ? `It is a ${other.#kind}: ${this.#kind === 'stage' ? 'push it' : 'transition to it'} instead.`
      : suggest(name, this.names);
    return new FlowError(`unknown-${this.#kind}`, `There is no ${this.#kind} "${name}". ${remedy}`);
  }
}
