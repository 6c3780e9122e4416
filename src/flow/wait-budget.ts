import type { Clock } from './clock.js';

/** How long one change waits for all of its exits and cleanups together. */
export const EXIT_WAIT_MS = 5000;

export interface WaitBudget {
  /** Milliseconds. */
  waitLeft: number;
}

/**
 * Resolves with what `work` does, or with undefined once the budget is spent, and takes the wait from that.
 * `onLate` is called only by the wait that spends it.
 */
export function waitWithin(
  budget: WaitBudget,
  clock: Clock,
  work: PromiseLike<unknown>,
  onError: (error: unknown) => void,
  onLate: () => void,
): Promise<unknown> {
  const start = clock.now();
  return new Promise((resolve) => {
    let timeout: number | undefined;
    const finish = (value?: unknown): void => {
      if (timeout !== undefined) {
        clock.clearTimeout(timeout);
        budget.waitLeft -= clock.now() - start;
      }
      timeout = undefined;
      resolve(value);
    };
    work.then(finish, (error: unknown) => finish(onError(error)));
    // With no time left, only what has finished already is heard.
    if (budget.waitLeft <= 0) return queueMicrotask(finish);
    timeout = clock.setTimeout(() => {
      budget.waitLeft = 0;
      finish(onLate());
    }, budget.waitLeft);
  });
}
