// Which of a list's old rows shows each of its new values, and which of those need not move.

const isObject = (value: unknown): value is Record<string, unknown> => Object(value) === value;

/** Ways to tell that two values are one item, surest first. A save that is set again is all new objects. */
const KEYS: readonly ((value: unknown) => unknown)[] = [
  (value) => value,
  (value) => (isObject(value) ? value['id'] : undefined),
  (value) =>
    isObject(value) && value['id'] === undefined
      ? Object.values(value)
          .filter((member) => !isObject(member))
          .map(String)
          .join('\0')
      : undefined,
];

/** For each new value, the index of the old one whose row it takes, or -1. */
export function matchRows(before: readonly unknown[], after: readonly unknown[]): number[] {
  const sources = after.map(() => -1);
  const taken = new Uint8Array(before.length);
  // Most changes leave nearly all in order, and those are found with no lookup.
  for (let [i, j] = [0, 0]; i < after.length && j < before.length;) {
    if (after[i] === before[j]) taken[(sources[i++] = j++)] = 1;
    else if (after[i] === before[j + 1]) j++;
    else if (after[++i] !== before[j]) j++;
  }
  for (const keyOf of KEYS) {
    const byKey = new Map<unknown, number[]>();
    for (let j = before.length - 1; j >= 0; j--) {
      const key = taken[j] ? undefined : keyOf(before[j]);
      if (key !== undefined && !byKey.get(key)?.push(j)) byKey.set(key, [j]);
    }
    for (let i = 0; byKey.size && i < after.length; i++) {
      const j = sources[i] === -1 ? byKey.get(keyOf(after[i]))?.pop() : undefined;
      if (j !== undefined) taken[(sources[i] = j)] = 1;
    }
  }
  // A value that stands where an unclaimed one stood is that one, changed, unless an id says otherwise.
  const hasId = (value: unknown): boolean => isObject(value) && value['id'] !== undefined;
  for (let [i, next] = [0, 0]; i < after.length; i++) {
    if (sources[i] === -1 && taken[next] === 0 && !hasId(after[i])) taken[(sources[i] = next)] = 1;
    next = (sources[i] as number) + 1 || next;
  }
  return sources;
}

/** Marks the places in a longest run of sources that are in order already. */
export function inOrder(sources: readonly number[]): Uint8Array {
  /** The place that ends the best run of each length. */
  const ends: number[] = [];
  const previous = new Int32Array(sources.length);
  const sourceAt = (length: number): number => sources[ends[length] as number] as number;
  sources.forEach((source, place) => {
    if (source < 0) return;
    let high = ends.length;
    let low = high && sourceAt(high - 1) < source ? high : 0;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sourceAt(middle) < source) low = middle + 1;
      else high = middle;
    }
    previous[place] = low ? (ends[low - 1] as number) : -1;
    ends[low] = place;
  });
  const run = new Uint8Array(sources.length);
  for (let place = ends.at(-1) ?? -1; place >= 0; place = previous[place] as number) run[place] = 1;
  return run;
}
