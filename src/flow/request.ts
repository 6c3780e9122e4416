import type { CatalogEntry } from './catalog.js';
import type { ChangeType } from './types.js';
import type { Visit } from './visit.js';
import { EXIT_WAIT_MS, type WaitBudget } from './wait-budget.js';

const DONE = Promise.resolve(true);
export const NOT_DONE = Promise.resolve(false);

/** One call for a change, from the call to its outcome. */
export class Request implements WaitBudget {
  readonly type: ChangeType | 'dispose';
  /** The visit that asked, if one did. */
  readonly origin: Visit | undefined;
  readonly unwind: boolean;
  name: string | undefined;
  data: unknown;
  /** What `name` stands for. */
  entry: CatalogEntry | undefined;
  /** The visit to come, once the request has been admitted. */
  arriving: Visit | undefined;
  /** Whether it counts towards a runaway. */
  chained = false;
  waitLeft = EXIT_WAIT_MS;
  /** For `ask`: takes the substage's answer. */
  answer: ((value: unknown) => void) | undefined;
  outcome: boolean | Error | undefined;
  #notify: ((outcome: Promise<boolean>) => void) | undefined;

  constructor(
    type: ChangeType | 'dispose',
    name: string | undefined,
    data: unknown,
    origin: Visit | undefined,
    unwind: boolean,
  ) {
    this.type = type;
    this.name = name;
    this.data = data;
    this.origin = origin;
    this.unwind = unwind;
  }

  settle(outcome: boolean | Error): void {
    if (this.outcome !== undefined) return;
    this.outcome = outcome;
    this.#notify?.(this.promise());
  }

  /** Call once. Most requests are done by then, and need no promise of their own. */
  promise(): Promise<boolean> {
    const { outcome } = this;
    if (outcome === undefined) return new Promise((resolve) => (this.#notify = resolve));
    if (typeof outcome === 'boolean') return outcome ? DONE : NOT_DONE;
    return Promise.reject(outcome);
  }
}
