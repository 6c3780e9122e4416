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
  const free = new Set(before.keys());
  for (const keyOf of KEYS) {
    const byKey = new Map<unknown, number[]>();
    for (const index of [...free].reverse()) {
      const key = keyOf(before[index]);
      if (key !== undefined && !byKey.get(key)?.push(index)) byKey.set(key, [index]);
    }
    for (let i = 0; byKey.size && i < after.length; i++)
      if (sources[i] === -1) free.delete((sources[i] = byKey.get(keyOf(after[i]))?.pop() ?? -1));
  }
  // A value that stands where an unclaimed one stood is that one, changed, unless an id says otherwise.
  const hasId = (value: unknown): boolean => isObject(value) && value['id'] !== undefined;
  let previous = -1;
  for (const [i, source] of sources.entries()) {
    if (source >= 0) previous = source;
    else if (!hasId(after[i]) && free.delete(previous + 1)) sources[i] = ++previous;
  }
  return sources;
}

/** The places in a longest run of sources that are in order already. */
export function inOrder(sources: readonly number[]): Set<number> {
  /** The place that ends the best run of each length. */
  const ends: number[] = [];
  const previous: (number | undefined)[] = [];
  for (const [place, source] of sources.entries()) {
    let [low, high] = [0, source < 0 ? 0 : ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sources[ends[middle] as number] as number) < source) low = middle + 1;
      else high = middle;
    }
    previous[place] = ends[low - 1];
    if (source >= 0) ends[low] = place;
  }
  const run = new Set<number>();
  for (let place = ends.at(-1); place !== undefined; place = previous[place]) run.add(place);
  return run;
}
