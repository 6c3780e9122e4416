import { FlowError } from './errors.js';

/** How many changes may follow one another without a break. */
export const RUNAWAY_LIMIT = 1000;

/** The error for an endless chain of changes. `trail` holds the latest names, oldest first. */
export function runaway(trail: readonly string[]): FlowError {
  const cycle = trail.slice(Math.max(trail.lastIndexOf(trail.at(-1) ?? '', -2), 0));
  return new FlowError(
    'runaway',
    `More than ${RUNAWAY_LIMIT} changes ran without a break: ${cycle.slice(-20).join(' → ')}. ` +
      'Make one of them wait for input or for time to pass.',
  );
}
