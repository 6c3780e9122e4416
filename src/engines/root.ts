import type { Stop } from '../flow/types.js';
import type { Visit } from '../flow/visit.js';

/** As much of a `<flow-root>` as an adapter uses. */
interface Root extends Element {
  readonly settings: { subscribe(name: string, listener: (value: unknown) => void): Stop };
  readonly controller: { subscribe(name: 'muted', listener: (muted: boolean) => void): Stop };
}

/** A flow that has no DOM has none. */
export function rootOf(visit: Visit): Root | undefined {
  return (visit as { element?: Element }).element?.closest<Root>('flow-root') ?? undefined;
}
