import { deviceKind } from '../flow/devices.js';
import type { Visit } from '../flow/visit.js';
import { ActionState, POINTER, type Press } from './action-state.js';
import { BUILT_IN_ACTIONS } from './binding.js';
import type { InputHost, InputScreen } from './host.js';
import { Mashing } from './mashing.js';
import type { VisitInput } from './visit-input.js';

/** Who may hear a press. `axis` is the game, and only through that method. */
export type Audience = 'all' | 'game' | 'axis' | 'menus' | 'nobody';

interface Held {
  readonly press: Press;
  readonly audience: Audience;
  /** The screen on which it began, and to which it belongs. */
  screen: InputScreen | undefined;
}

/** The press gate. Every device reports here, and each press goes to the screen on which it began and to no other. */
export class Presses {
  /** The device that the player used last. */
  device = 'keyboard';
  /** Whether the player has used a mouse. */
  hasMouse = false;
  readonly mashing: Mashing;
  /** Devices that have been used since the stage was entered. */
  readonly used = new Set<string>();
  /** Whether the player has pressed anything yet. */
  hasInput = false;
  /** While set, takes every new press instead of the screen. */
  capture: ((press: Press) => void) | undefined;
  /** Called when a visit stops hearing input, before its systems are told. */
  onInputLost: (() => void) | undefined;

  readonly #host: InputHost;
  readonly #lifetime: Visit;
  readonly #held = new Map<string, Held>();
  #away = false;

  constructor(host: InputHost, lifetime: Visit) {
    this.#host = host;
    this.#lifetime = lifetime;
    this.mashing = new Mashing(host, lifetime);
  }

  /** Whether the player was called away, and has given no sign since. */
  get away(): boolean {
    return this.#away;
  }

  set away(away: boolean) {
    if (away === this.#away) return;
    this.#away = away;
    this.#host.update();
  }

  /** The views that hear what is on top now. */
  get listeners(): VisitInput[] {
    return this.#inputsOf(this.#host.top);
  }

  /** Starts keeping a visit's action state. Call before any other system is added, which must still be running. */
  track(visit: Visit): ActionState {
    const state = new ActionState(visit);
    const loseInput = (): void => {
      state.releaseHeld();
      this.onInputLost?.();
    };
    visit.add({ cover: loseInput, pause: loseInput });
    this.mashing.noteChange();
    if (visit.kind === 'stage') this.used.clear();
    this.used.add(this.device);
    return state;
  }

  noteInput(): void {
    if (this.hasInput) return;
    this.hasInput = true;
    this.#host.update();
  }

  use(device: string): void {
    this.used.add(device);
    this.away = false;
    if (device === this.device) return;
    this.device = device;
    this.#host.update();
  }

  find(device: string, control: string): Press | undefined {
    return this.#held.get(`${device} ${control}`)?.press;
  }

  /** True if the press was used up: by a system, by a menu, or by changing the screen. */
  press(device: string, control: string, actions: readonly string[], audience: Audience, value = 1): boolean {
    this.release(device, control);
    const host = this.#host;
    const { top } = host;
    const slight = audience === 'axis';
    const press: Press = { device, control, actions, value, slight };
    const held: Held = { press, audience, screen: undefined };
    this.#held.set(`${device} ${control}`, held);
    if (audience === 'nobody' || host.suspended) return false;
    this.noteInput();
    // A key that does nothing, such as one for the volume, must not take the touch controls away.
    if (actions.length || this.capture || deviceKind(device) !== 'keyboard') this.use(device);
    if (this.capture && control !== POINTER) {
      if (!slight) this.capture(press);
      return true;
    }
    const counts =
      control !== POINTER && !actions.some((action) => /^(pause|up|down|left|right)$/.test(action));
    const plays = actions.some((action) => !BUILT_IN_ACTIONS.includes(action));
    if (counts && !slight && this.mashing.continues(device, control, plays)) return actions.length > 0;
    held.screen = top;
    const forGame = audience !== 'menus' && !host.popupTakes(actions);
    return (
      (forGame && this.#inputsOf(top).some(({ state }) => state.down(press))) ||
      top !== host.top ||
      this.#tellMenus(held, true, false)
    );
  }

  /** True if a menu used the repeat. */
  repeat(device: string, control: string): boolean {
    const held = this.#held.get(`${device} ${control}`);
    return held !== undefined && this.#tellMenus(held, true, true);
  }

  release(device: string, control: string): void {
    const key = `${device} ${control}`;
    const held = this.#held.get(key);
    if (!held) return;
    this.#held.delete(key);
    this.#letGo(held);
  }

  /** Ends every press for its screen. The controls count as down until they really come up. */
  drop(): void {
    for (const held of this.#held.values()) {
      this.#letGo(held);
      held.screen = undefined;
    }
  }

  #letGo(held: Held): void {
    for (const { state } of this.#inputsOf(held.screen)) state.up(held.press);
    this.#tellMenus(held, false, false);
  }

  #inputsOf(screen: InputScreen | undefined): VisitInput[] {
    const { input } = this.#lifetime;
    return screen?.visit ? [screen.visit.input, input] : [input];
  }

  #tellMenus({ press, audience, screen }: Held, pressed: boolean, repeat: boolean): boolean {
    const { device, control, actions } = press;
    if (audience === 'game' || audience === 'axis' || !screen || screen !== this.#host.top) return false;
    return this.#host.offer({ device, control, actions, pressed, repeat });
  }
}
