import {
  BUILT_IN_ACTIONS,
  DIRECTIONS,
  type BindingKind,
  type Bindings,
} from '../../src/shell/element/index.js';

/** A player's wish: this control, in this place of this action's list. */
export interface Rebinding {
  readonly action: string;
  readonly kind: BindingKind;
  readonly slot: number;
  readonly control: string;
}

/** The new controls of each action that changes; or the action that cannot spare the control. */
export type Plan = { readonly changes: Map<string, string[]> } | { readonly neededBy: string };

const MENUS_ONLY = ['confirm', 'back'];

/**
 * Works out a rebinding. An action that had the control gets the one it replaces, if it is on `shown` and can use it.
 * No action is left with nothing, and no two that are heard together are given the same, so menus always work.
 */
export function planRebinding(bindings: Bindings, wish: Rebinding, shown: readonly string[]): Plan {
  const { action, kind, slot, control } = wish;
  const changes = new Map<string, string[]>();
  const current = (name: string): readonly string[] => changes.get(name) ?? bindings.controls(name, kind);
  const holders = (name: string, wanted: string): string[] =>
    bindings.actions.filter((other) => current(other).includes(wanted) && clash(bindings, kind, name, other));

  const freed = current(action)[slot];
  const own = current(action).map((held) => (held === control ? freed : held));
  own[slot] = control;
  changes.set(
    action,
    own.filter((held) => held !== undefined),
  );

  for (const other of holders(action, control)) {
    const swaps =
      freed && shown.includes(other) && !current(other).includes(freed) && !holders(other, freed).length;
    const left = current(other).flatMap((held) => (held !== control ? held : swaps ? freed : []));
    // Many keyboards have no number pad, so that alone is not enough for the menus.
    const enough = BUILT_IN_ACTIONS.includes(other)
      ? left.some((held) => !held.startsWith('Numpad'))
      : left.length;
    if (!enough) return { neededBy: other };
    changes.set(other, left);
  }
  return { changes };
}

function clash(bindings: Bindings, kind: BindingKind, a: string, b: string): boolean {
  const apart = (x: string, y: string): boolean =>
    MENUS_ONLY.includes(x) && ![...DIRECTIONS, ...MENUS_ONLY, x === 'confirm' && 'pause'].includes(y);
  const sharedByDesign = bindings
    .defaults(a)
    [kind].some((control) => bindings.defaults(b)[kind].includes(control));
  return a !== b && !apart(a, b) && !apart(b, a) && !sharedByDesign;
}

/**
 * The actions to restore along with those shown: each that has taken a default control of theirs, which would then make
 * two actions, and each that has only given one up, which is free again.
 */
export function planRestore(bindings: Bindings, kind: BindingKind, shown: readonly string[]): string[] {
  const restored = new Set(shown);
  const now = (action: string): readonly string[] => bindings.controls(action, kind);
  const defaults = (action: string): readonly string[] => bindings.defaults(action)[kind];
  const clashes = (a: string, b: string, controls: readonly string[]): boolean =>
    clash(bindings, kind, a, b) && now(b).some((control) => controls.includes(control));
  for (const action of restored)
    for (const other of bindings.actions) if (clashes(action, other, defaults(action))) restored.add(other);
  const others = bindings.actions.filter((action) => !restored.has(action));
  const gaveUp = (action: string): boolean =>
    now(action).length < defaults(action).length &&
    now(action).every((control) => defaults(action).includes(control)) &&
    !others.some((other) => clashes(action, other, defaults(action)));
  return [...restored, ...others.filter(gaveUp)];
}
