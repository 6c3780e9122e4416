import type { InputHost } from './host.js';
import type { Input } from './input.js';
import { layoutOf, PAD_AXES, type PadLayout } from './pad-layouts.js';
import type { Audience } from './presses.js';

/** A stick counts once past `ENGAGE`, and until back inside `DEAD_ZONE`, so that it cannot chatter. */
const DEAD_ZONE = 0.3;
const ENGAGE = 0.4;
const REPEAT_AFTER_MS = 400;
const REPEAT_EVERY_MS = 110;

interface Held {
  readonly since: number;
  readonly screen: object | undefined;
  readonly audience: Audience;
  readonly press: { value: number } | undefined;
  repeatAt: number;
}

/** One connected pad, turned into presses. */
export class Pad {
  device: string;
  readonly held = new Map<string, Held>();
  readonly #input: Input;
  readonly #host: InputHost;
  readonly #layout: PadLayout;
  readonly #hears: (pad: Pad, control: string) => boolean;
  /** An axis of an unknown layout may be a trigger, so it counts only once it has been seen centred. */
  readonly #centred: boolean[] = [];
  #fresh = true;
  #now = 0;

  /** `hears` says whether a new press counts. */
  constructor(
    input: Input,
    host: InputHost,
    device: string,
    gamepad: Gamepad,
    hears: (pad: Pad, control: string) => boolean,
  ) {
    this.#input = input;
    this.#host = host;
    this.device = device;
    this.#layout = layoutOf(gamepad);
    this.#hears = hears;
  }

  /** What is down at the next reading was pressed unseen, and counts for nobody. */
  ignoreHeld(): void {
    this.#fresh = true;
  }

  read(gamepad: Gamepad, now: number): void {
    const { buttons, sticks, fromAxes } = this.#layout;
    this.#now = now;
    for (let i = 0; i < buttons.length; i++) {
      const button = gamepad.buttons[i];
      this.#set(buttons[i] as string, button?.pressed ? button.value || 1 : 0, 'all');
    }
    for (const [control, read] of fromAxes) this.#set(control, read(gamepad.axes), 'all');
    for (let i = 0; i < sticks.length; i++) {
      const [x, y] = sticks[i] as readonly [number, number];
      this.#tilt(i, this.#axis(gamepad, x), this.#axis(gamepad, y));
    }
    this.#fresh = false;
  }

  unplug(): void {
    for (const control of this.held.keys()) this.#input.presses.release(this.device, control);
  }

  #axis({ axes, mapping }: Gamepad, index: number): number {
    const value = axes[index] ?? 0;
    this.#centred[index] ||= mapping === 'standard' || Math.abs(value) < DEAD_ZONE;
    return this.#centred[index] && Math.abs(value) < 1.01 ? value : 0;
  }

  /** The dead zone is round, so that the stick keeps its angle. */
  #tilt(stick: number, x: number, y: number): void {
    const length = Math.hypot(x, y);
    const scale = length > DEAD_ZONE ? (Math.min(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
    const across = PAD_AXES[2 * stick] as [string, string];
    const down = PAD_AXES[2 * stick + 1] as [string, string];
    const [holdsX, holdsY] = [this.#engages(across, x), this.#engages(down, y)];
    // Menus hear only the leading axis, so that a slanted push is one step.
    const leadsX = Math.abs(x) > Math.abs(y);
    this.#push(across, holdsX || holdsY ? x * scale : 0, !holdsX ? 'axis' : leadsX ? 'all' : 'game');
    this.#push(down, holdsX || holdsY ? y * scale : 0, !holdsY ? 'axis' : leadsX ? 'game' : 'all');
  }

  #engages(ends: [string, string], tilt: number): boolean {
    const audience = this.held.get(ends[tilt > 0 ? 1 : 0])?.audience ?? 'axis';
    return Math.abs(tilt) > (audience === 'axis' ? ENGAGE : DEAD_ZONE);
  }

  #push(ends: [string, string], value: number, audience: Audience): void {
    this.#set(ends[0], Math.max(-value, 0), audience);
    this.#set(ends[1], Math.max(value, 0), audience);
  }

  #set(control: string, value: number, audience: Audience): void {
    const { presses, bindings } = this.#input;
    const held = this.held.get(control);
    if (!value) {
      if (this.held.delete(control)) presses.release(this.device, control);
    } else if (!held || (held.audience === 'axis') !== (audience === 'axis')) {
      const { top: screen, playing } = this.#host;
      // What is down when a pad is first seen began on no screen of ours.
      const heard = !this.#fresh && this.#hears(this, control);
      presses.press(
        this.device,
        control,
        bindings.actionsOn(playing, 'pad', control),
        heard ? audience : 'nobody',
        value,
      );
      const press = presses.find(this.device, control);
      this.held.set(control, {
        since: this.#now,
        screen,
        audience,
        press,
        repeatAt: this.#now + REPEAT_AFTER_MS,
      });
    } else {
      if (held.press) held.press.value = value;
      if (this.#now < held.repeatAt || audience !== 'all') return;
      held.repeatAt = this.#now + REPEAT_EVERY_MS;
      presses.repeat(this.device, control);
    }
  }
}
