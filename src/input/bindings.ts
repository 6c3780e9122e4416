import { suggest } from '../flow/suggest.js';
import type { Stop } from '../flow/types.js';
import type { Settings } from '../storage/settings.js';
import {
  BUILT_IN,
  clash,
  kindsBeside,
  MENU_ACTIONS,
  onlyInMenus,
  type Binding,
  type BindingKind,
  type Bound,
} from './binding.js';
import { resolveControls, resolveDefaults } from './resolve-bindings.js';

/** The setting that holds a player's own controls for an action. */
function settingFor({ action, kind }: Bound): string {
  return `flow.${kind}.${action}`;
}

/** Which keys and pad controls make which actions: the game's defaults, under the player's choices. */
export class Bindings {
  /** @internal Stops following the settings. */
  readonly stop: Stop;
  /** Every declaration in force. */
  readonly #declared = new Set<[string, Partial<Binding>]>();
  readonly #settings: Settings;
  readonly #listeners = new Set<() => void>();
  // Both are worked out when they are next needed.
  #defaults: Map<string, Binding> | undefined;
  #controls: Map<string, readonly string[]> | undefined;

  /** @internal */
  constructor(settings: Settings) {
    this.#settings = settings;
    this.stop = settings.watch((name) => name.startsWith('flow.') && this.#onChange());
  }

  get actions(): string[] {
    return [...this.#all.keys()];
  }

  /** Adds an action, or replaces the given parts of an existing one. The result undoes it. */
  declare(action: string, parts: Partial<Binding>): Stop {
    const declaration: [string, Partial<Binding>] = [action, parts];
    this.#declared.add(declaration);
    this.#onChange();
    return () => {
      if (this.#declared.delete(declaration)) this.#onChange();
    };
  }

  /** The action as the game declared it. Throws if there is none by that name. */
  readonly defaults = (action: string): Binding => {
    const binding = this.#all.get(action);
    if (binding) return binding;
    throw new Error(
      `There is no action "${action}". ${suggest(action, this.actions)} Declare new ones with <flow-action>.`,
    );
  };

  /** The controls that make the action now. */
  controls(action: string, kind: BindingKind): readonly string[] {
    this.#controls ??= this.#resolve();
    return this.#controls.get(settingFor({ action, kind })) ?? this.defaults(action)[kind];
  }

  /** Stores the player's own controls for an action. Undefined goes back to the game's. */
  rebind(action: string, kind: BindingKind, controls: readonly string[] | undefined): void {
    this.#settings.set(settingFor({ action, kind }), controls);
  }

  /** Calls back when an action or its controls may have changed. */
  subscribe(listener: () => void): Stop {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  actionsOf(kind: BindingKind, control: string): string[] {
    return this.actions.filter((action) => this.controls(action, kind).includes(control));
  }

  /** What a control does on a play screen, or else in a menu, where the default controls are always what they were. */
  actionsOn(playing: boolean, kind: BindingKind, control: string): string[] {
    const actions = this.actionsOf(kind, control);
    if (playing) {
      // `back` can leave a play screen, and must not on a control that the player has given to something else there.
      const chosen = actions.some(
        (action) => action !== 'back' && action !== 'pause' && !this.defaults(action)[kind].includes(control),
      );
      return actions.filter((action) => !this.defaults(action).menu && !(chosen && action === 'back'));
    }
    const fixed = this.menuActionOf(kind, control);
    const stays = (action: string): boolean =>
      !MENU_ACTIONS.includes(action) && (action !== 'pause' || fixed === 'back');
    return fixed ? [fixed, ...actions.filter(stays)] : actions;
  }

  /** What a control does in menus whatever the player rebinds, if it is one of their defaults. The game may have swapped two. */
  menuActionOf(kind: BindingKind, control: string): string | undefined {
    const builtIn = MENU_ACTIONS.find((action) => {
      const { keys, pad } = BUILT_IN.get(action) as Binding;
      return kind === 'pad' ? pad.includes(control) : keys[0] === control;
    });
    return (
      builtIn && (MENU_ACTIONS.find((action) => this.defaults(action)[kind].includes(control)) ?? builtIn)
    );
  }

  /** Whether an action is heard in menus and not in play. */
  onlyInMenus(action: string): boolean {
    return onlyInMenus(this.defaults, action);
  }

  /** Every action, on each kind that is on the same device as this one. */
  allBeside(kind: BindingKind): Bound[] {
    return kindsBeside(kind).flatMap((each) => this.actions.map((action) => ({ action, kind: each })));
  }

  /** Whether one control for both would be one press doing two things. */
  clash(a: Bound, b: Bound): boolean {
    return clash(this.defaults, a, b);
  }

  /** Whether a game hears this key only through an action: one sends it, or it makes one that sends. */
  replaces(code: string): boolean {
    const makes = (action: string): boolean =>
      kindsBeside('keys').some((kind) => this.controls(action, kind).includes(code));
    return [...this.#all].some(([action, { sends }]) => sends && (sends === code || makes(action)));
  }

  get #all(): Map<string, Binding> {
    return (this.#defaults ??= resolveDefaults([...this.#declared]));
  }

  #resolve(): Map<string, readonly string[]> {
    const chosen = (bound: Bound): string[] | undefined => {
      const stored = this.#settings.get(settingFor(bound));
      const valid =
        Array.isArray(stored) && stored.length && stored.every((name) => typeof name === 'string');
      return valid ? stored : undefined;
    };
    const resolved = (['keys', 'pad'] as const).flatMap((device) =>
      resolveControls(this.allBeside(device), this.defaults, chosen),
    );
    return new Map(resolved.map((entry) => [settingFor(entry), entry.controls]));
  }

  #onChange(): void {
    this.#defaults = this.#controls = undefined;
    for (const listener of this.#listeners) listener();
  }
}
