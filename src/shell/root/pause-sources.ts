import type { Shell } from '../element/shell.js';

/** Runs each of `root.pauseSources` for as long as it is in that list. */
export function followPauseSources(shell: Shell): void {
  const { lifetime } = shell.flow;
  let running: AbortController | undefined;
  shell.subscribe('pauseSources', (sources) => {
    running?.abort();
    if (lifetime.over) return;
    const { signal } = (running = new AbortController());
    for (const source of [sources ?? []].flat())
      lifetime.attempt('pause source', () => source(shell, signal));
  });
  lifetime.defer(() => running?.abort());
}
