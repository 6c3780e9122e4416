import type { Visit } from '../flow/visit.js';
import type { Bindings } from './bindings.js';
import { Hearing, POINTER, type Press } from './hearing.js';
import { VisitInput } from './visit-input.js';

/** A control going down, repeating or coming up, as menus hear it. */
export interface ControlEvent {
  readonly device: string;
  /** A `KeyboardEvent.code`, a pad control's name, or for touch the action's. */
  readonly control: string;
  /** The actions that it is bound to. One key may be both `back` and `pause`. */
  readonly actions: readonly string[];
  readonly pressed: boolean;
  readonly repeat: boolean;
}

/** What input needs from the screens around it. */
export interface InputHost {
  /** Stands for what is on top: a visit's input, or the loading screen. */
  readonly screen: object | undefined;
  /** Offers an event to the menus. True if they used it. */
  hear(event: ControlEvent): boolean;
  /** The player took up another device. */
  deviceChanged(): void;
}

/** Who may hear a press. */
export type Audience = 'all' | 'game' | 'menus' | 'nobody';

/** Gives each press to the screen on which it began, and to no other. */
export class Input {
  readonly bindings: Bindings;
  /** The device that the player used last: `keyboard` (with its mouse), `touch`, `pad0`, `pad1`… */
  device = 'keyboard';
  /** The connected pads: device name to `Gamepad.id`. */
  readonly pads = new Map<string, string>();
  /** @internal Devices that have been used since the stage was entered. */
  readonly used = new Set<string>();
  /** @internal Whether the player was called away, and has given no sign since. */
  away = false;
  /** @internal While set, takes every new press instead of the screen. For rebinding. */
  capture: ((press: Press) => void) | undefined;

  /** @internal Called when a visit stops hearing input, before its systems are told. */
  onDeafened: (() => void) | undefined;

  readonly #host: InputHost;
  readonly #lifetime: VisitInput;
  readonly #presses = new Map<string, { press: Press; audience: Audience }>();

  /** @internal */
  constructor(host: InputHost, bindings: Bindings, lifetime: Visit) {
    this.#host = host;
    this.bindings = bindings;
    this.#lifetime = this.attach(lifetime);
  }

  /** @internal */
  get screen(): object | undefined {
    return this.#host.screen;
  }

  /** @internal Gives a visit its `input`. Call before any other system is added, which must still be running. */
  attach(visit: Visit): VisitInput {
    const hearing = new Hearing(visit);
    const deafen = (): void => {
      hearing.settleUp();
      this.onDeafened?.();
    };
    visit.add({ cover: deafen, pause: deafen });
    return (visit.input = new VisitInput(hearing, this.bindings));
  }

  /** @internal */
  use(device: string): void {
    this.used.add(device);
    this.away = false;
    if (device === this.device) return;
    this.device = device;
    this.#host.deviceChanged();
  }

  /** @internal */
  find(device: string, control: string): Press | undefined {
    return this.#presses.get(`${device} ${control}`)?.press;
  }

  /** @internal True if the press was used up: by a system, by a menu, or by changing the screen. */
  press(device: string, control: string, actions: readonly string[], audience: Audience, value = 1): boolean {
    this.release(device, control);
    const { capture, screen } = this;
    const heard = audience !== 'nobody' && !(capture && control !== POINTER);
    const press: Press = { device, control, actions, value, screen: heard ? screen : undefined };
    this.#presses.set(`${device} ${control}`, { press, audience });
    if (audience === 'nobody') return false;
    this.use(device);
    if (!heard) {
      capture?.(press);
      return true;
    }
    if (audience !== 'menus' && this.#inputs(press).some(({ hearing }) => hearing.down(press))) return true;
    return screen !== this.screen || this.#tellMenus(press, audience, true, false);
  }

  /** @internal True if a menu used the repeat. */
  repeat(device: string, control: string): boolean {
    const held = this.#presses.get(`${device} ${control}`);
    return held !== undefined && this.#tellMenus(held.press, held.audience, true, true);
  }

  /** @internal */
  release(device: string, control: string): void {
    const key = `${device} ${control}`;
    const held = this.#presses.get(key);
    if (!held) return;
    this.#presses.delete(key);
    this.#letGo(held.press, held.audience);
  }

  /** @internal Ends presses for their screens. The controls count as down until they really come up. */
  drop(device?: string): void {
    for (const { press, audience } of this.#presses.values()) {
      if (device !== undefined && press.device !== device) continue;
      this.#letGo(press, audience);
      press.screen = undefined;
    }
  }

  /** @internal The views that hear what is on top now. */
  get listeners(): VisitInput[] {
    return this.#inputs(this);
  }

  #letGo(press: Press, audience: Audience): void {
    for (const { hearing } of this.#inputs(press)) hearing.up(press);
    this.#tellMenus(press, audience, false, false);
  }

  #inputs({ screen }: { screen: object | undefined }): VisitInput[] {
    return screen instanceof VisitInput ? [screen, this.#lifetime] : [this.#lifetime];
  }

  #tellMenus(
    { device, control, actions, screen }: Press,
    audience: Audience,
    pressed: boolean,
    repeat: boolean,
  ): boolean {
    if (audience === 'game' || !screen || screen !== this.screen) return false;
    return this.#host.hear({ device, control, actions, pressed, repeat });
  }
}
