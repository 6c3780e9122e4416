import { toJson } from './json.js';
import { Store } from './store.js';

declare global {
  /** Augment this with `name: Value` for each setting, to type `root.settings`. */
  interface FlowSettingValues {}
}

type Values = FlowSettingValues & Record<string, unknown>;
type Name = Extract<keyof Values, string>;

/** What an options screen says of a setting. */
export interface SettingControl {
  /** What it shows when neither the player nor the game has chosen. */
  readonly default: unknown;
  /** A value as the control would hold it, or undefined if it cannot. */
  allowed(value: unknown): unknown;
}

/** A player's choices. `get` gives the player's value, or else the default. */
export class Settings extends Store<Values> {
  readonly #defaults = new Map<string, unknown>();
  readonly #controls = new Map<string, Map<unknown, SettingControl>>();

  /** Stores a copy of a JSON value, and throws for any other. Undefined goes back to the default. */
  set<N extends Name>(name: N, value: Values[N] | undefined): void {
    void this.write(String(name), toJson(value, name));
  }

  /** Sets what `get` gives while the player has chosen nothing. It wins over the markup's, and is never stored. */
  setDefault<N extends Name>(name: N, value: Values[N]): void {
    this.#defaults.set(name, value);
    this.refresh(name);
  }

  /**
   * Makes `get` give only what one of the setting's controls can show. A stored value that none can stays stored.
   * A control replaces the last from the same `source`.
   */
  setControl(name: string, control: SettingControl, source?: unknown): void {
    this.#controls.set(name, (this.#controls.get(name) ?? new Map()).set(source, control));
    this.refresh(name);
  }

  /** @internal The names that have a control or a default. */
  get declared(): string[] {
    return [...new Set([...this.#controls.keys(), ...this.#defaults.keys()])];
  }

  /** @internal Settings are commonly read before the root starts, and then followed. */
  protected get misleads(): boolean {
    return !!this.record?.failing;
  }

  /** @internal */
  protected decode(name: string, json: string | undefined): unknown {
    const controls = [...(this.#controls.get(name)?.values() ?? [])].reverse();
    for (const value of [json && (JSON.parse(json) as unknown), this.#defaults.get(name)]) {
      if (value === undefined) continue;
      const held = controls.map((control) => control.allowed(value)).filter((each) => each !== undefined);
      if (!controls.length || held.includes(value)) return value;
      if (held.length) return held[0];
    }
    return controls[0]?.default;
  }
}
