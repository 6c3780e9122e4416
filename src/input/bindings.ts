import { suggest } from '../flow/suggest.js';
import type { Stop } from '../flow/types.js';
import type { Settings } from '../storage/settings.js';

export type BindingKind = 'keys' | 'pad';

export interface Binding {
  readonly label: string;
  /** `KeyboardEvent.code` values: places on the keyboard, whatever its layout. */
  readonly keys: readonly string[];
  readonly pad: readonly string[];
  /** The key that the action types into the game, by its `code`. */
  readonly sends?: string | undefined;
}

export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof DIRECTIONS)[number];

const BUILT_IN: [string, Binding][] = [
  ['up', { label: 'Up', keys: ['ArrowUp', 'KeyW'], pad: ['dpad-up', 'stick-up'] }],
  ['down', { label: 'Down', keys: ['ArrowDown', 'KeyS'], pad: ['dpad-down', 'stick-down'] }],
  ['left', { label: 'Left', keys: ['ArrowLeft', 'KeyA'], pad: ['dpad-left', 'stick-left'] }],
  ['right', { label: 'Right', keys: ['ArrowRight', 'KeyD'], pad: ['dpad-right', 'stick-right'] }],
  ['confirm', { label: 'Confirm', keys: ['Enter', 'Space', 'NumpadEnter'], pad: ['south'] }],
  ['back', { label: 'Back', keys: ['Escape'], pad: ['east'] }],
  ['pause', { label: 'Pause', keys: ['Escape'], pad: ['start'] }],
];

export const BUILT_IN_ACTIONS: readonly string[] = BUILT_IN.map(([action]) => action);

/** The setting that holds a player's own controls for an action. */
function settingFor(action: string, kind: BindingKind): string {
  return `flow.${kind}.${action}`;
}

/** Which keys and pad controls make which actions: the game's defaults, under the player's choices. */
export class Bindings {
  /** Every declaration in force. A later one replaces the parts that it gives. */
  readonly #declared = new Set<[string, Partial<Binding>]>();
  #defaults = new Map(BUILT_IN);
  readonly #settings: Settings;
  readonly #listeners = new Set<() => void>();

  /** @internal */
  constructor(settings: Settings) {
    this.#settings = settings;
  }

  get actions(): string[] {
    return [...this.#defaults.keys()];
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
  defaults(action: string): Binding {
    const binding = this.#defaults.get(action);
    if (binding) return binding;
    throw new Error(
      `There is no action "${action}". ${suggest(action, this.actions)} Declare new ones with <flow-action>.`,
    );
  }

  /** The controls that make the action now. */
  controls(action: string, kind: BindingKind): readonly string[] {
    const chosen = this.#settings.get(settingFor(action, kind));
    const valid = Array.isArray(chosen) && chosen.length && chosen.every((name) => typeof name === 'string');
    return valid ? chosen : this.defaults(action)[kind];
  }

  /** Stores the player's own controls for an action. Undefined goes back to the game's. */
  rebind(action: string, kind: BindingKind, controls: readonly string[] | undefined): void {
    this.#settings.set(settingFor(action, kind), controls);
  }

  /** Calls back when an action or its controls may have changed. */
  subscribe(listener: () => void): Stop {
    const stop = this.#settings.watch((name) => name.startsWith('flow.') && listener());
    this.#listeners.add(listener);
    return () => {
      stop();
      this.#listeners.delete(listener);
    };
  }

  actionsOf(kind: BindingKind, control: string): string[] {
    return this.actions.filter((action) => this.controls(action, kind).includes(control));
  }

  /** Whether a game hears this key only through an action: one sends it, or it makes one that sends. */
  replaces(code: string): boolean {
    return [...this.#defaults].some(
      ([action, { sends }]) => sends && (sends === code || this.controls(action, 'keys').includes(code)),
    );
  }

  #onChange(): void {
    const defaults = (this.#defaults = new Map(BUILT_IN));
    const sent = [...this.#declared].map(([, { sends }]) => sends);
    for (const [action, parts] of this.#declared) {
      const { label = action, keys = [], pad = [], sends } = defaults.get(action) ?? {};
      // An action's own key makes it, and a key that another action sends is that one's.
      const inherited = parts.sends ? [parts.sends, ...keys.filter((key) => !sent.includes(key))] : keys;
      defaults.set(action, {
        label: parts.label ?? label,
        keys: parts.keys ?? inherited,
        pad: parts.pad ?? pad,
        sends: parts.sends ?? sends,
      });
    }
    for (const listener of this.#listeners) listener();
  }
}
