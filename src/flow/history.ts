export interface HistoryEntry<Name, Data> {
  readonly name: Name;
  readonly data: Data;
}

/**
 * Updates a backtracking history for a move, for stages and actors' states alike.
 * No name is ever recorded twice, so the history cannot outgrow the number of names.
 */
export function recordMove<Name, Data>(
  history: HistoryEntry<Name, Data>[],
  from: HistoryEntry<Name, Data>,
  to: Name,
  backtracks: boolean | undefined,
): void {
  if (from.name === to) return;
  let kept = 0;
  while (kept < history.length && history[kept]?.name !== to) kept++;
  if (kept < history.length) history.length = kept;
  else if (backtracks) history.push({ name: from.name, data: from.data });
  else if (kept) history.length = 0;
}
