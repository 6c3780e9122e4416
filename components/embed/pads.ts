import type { Page } from './page.js';
import { replaceMethod } from './replace.js';

const UP: GamepadButton = { pressed: false, touched: false, value: 0 };

/**
 * Hides pads from a game whose actions send keys, so that none counts twice. Any other game sees them,
 * but at rest while it is covered, and without the button that chose Play or Resume until that has come up.
 */
export function holdPads(page: Page): void {
  const { window } = page;
  const { bindings } = page.shell.input;
  const sends = (): boolean => bindings.actions.some((action) => bindings.defaults(action).sends);
  /** By pad, the buttons that were down when the game last came on top. Undefined until it next looks. */
  let stale: Set<number>[] | undefined;
  const forget = (): void => (stale = undefined);

  const show = (pad: Gamepad, slot: number): Gamepad => {
    const hidden = stale?.[slot];
    for (const index of hidden ?? []) if (!pad.buttons[index]?.pressed) hidden?.delete(index);
    if (page.listening && !hidden?.size) return pad;
    const shown: Partial<Record<PropertyKey, unknown>> = {
      buttons: pad.buttons.map((button, index) => (page.listening && !hidden?.has(index) ? button : UP)),
      axes: page.listening ? pad.axes : pad.axes.map(() => 0),
    };
    return new Proxy(pad, { get: (_, name): unknown => shown[name] ?? Reflect.get(pad, name) });
  };

  replaceMethod(window.Navigator.prototype, 'getGamepads', (_, __, getGamepads) => {
    if (sends()) return new window.Array<Gamepad>();
    const pads = getGamepads() as (Gamepad | null)[];
    stale ??= pads.map(
      (pad) => new Set(pad?.buttons.flatMap(({ pressed }, index) => (pressed ? index : []))),
    );
    return pads.map((pad, slot) => pad && show(pad, slot));
  });
  for (const type of ['gamepadconnected', 'gamepaddisconnected'] as const)
    page.on(type, (event) => {
      if (sends()) event.stopImmediatePropagation();
      // A browser may tell only the window that has focus.
      dispatchEvent(new Event(type));
    });
  page.add({ uncover: forget, resume: forget });
}
