import type { AddedDevice, Screen, ShellState } from '../../src/shell/element/index.js';

/** As a share of the stick's reach. */
const DEAD_ZONE = 0.25;

interface Finger {
  /** Where it came down. It counts on no other screen. */
  readonly screen: Screen | undefined;
  /** How far it pushes each action. A slight lean, which holds nothing, is negative. */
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

  /** The tilt is at most 1 long. The actions are those for left, right, up and down. */
  tilt(id: number, actions: readonly string[], x: number, y: number): void {
    const length = Math.hypot(x, y);
    const scale = length > DEAD_ZONE ? (length - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
    actions.forEach((action, i) => {
      const tilt = Math.max((i < 2 ? x : y) * (i % 2 ? 1 : -1), 0);
      // Eight ways of equal width.
      const holds = tilt > length * Math.sin(Math.PI / 8);
      this.push(id, action, tilt * scale * (holds ? 1 : -1));
    });
  }

  lift(id: number): void {
    const finger = this.#down.get(id);
    this.#down.delete(id);
    for (const action of finger?.values.keys() ?? []) this.#send(action);
  }

  liftAll(): void {
    for (const id of this.#down.keys()) this.lift(id);
  }

  #send(action: string): void {
    const all = [0, ...[...this.#down.values()].map(({ values }) => values.get(action) ?? 0)];
    if (Math.max(...all)) this.#device.press(action, Math.max(...all));
    else this.#device.lean(action, -Math.min(...all));
  }
}
