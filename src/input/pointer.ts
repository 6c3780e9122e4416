import type { Visit } from '../flow/visit.js';
import { POINTER } from './action-state.js';
import { inFrame, inScroller, matches, onControl, swallow } from './controls.js';
import type { InputHost } from './host.js';
import type { Presses } from './presses.js';

type Movement = Pick<PointerEvent, 'clientX' | 'clientY' | 'movementX' | 'movementY'>;

const CAPTURE = { capture: true };
/** A second press this soon and this near is half of a double click. The event's own `detail` comes too late to tell. */
const DOUBLE = { ms: 400, pixels: 8 };

function pointerDevice({ pointerType }: PointerEvent): string {
  return pointerType === 'mouse' ? 'keyboard' : 'touch';
}

/** Feeds `visit.input.pointer`, and keeps a click from landing on a screen that it was not meant for. */
export class PointerInput {
  readonly #presses: Presses;
  readonly #host: InputHost;
  /** The last two presses. A stray one has no screen. */
  #press:
    | { screen: object | undefined; readonly time: number; readonly x: number; readonly y: number }
    | undefined;
  #screenBefore: object | undefined;
  /** The pointer that the game is following while it is down. */
  #followed: { id: number; device: string } | undefined;
  /** Not the event itself, which would keep its target alive. */
  #last: Movement | undefined;

  constructor(presses: Presses, host: InputHost) {
    this.#presses = presses;
    this.#host = host;
  }

  start(lifetime: Visit): void {
    const host = this.#host;
    const { root } = host;
    for (const type of ['pointerdown', 'pointermove', 'mousedown', 'click', 'dblclick'] as const)
      lifetime.on(root, type, (event) => this.hear(event), CAPTURE);
    for (const type of ['pointerup', 'pointercancel'] as const)
      lifetime.on(window, type, (event) => this.#lift(event), CAPTURE);
    lifetime.on(window, 'blur', () => this.#lift());
    // A game that starts under a mouse at rest knows where it is.
    lifetime.on(root, 'flow-change', () => this.#last && host.playing && this.#track(this.#last));
    for (const type of ['wheel', 'touchmove'] as const)
      lifetime.on(root, type, (event) => this.#keepPageStill(event), { passive: false });
  }

  /** Takes an event as it is captured, at the root or at the window of a frame in it. */
  hear(event: MouseEvent): void {
    if (event.type === 'pointerdown') this.#down(event as PointerEvent);
    else if (event.type === 'pointermove') this.#move(event as PointerEvent);
    else this.#gate(event);
  }

  #down(event: PointerEvent): void {
    const host = this.#host;
    const presses = this.#presses;
    const device = pointerDevice(event);
    const before = this.#press;
    const now = {
      screen: host.top as object | undefined,
      time: performance.now(),
      x: event.screenX,
      y: event.screenY,
    };
    const doubles =
      before &&
      now.time - before.time < DOUBLE.ms &&
      Math.hypot(now.x - before.x, now.y - before.y) < DOUBLE.pixels;
    this.#press = now;
    this.#screenBefore = before?.screen;
    this.#noteMouse(event);
    presses.noteInput();
    presses.use(device);
    if (
      (doubles && host.playing && before.screen && before.screen !== host.top) ||
      (event.isTrusted && presses.mashing.continues(event.pointerType, POINTER, false))
    ) {
      now.screen = undefined;
      return swallow(event);
    }
    if (inFrame(event) || this.#followed || event.button !== 0 || onControl(event, host.root)) return;
    this.#followed = { id: event.pointerId, device };
    this.#track(event);
    presses.press(device, POINTER, [POINTER], 'game');
  }

  #move(event: PointerEvent): void {
    if (event.movementX || event.movementY) this.#noteMouse(event);
    if (inFrame(event)) return;
    // While another button is down, the main one's going down and up come as moves.
    if (event.button === 0 && event.buttons > 1) {
      if (event.buttons & 1) this.#down(event);
      else this.#lift(event);
    }
    const followed = this.#followed;
    if (followed ? event.pointerId === followed.id : event.pointerType !== 'touch') this.#track(event);
  }

  #lift(event?: PointerEvent): void {
    const followed = this.#followed;
    if (!followed || (event && event.pointerId !== followed.id)) return;
    this.#presses.release(followed.device, POINTER);
    this.#followed = undefined;
  }

  #gate(event: MouseEvent): void {
    const screen = this.#press?.screen;
    const secondOfTwo = event.detail === 2 && !!this.#screenBefore && this.#screenBefore !== screen;
    // Clicks made by a key or a script have no press behind them, and a `detail` of 0.
    if (!event.detail || (screen === this.#host.top && !secondOfTwo)) return;
    swallow(event);
    const stray = this.#followed && this.#presses.find(this.#followed.device, POINTER);
    if (stray) for (const { state } of this.#presses.listeners) state.forget(stray);
  }

  #track({ clientX, clientY, movementX, movementY }: Movement): void {
    this.#last = { clientX, clientY, movementX: 0, movementY: 0 };
    const { x, y } = this.#host.toGame(clientX, clientY);
    const moved = this.#host.turn(movementX, movementY);
    for (const { pointer } of this.#presses.listeners) pointer.move(x, y, moved.x, moved.y);
  }

  #noteMouse({ pointerType }: PointerEvent): void {
    if (pointerType !== 'mouse' || this.#presses.hasMouse) return;
    this.#presses.hasMouse = true;
    this.#host.update();
  }

  /** A finger that scrolls, or pulls to refresh, is also lost to the game. */
  #keepPageStill(event: WheelEvent | TouchEvent): void {
    const { playing, root } = this.#host;
    const slides = event.type === 'touchmove' && matches(event.composedPath()[0], 'input');
    if (playing && event.cancelable && !event.ctrlKey && !slides && !inScroller(event, root))
      event.preventDefault();
  }
}
