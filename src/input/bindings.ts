import { suggest } from '../flow/suggest.js';
import type { Stop } from '../flow/types.js';
import type { Settings } from '../storage/settings.js';

export type BindingKind = 'keys' | 'pad';

export interface Binding {
  readonly label: string;
  /** `KeyboardEvent.code` values: places on the keyboard, whatever its layout. */
  readonly keys: readonly string[];
  readonly pad: readonly string[];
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
  /** Per action, every declaration in force. The last one counts. */
  readonly #declared = new Map(BUILT_IN.map(([action, binding]) => [action, [binding]]));
  readonly #settings: Settings;
  readonly #listeners = new Set<() => void>();

  /** @internal */
  constructor(settings: Settings) {
    this.#settings = settings;
  }

  get actions(): string[] {
    return [...this.#declared.keys()];
  }

  /** Adds an action, or replaces the given parts of an existing one. The result undoes it. */
  declare(action: string, parts: Partial<Binding>): Stop {
    const earlier = this.#declared.get(action) ?? [];
    const { label = action, keys = [], pad = [] } = earlier.at(-1) ?? {};
    const binding = { label: parts.label ?? label, keys: parts.keys ?? keys, pad: parts.pad ?? pad };
    this.#declared.set(action, [...earlier, binding]);
    this.#onChange();
    return () => {
      const rest = this.#declared.get(action)?.filter((other) => other !== binding) ?? [];
      if (rest.length) this.#declared.set(action, rest);
      else this.#declared.delete(action);
      this.#onChange();
    };
  }

  /** The action as the game declared it. Throws if there is none by that name. */
  defaults(action: string): Binding {
    const all = this.#declared.get(action);
    if (all) return all[all.length - 1] as Binding;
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

  #onChange(): void {
    for (const listener of this.#listeners) listener();
  }
}
