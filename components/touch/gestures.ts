// What a finger does on the stick and on the buttons, from coming down to lifting.
import { localPoint } from '../../src/shell/element/index.js';
import type { Fingers } from './fingers.js';
import { replayTap } from './replay-tap.js';

/** The most that a tap moves, and lasts. */
const TAP = { pixels: 10, ms: 600 };

/** Calls back as a finger moves, and at the end with whether it was lifted, and not taken by the browser. */
function follow(
  down: PointerEvent,
  move: (event: PointerEvent) => void,
  end: (lifted: boolean) => void,
): void {
  const following = new AbortController();
  const hear = (event: PointerEvent): void => {
    if (event.pointerId !== down.pointerId) return;
    if (event.type === 'pointermove') return move(event);
    following.abort();
    end(event.type === 'pointerup');
  };
  // On the window, because a control may leave the screen under the finger.
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const)
    addEventListener(type, hear, { capture: true, signal: following.signal });
}

/** Holds the button that the finger is on, or was on last. */
export function holdButtons(down: PointerEvent, fingers: Fingers): void {
  const { pointerId } = down;
  let button = down.currentTarget as HTMLElement;
  const scope = button.getRootNode() as ShadowRoot;
  const hold = (on: boolean): void => {
    button.classList.toggle('held', on);
    fingers.push(pointerId, button.dataset['action'] ?? '', Number(on));
  };
  const slide = ({ clientX, clientY }: PointerEvent): void => {
    const next = scope.elementFromPoint(clientX, clientY);
    if (next === button || next?.parentNode !== button.parentNode) return;
    hold(false);
    button = next as HTMLElement;
    hold(true);
  };
  follow(down, slide, () => {
    button.classList.remove('held');
    fingers.lift(pointerId);
  });
  fingers.land(pointerId);
  hold(true);
}

function passOnTap(down: PointerEvent, host: HTMLElement): void {
  const zone = down.currentTarget as Element;
  let moved = false;
  follow(
    down,
    ({ clientX, clientY }) =>
      (moved ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) > TAP.pixels),
    (lifted) =>
      lifted &&
      !moved &&
      zone.isConnected &&
      performance.now() - down.timeStamp < TAP.ms &&
      replayTap(host, down.clientX, down.clientY),
  );
}

/** Works the stick, which comes to a finger that lands beside it. A tap there is not the stick's, and is passed on. */
export function steer(
  down: PointerEvent,
  base: HTMLElement,
  actions: readonly string[],
  fingers: Fingers,
): void {
  const host = (base.getRootNode() as ShadowRoot).host as HTMLElement;
  const { style: knob } = base.firstElementChild as HTMLElement;
  const { offsetLeft, offsetTop, offsetWidth: size } = base;
  const home = { x: offsetLeft + size / 2, y: offsetTop + size / 2 };
  const beside = down.currentTarget !== base;
  const middle = beside ? localPoint(host, down.clientX, down.clientY) : home;
  const reach = size / 3;
  if (beside) passOnTap(down, host);
  if (base.matches('.held')) return;

  const tilt = ({ clientX, clientY }: PointerEvent): void => {
    const at = localPoint(host, clientX, clientY);
    const [x, y] = [at.x - middle.x, actions.length > 2 ? at.y - middle.y : 0];
    const length = Math.max(Math.hypot(x, y), reach);
    knob.translate = `${(x / length) * reach}px ${(y / length) * reach}px`;
    fingers.tilt(down.pointerId, actions, x / length, y / length);
  };
  follow(down, tilt, () => {
    base.classList.remove('held');
    knob.translate = base.style.translate = '';
    fingers.lift(down.pointerId);
  });
  base.classList.add('held');
  base.style.translate = `${middle.x - home.x}px ${middle.y - home.y}px`;
  fingers.land(down.pointerId);
  tilt(down);
}
