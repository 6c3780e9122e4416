// What an action's controls are, and when two actions cannot have the same one.

/** `keys2` are a second player's, on the same keyboard. */
export type BindingKind = 'keys' | 'keys2' | 'pad';

export interface Binding {
  readonly label: string;
  /** `KeyboardEvent.code` values: places on the keyboard, whatever its layout. */
  readonly keys: readonly string[];
  readonly keys2: readonly string[];
  readonly pad: readonly string[];
  /** The key that the action types into the game, by its `code`. */
  readonly sends?: string | undefined;
  /** Whether it is only for menus. */
  readonly menu?: boolean | undefined;
}

/** One action on one kind of device. */
export interface Bound {
  readonly action: string;
  readonly kind: BindingKind;
}

export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** The first key and the pad controls of each but `pause` always work in menus. */
export const BUILT_IN: ReadonlyMap<string, Binding> = new Map([
  ['up', { label: 'Up', keys: ['ArrowUp', 'KeyW'], keys2: [], pad: ['dpad-up', 'stick-up'] }],
  ['down', { label: 'Down', keys: ['ArrowDown', 'KeyS'], keys2: [], pad: ['dpad-down', 'stick-down'] }],
  ['left', { label: 'Left', keys: ['ArrowLeft', 'KeyA'], keys2: [], pad: ['dpad-left', 'stick-left'] }],
  ['right', { label: 'Right', keys: ['ArrowRight', 'KeyD'], keys2: [], pad: ['dpad-right', 'stick-right'] }],
  ['confirm', { label: 'Confirm', keys: ['Enter', 'Space', 'NumpadEnter'], keys2: [], pad: ['south'] }],
  ['back', { label: 'Back', keys: ['Escape'], keys2: [], pad: ['east'] }],
  ['pause', { label: 'Pause', keys: ['Escape'], keys2: [], pad: ['start'] }],
]);

export const BUILT_IN_ACTIONS: readonly string[] = /* @__PURE__ */ [...BUILT_IN.keys()];
export const MENU_ACTIONS: readonly string[] = [...DIRECTIONS, 'confirm', 'back'];

/** The kinds that are on the same device as this one, itself included. */
export function kindsBeside(kind: BindingKind): BindingKind[] {
  return kind === 'pad' ? ['pad'] : ['keys', 'keys2'];
}

/** Whether an action is heard in menus and not in play. */
export function onlyInMenus(defaults: (action: string) => Binding, action: string): boolean {
  return action === 'confirm' || action === 'back' || !!defaults(action).menu;
}

/** Whether one control for both would be one press doing two things. What the game itself has given both is its design. */
export function clash(defaults: (action: string) => Binding, a: Bound, b: Bound): boolean {
  if (a.action === b.action && a.kind === b.kind) return false;
  const inMenus = (it: Bound): boolean =>
    onlyInMenus(defaults, it.action) || MENU_ACTIONS.includes(it.action);
  // `back` and `pause` both close a pause menu, but `confirm` there must not.
  const apart = (x: Bound, y: Bound): boolean =>
    onlyInMenus(defaults, x.action) && !inMenus(y) && (y.action !== 'pause' || x.action === 'back');
  if (apart(a, b) || apart(b, a)) return a.kind !== b.kind;
  return !defaults(a.action)[a.kind].some((control) => defaults(b.action)[b.kind].includes(control));
}
