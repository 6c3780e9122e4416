import { deviceKind, isDeviceName } from '../flow/devices.js';
import type { Bindings } from './bindings.js';
import type { Presses } from './presses.js';

/** A source of actions that the kit does not know, such as on-screen controls, a MIDI keyboard or a phone's tilt. */
export interface AddedDevice {
  /** Holds an action. `value` is how far, up to 1. Call it again to change that; 0 releases it. */
  press(action: string, value?: number): void;
  /** Moves `axis` by this much, and does not hold the action: for a stick's slight lean to one side. */
  lean(action: string, value: number): void;
  release(action: string): void;
  /** Releases all that it holds. It presses nothing after that. */
  remove(): void;
}

export function createDevice(
  name: string,
  presses: Presses,
  bindings: Bindings,
  onRemove: () => void,
): AddedDevice {
  if (!isDeviceName(name) || /keyboard|pad/.test(deviceKind(name))) {
    throw new TypeError(`A device cannot be added as "${name}". Give it a name of its own, such as "wheel".`);
  }
  const held = new Set<string>();
  let removed = false;
  const release = (action: string): void => {
    if (held.delete(action)) presses.release(name, action);
  };
  const push = (action: string, value: number, slight: boolean): void => {
    if (removed) return;
    if (!(value > 0)) return release(action);
    bindings.defaults(action);
    const press = held.has(action) && presses.find(name, action);
    held.add(action);
    if (press && press.slight === slight) press.value = Math.min(value, 1);
    else presses.press(name, action, [action], slight ? 'axis' : 'all', Math.min(value, 1));
  };
  return {
    press: (action, value = 1) => push(action, value, false),
    lean: (action, value) => push(action, value, true),
    release,
    remove() {
      if (removed) return;
      removed = true;
      held.forEach(release);
      onRemove();
    },
  };
}
