import type { Visit } from '../flow/visit.js';
import type { InputHost } from './host.js';
import type { Input } from './input.js';
import type { Audience } from './presses.js';

/** The standard mapping's buttons, by index. */
export const PAD_BUTTONS =
  'south east west north lb rb lt rt select start l3 r3 dpad-up dpad-down dpad-left dpad-right home'.split(
    ' ',
  );
/** The two ends of each axis, by index. */
export const PAD_AXES = ['stick', 'stick2'].flatMap((stick): [string, string][] => [
  [`${stick}-left`, `${stick}-right`],
  [`${stick}-up`, `${stick}-down`],
]);

/** A stick counts once past `ENGAGE`, and until back inside `DEAD_ZONE`, so that it cannot chatter. */
const DEAD_ZONE = 0.3;
const ENGAGE = 0.4;
const REPEAT_AFTER_MS = 400;
const REPEAT_EVERY_MS = 110;

/** One connected pad, turned into presses. */
class Pad {
  readonly device: string;
  readonly #input: Input;
  /** The controls that are down, and when each repeats next. */
  readonly #held = new Map<string, { repeatAt: number; press: { value: number } | undefined }>();
  /** An axis of an unknown layout may be a trigger or a hat, so it counts only once it has been seen centred. */
  readonly #centred: boolean[] = [];
  #audience: Audience = 'nobody';
  #now = 0;

  constructor(input: Input, device: string) {
    this.#input = input;
    this.device = device;
  }

  /** What is down when a pad is first seen, or while it drives another root, began on no screen of ours. */
  read({ buttons, axes, mapping }: Gamepad, now: number, heard: boolean): void {
    this.#now = now;
    this.#audience = heard ? 'all' : 'nobody';
    for (let i = 0; i < PAD_BUTTONS.length; i++) {
      const button = buttons[i];
      this.#set(PAD_BUTTONS[i] as string, button?.pressed ? button.value || 1 : 0, true);
    }
    const standard = mapping === 'standard';
    for (let i = 0; i < (standard ? 4 : 2); i++) {
      const value = axes[i] ?? 0;
      this.#centred[i] ||= standard || Math.abs(value) < DEAD_ZONE;
      const tilt = this.#centred[i] && Math.abs(value) < 1.01 ? value : 0;
      const leads =
        Math.abs(value) > Math.abs(axes[i ^ 1] ?? 0) ||
        (i % 2 === 1 && Math.abs(value) === Math.abs(axes[i ^ 1] ?? 0));
      const ends = PAD_AXES[i] as [string, string];
      this.#tilt(ends[0], -tilt, leads);
      this.#tilt(ends[1], tilt, leads);
    }
  }

  unplug(): void {
    for (const control of this.#held.keys()) this.#input.presses.release(this.device, control);
  }

  #tilt(control: string, tilt: number, leads: boolean): void {
    const engaged = tilt > (this.#held.has(control) ? DEAD_ZONE : ENGAGE);
    this.#set(control, engaged ? Math.min((tilt - DEAD_ZONE) / (1 - DEAD_ZONE), 1) : 0, leads);
  }

  /** Menus hear only the leading axis of a stick, so that a slanted push is one step. */
  #set(control: string, value: number, leads: boolean): void {
    const input = this.#input;
    const held = this.#held.get(control);
    if (!value) {
      if (this.#held.delete(control)) input.presses.release(this.device, control);
    } else if (!held) {
      const audience = this.#audience === 'all' && !leads ? 'game' : this.#audience;
      input.presses.press(this.device, control, input.bindings.actionsOf('pad', control), audience, value);
      this.#held.set(control, {
        repeatAt: this.#now + REPEAT_AFTER_MS,
        press: input.presses.find(this.device, control),
      });
    } else {
      if (held.press) held.press.value = value;
      if (this.#now < held.repeatAt || !leads) return;
      held.repeatAt = this.#now + REPEAT_EVERY_MS;
      input.presses.repeat(this.device, control);
    }
  }
}

/** Polls pads at the start of each frame, and only while one is connected. */
export function listenToPads(input: Input, host: InputHost, lifetime: Visit): void {
  const { loop, clock } = lifetime.machine;
  const slots: (Pad | undefined)[] = [];

  const plug = (slot: number, id: string): Pad => {
    const pad = (slots[slot] = new Pad(input, `pad${slot}`));
    if (!input.pads.size) loop.poll(poll);
    input.pads.set(pad.device, id);
    host.update();
    return pad;
  };

  const unplug = (slot: number, pad: Pad): void => {
    slots[slot] = undefined;
    pad.unplug();
    input.pads.delete(pad.device);
    if (!input.pads.size) loop.poll(undefined);
    if (input.presses.used.delete(pad.device)) host.interrupt();
    host.update();
  };

  const poll = (): void => {
    const gamepads = connectedPads();
    for (let slot = 0; slot < gamepads.length || slot < slots.length; slot++) {
      const gamepad = gamepads[slot];
      const pad = slots[slot];
      if (gamepad?.connected)
        (pad ?? plug(slot, gamepad.id)).read(gamepad, clock.now(), !!pad && host.hasPads);
      else if (pad) unplug(slot, pad);
    }
  };

  lifetime.on(window, 'gamepadconnected', poll);
  lifetime.on(window, 'gamepaddisconnected', poll);
  lifetime.defer(() => loop.poll(undefined));
  poll();
}

/** `getGamepads` is missing on insecure pages, and throws in a frame that is not allowed pads. */
function connectedPads(): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}
