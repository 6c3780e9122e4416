import { deviceKind } from '../flow/devices.js';
import type { Stop } from '../flow/types.js';
import type { Visit } from '../flow/visit.js';
import { createDevice, type AddedDevice } from './added-device.js';
import type { Bindings } from './bindings.js';
import type { ControlEvent, InputHost } from './host.js';
import { Keyboard } from './keyboard.js';
import { PointerInput } from './pointer.js';
import { Presses } from './presses.js';
import { VisitInput } from './visit-input.js';

/** A root's devices and bindings. */
export class Input {
  readonly bindings: Bindings;
  /** The connected pads: device name to `Gamepad.id`. */
  readonly pads = new Map<string, string>();
  /** The devices that players have taken seats with. Losing such a pad pauses, and a spare one that is pressed takes its name. */
  readonly seated = new Set<string>();
  /** @internal */
  readonly presses: Presses;
  /** @internal */
  readonly keyboard: Keyboard;
  /** @internal */
  readonly pointer: PointerInput;
  /** Each name that has been added, and whether its device is still there. */
  readonly #added = new Map<string, boolean>();

  /** @internal */
  constructor(host: InputHost, bindings: Bindings, lifetime: Visit) {
    this.bindings = bindings;
    this.presses = new Presses(host, lifetime);
    this.keyboard = new Keyboard(this.presses, bindings, host, lifetime);
    this.pointer = new PointerInput(this.presses, host);
    lifetime.defer(bindings.stop);
    this.attach(lifetime);
  }

  /** The device that the player used last: `keyboard` (with its mouse), `keyboard2`, `touch`, `pad0`, `pad1`… or an added one. */
  get device(): string {
    return this.presses.device;
  }

  /** Whether a device is a pad that is not connected. */
  isUnplugged(device: string): boolean {
    return deviceKind(device) === 'pad' && !this.pads.has(device);
  }

  /** Adds a device. On-screen controls take the name `touch`; anything else needs a name of its own. */
  addDevice(name: string): AddedDevice {
    if (this.#added.get(name)) throw new Error(`There is already a device "${name}". Remove that one first.`);
    const device = createDevice(name, this.presses, this.bindings, () => {
      // The touch screen is there with or without controls on it.
      if (name === 'touch') return;
      this.#added.set(name, false);
      if (this.device === name) this.presses.use('keyboard');
    });
    this.#added.set(name, name !== 'touch');
    return device;
  }

  /** Gives each new press to the listener, and to no game or menu, until the result is called. */
  capture(listener: (press: Pick<ControlEvent, 'device' | 'control'>) => void): Stop {
    const { presses } = this;
    presses.capture = listener;
    return () => {
      if (presses.capture === listener) presses.capture = undefined;
    };
  }

  /**
   * Hears a key, pointer or mouse event from a frame in the root, as it would one in the page. Call it from a
   * capturing listener on the frame's window. What the shell uses goes no further.
   */
  hear(event: KeyboardEvent | MouseEvent): void {
    if ('key' in event) this.keyboard.hear(event);
    else if (event.type !== 'contextmenu') this.pointer.hear(event);
    else this.keyboard.releaseUnlessCancelled(event);
  }

  /** @internal Gives a visit its `input`. */
  attach(visit: Visit): void {
    visit.input = new VisitInput(this.presses.track(visit), this.bindings, this.#added);
  }
}
