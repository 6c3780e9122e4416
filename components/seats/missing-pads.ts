import type { Shell } from '../../src/shell/element/index.js';
import type { Seat } from './seating.js';

const watched = new WeakSet<Shell>();

/** From now on, a stage that is entered with seats opens its pause menu if one of their pads has gone, as before a rematch. */
export function pauseForMissingPads(shell: Shell): void {
  if (watched.has(shell)) return;
  watched.add(shell);
  const isMissing = (seat: Partial<Seat> | undefined): boolean =>
    shell.input.isUnplugged(String(seat?.device));
  shell.flow.lifetime.on(shell.root, 'flow-enter', ({ detail: { visit } }) => {
    const { seats } = Object(visit.data) as { seats?: unknown };
    if (visit === shell.visits[0] && Array.isArray(seats) && seats.some(isMissing)) shell.pause();
  });
}
