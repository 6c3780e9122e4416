import type { Bindings, Bound } from '../../src/shell/element/index.js';

/** A player's wish: this control, in this place of this action's list. */
export interface Rebinding extends Bound {
  readonly slot: number;
  readonly control: string;
}

export interface Change extends Bound {
  readonly controls: readonly string[];
  /** What it gets for the control that it lost. */
  readonly gains?: string | undefined;
}

/** The action's new controls and then those of each other that changes; or the action that cannot spare the control. */
export type Plan = { readonly changes: readonly Change[] } | { readonly neededBy: Bound };

const same = (a: Bound, b: Bound): boolean => a.action === b.action && a.kind === b.kind;

/**
 * Works out a rebinding. An action that had the control gets the one it replaces, if it is on `shown` and can use it.
 * No action is left with nothing, and no two that are heard together are given the same.
 */
export function planRebinding(bindings: Bindings, wish: Rebinding, shown: readonly string[]): Plan {
  const { action, kind, slot, control } = wish;
  const changes: Change[] = [];
  const current = (bound: Bound): readonly string[] =>
    changes.find((change) => same(change, bound))?.controls ?? bindings.controls(bound.action, bound.kind);
  const holders = (bound: Bound, wanted: string): Bound[] =>
    bindings
      .allBeside(kind)
      .filter((other) => current(other).includes(wanted) && bindings.clash(bound, other));
  /** An action that is heard only in menus can do nothing with a control that is another's there. */
  const overruledBy = ({ action: name }: Bound, wanted: string): string | undefined => {
    const fixed = bindings.menuActionOf(kind, wanted);
    return bindings.onlyInMenus(name) && fixed !== name ? fixed : undefined;
  };

  const overruler = overruledBy(wish, control);
  if (overruler) return { neededBy: { action: overruler, kind } };
  const freed = current(wish)[slot];
  const own = current(wish).map((held) => (held === control ? freed : held));
  own[slot] = control;
  changes.push({ action, kind, controls: own.filter((held) => held !== undefined) });

  for (const other of holders(wish, control)) {
    // Escape cancels a wait, so an action that was given it could never choose it again.
    const usable =
      freed && freed !== 'Escape' && !overruledBy(other, freed) && !current(other).includes(freed);
    const gains = usable && shown.includes(other.action) && !holders(other, freed).length ? freed : undefined;
    const controls = current(other).flatMap((held) => (held === control ? (gains ?? []) : held));
    // Many keyboards have no number pad, so that alone is not enough for `confirm`.
    if (!controls.some((held) => other.action !== 'confirm' || !held.startsWith('Numpad')))
      return { neededBy: other };
    changes.push({ ...other, controls, gains });
  }
  return { changes };
}

/**
 * What to restore along with the actions shown: each that has taken a default control of theirs, which would then make
 * two actions, and each that has only given one up, which is free again.
 */
export function planRestore(bindings: Bindings, device: 'keys' | 'pad', shown: readonly string[]): Bound[] {
  const all = bindings.allBeside(device);
  const restored = new Set(all.filter(({ action }) => shown.includes(action)));
  const now = ({ action, kind }: Bound): readonly string[] => bindings.controls(action, kind);
  const defaults = ({ action, kind }: Bound): readonly string[] => bindings.defaults(action)[kind];
  const hasDefaultOf = (a: Bound, b: Bound): boolean =>
    now(b).some((control) => defaults(a).includes(control)) && bindings.clash(a, b);
  for (const bound of restored) for (const other of all) if (hasDefaultOf(bound, other)) restored.add(other);
  const others = all.filter((bound) => !restored.has(bound));
  const gaveUp = (bound: Bound): boolean =>
    now(bound).length < defaults(bound).length &&
    now(bound).every((control) => defaults(bound).includes(control)) &&
    !others.some((other) => hasDefaultOf(bound, other));
  return [...restored, ...others.filter(gaveUp)];
}
