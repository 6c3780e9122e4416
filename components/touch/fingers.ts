import type { AddedDevice, Screen, ShellState } from '../../src/shell/element/index.js';

/** As a share of the stick's reach. */
const DEAD_ZONE = 0.25;

interface Finger {
  /** Where it came down. It counts on no other screen. */
  readonly screen: Screen | undefined;
  /** How far it pushes each action. */
  readonly values: Map<string, number>;
}

/** Turns fingers on an on-screen stick and buttons into one device's presses. */
export class Fingers {
  readonly #device: AddedDevice;
  readonly #shell: ShellState;
  /** By pointer. */
  readonly #down = new Map<number, Finger>();

  constructor(device: AddedDevice, shell: ShellState) {
    this.#device = device;
    this.#shell = shell;
  }

  /** One whole press. */
  tap(action: string): void {
    this.#device.press(action);
    this.#device.release(action);
  }

  land(id: number): void {
    const { top } = this.#shell;
    // One that is left from another screen would keep its action from being pressed on this one.
    for (const [other, { screen }] of this.#down) if (screen !== top) this.lift(other);
    this.#down.set(id, { screen: top, values: new Map() });
  }

  /** Sets how far a finger pushes an action, from 0 to 1. */
  push(id: number, action: string, value: number): void {
    const finger = this.#down.get(id);
    if (!finger || finger.screen !== this.#shell.top) return;
    finger.values.set(action, value);
    this.#send(action);
  }

  /** `x` and `y` run from -1 to 1. The actions are those for left, right, up and down. */
  tilt(id: number, actions: readonly string[], x: number, y: number): void {
    actions.forEach((action, i) => {
      const tilt = (i < 2 ? x : y) * (i % 2 ? 1 : -1);
      this.push(id, action, Math.max((tilt - DEAD_ZONE) / (1 - DEAD_ZONE), 0));
    });
  }

  lift(id: number): void {
    const finger = this.#down.get(id);
    this.#down.delete(id);
    for (const action of finger?.values.keys() ?? []) this.#send(action);
  }

  #send(action: string): void {
    this.#device.press(
      action,
      Math.max(0, ...[...this.#down.values()].map(({ values }) => values.get(action) ?? 0)),
    );
  }
}
