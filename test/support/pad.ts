// The one fake: a machine that runs tests has no gamepad.
import { PAD_BUTTONS } from '../../src/input/pad-layouts.js';

let slots = [];

afterEach(() => {
  slots = [];
  delete navigator.getGamepads;
});

/** Plugs in a pad. Each of its moves is followed by a frame of the clock, on which it is polled. */
export function plugPad(
  clock,
  {
    slot = 0,
    id = 'Xbox Wireless Controller',
    mapping = 'standard',
    axes = [0, 0, 0, 0],
    count = PAD_BUTTONS.length,
  } = {},
) {
  const buttons = Array.from({ length: count }, () => ({ pressed: false, value: 0 }));
  const state = { id, mapping, axes, buttons, connected: true };
  navigator.getGamepads = () => Array.from({ length: 4 }, (_, i) => slots[i] ?? null);
  slots[slot] = state;
  window.dispatchEvent(new Event('gamepadconnected'));

  /** A button goes by its name in the standard mapping, or by its index. */
  const set = (name, value, frames = 1) => {
    buttons[typeof name === 'number' ? name : PAD_BUTTONS.indexOf(name)] = { pressed: value > 0, value };
    clock.frames(frames);
  };
  return {
    set,
    axis(index, value) {
      axes[index] = value;
      clock.frames(1);
    },
    hold: (name) => set(name, 1),
    release: (name) => set(name, 0),
    press: (...names) => names.forEach((name) => [1, 0].forEach((value) => set(name, value))),
    tilt(x, y) {
      axes.splice(0, 2, x, y);
      clock.frames(1);
    },
    unplug() {
      slots[slot] = undefined;
      window.dispatchEvent(new Event('gamepaddisconnected'));
    },
  };
}
