import { deviceKind, isDeviceName } from '../flow/devices.js';
import type { Bindings } from './bindings.js';
import type { Presses } from './presses.js';

/** A source of actions that the kit does not know, such as on-screen controls, a MIDI keyboard or a phone's tilt. */
export interface AddedDevice {
  /** Holds an action. `value` is how far, up to 1. Call it again to change that; 0 releases it. */
  press(action: string, value?: number): void;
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
  return {
    press(action, value = 1) {
      if (removed) return;
      if (!(value > 0)) return release(action);
      bindings.defaults(action);
      const press = held.has(action) && presses.find(name, action);
      held.add(action);
      if (press) press.value = Math.min(value, 1);
      else presses.press(name, action, [action], 'all', Math.min(value, 1));
    },
    release,
    remove() {
      if (removed) return;
      removed = true;
      held.forEach(release);
      onRemove();
    },
  };
}
