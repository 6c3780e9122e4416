import type { Visit } from '../flow/visit.js';
import { inScroller, onControl, swallow } from './controls.js';
import { POINTER } from './action-state.js';
import type { InputHost } from './host.js';
import type { Presses } from './presses.js';

type Movement = Pick<PointerEvent, 'clientX' | 'clientY' | 'movementX' | 'movementY'>;

const CAPTURE = { capture: true };

export function pointerDevice({ pointerType }: PointerEvent): string {
  return pointerType === 'mouse' ? 'keyboard' : 'touch';
}

/** Feeds `visit.input.pointer`, and keeps a click from landing on a screen that it did not begin on. */
export function listenToPointer(presses: Presses, host: InputHost, lifetime: Visit): void {
  const { root } = host;
  /** The screens on which the last two presses began. */
  let screen: object | undefined;
  let screenBefore: object | undefined;
  /** The pointer that the game is following while it is down. */
  let followed: { id: number; device: string } | undefined;

  /** Not the event itself, which would keep its target alive. */
  let last: Movement | undefined;

  const track = ({ clientX, clientY, movementX, movementY }: Movement): void => {
    last = { clientX, clientY, movementX: 0, movementY: 0 };
    const { x, y } = host.toGame(clientX, clientY);
    for (const { pointer } of presses.listeners) pointer.move(x, y, movementX, movementY);
  };

  const lift = (event?: PointerEvent): void => {
    if (!followed || (event && event.pointerId !== followed.id)) return;
    presses.release(followed.device, POINTER);
    followed = undefined;
  };

  const press = (event: PointerEvent): void => {
    const device = pointerDevice(event);
    screenBefore = screen;
    screen = host.top;
    presses.use(device);
    if (followed || event.button !== 0 || onControl(event, root)) return;
    followed = { id: event.pointerId, device };
    track(event);
    presses.press(device, POINTER, [POINTER], 'game');
  };

  const gate = (event: MouseEvent): void => {
    // Clicks made by a key or a script have no press behind them, and a `detail` of 0.
    const secondOfTwo = event.detail === 2 && !!screenBefore && screenBefore !== screen;
    if (!event.detail || (screen === host.top && !secondOfTwo)) return;
    swallow(event);
    const stray = followed && presses.find(followed.device, POINTER);
    if (stray) for (const { state } of presses.listeners) state.forget(stray);
  };

  const move = (event: PointerEvent): void => {
    // While another button is down, the main one's going down and up come as moves.
    if (event.button === 0 && event.buttons > 1) {
      if (event.buttons & 1) press(event);
      else lift(event);
    }
    if (followed ? event.pointerId === followed.id : event.pointerType !== 'touch') track(event);
  };

  const keepPageStill = (event: WheelEvent): void => {
    if (host.playing && !event.ctrlKey && !inScroller(event, root)) event.preventDefault();
  };

  lifetime.on(root, 'pointerdown', press, CAPTURE);
  lifetime.on(root, 'pointermove', move, CAPTURE);
  for (const type of ['mousedown', 'click', 'dblclick'] as const) lifetime.on(root, type, gate, CAPTURE);
  for (const type of ['pointerup', 'pointercancel'] as const) lifetime.on(window, type, lift, CAPTURE);
  lifetime.on(window, 'blur', () => lift());
  // A game that starts under a mouse at rest knows where it is.
  lifetime.on(root, 'flow-change', () => last && host.playing && track(last));
  lifetime.on(root, 'wheel', keepPageStill, { passive: false });
}
