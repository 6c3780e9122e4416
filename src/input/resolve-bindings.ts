import { BUILT_IN, clash, type Binding, type Bound } from './binding.js';

/** An action's controls on one kind of device. */
export interface Resolved extends Bound {
  controls: readonly string[];
}

/** The built-in actions under the game's declarations, of which a later one replaces the parts that it gives. */
export function resolveDefaults(
  declared: readonly (readonly [string, Partial<Binding>])[],
): Map<string, Binding> {
  const defaults = new Map(BUILT_IN);
  const second = declared.flatMap(([, { keys2 = [] }]) => keys2);
  const sent = declared.map(([, { sends }]) => sends);
  for (const [action, binding] of defaults)
    defaults.set(action, { ...binding, keys: binding.keys.filter((key) => !second.includes(key)) });
  for (const [action, parts] of declared) {
    const { label = action, keys = [], keys2 = [], pad = [], sends, menu } = defaults.get(action) ?? {};
    // An action's own key makes it, and a key that another action sends is that one's.
    const inherited = parts.sends ? [parts.sends, ...keys.filter((key) => !sent.includes(key))] : keys;
    defaults.set(action, {
      label: parts.label ?? label,
      keys: parts.keys ?? inherited,
      keys2: parts.keys2 ?? keys2,
      pad: parts.pad ?? pad,
      sends: parts.sends ?? sends,
      menu: parts.menu ?? menu,
    });
  }
  return defaults;
}

/**
 * Lays the player's choices over the defaults of one device, so that no control makes two actions. They may have been
 * made when a stage's own action, or a later release's, was not there to be asked.
 */
export function resolveControls(
  all: readonly Bound[],
  defaults: (action: string) => Binding,
  chosen: (bound: Bound) => readonly string[] | undefined,
): Resolved[] {
  const defaultsOf = ({ action, kind }: Bound): readonly string[] => defaults(action)[kind];
  const entries = all.map((bound) => ({ ...bound, own: chosen(bound), controls: [] as string[] }));
  type Entry = (typeof entries)[number];
  const holders = new Map<string, Entry[]>();
  const rivals = (entry: Entry, control: string): Entry[] =>
    (holders.get(control) ?? []).filter(
      (other) => other.controls.includes(control) && clash(defaults, entry, other),
    );
  const take = (entry: Entry, control: string): boolean => {
    if (entry.controls.includes(control) || rivals(entry, control).length) return false;
    entry.controls.push(control);
    holders.set(control, [...(holders.get(control) ?? []), entry]);
    return true;
  };

  for (const entry of entries) for (const control of entry.own ?? []) take(entry, control);
  for (const entry of entries) if (!entry.own) for (const control of defaultsOf(entry)) take(entry, control);

  // One that is left with nothing gets what its rival gave up. Failing that it takes its default back, and the rival is next.
  const empty = entries.filter((entry) => !entry.controls.length);
  for (const entry of empty) {
    const wanted = defaultsOf(entry);
    const givenUp = wanted.flatMap((control) => rivals(entry, control)).flatMap(defaultsOf);
    const [first] = wanted;
    if (
      !first ||
      [...wanted, ...givenUp].some(
        (control) => (control !== 'Escape' || wanted.includes(control)) && take(entry, control),
      )
    )
      continue;
    for (const rival of rivals(entry, first)) {
      rival.controls = rival.controls.filter((control) => control !== first);
      if (!rival.controls.length) empty.push(rival);
    }
    take(entry, first);
  }
  return entries;
}
