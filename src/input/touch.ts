import type { Input } from './input.js';

const DEVICE = 'touch';
/** As a share of the stick's reach. */
const DEAD_ZONE = 0.25;

/** Turns fingers on an on-screen stick and buttons into presses. */
export class Fingers {
  readonly #input: Input;
  /** By pointer: the screen on which it came down, and the actions that it holds. */
  readonly #down = new Map<number, { screen: object | undefined; actions: Set<string> }>();

  constructor(input: Input) {
    this.#input = input;
  }

  /** One whole press, which menus hear too. */
  tap(action: string): void {
    this.#input.press(DEVICE, action, [action], 'all');
    this.#input.release(DEVICE, action);
  }

  land(finger: number): void {
    this.#down.set(finger, { screen: this.#input.screen, actions: new Set() });
  }

  /** Sets how far a finger pushes an action, from 0 to 1. A finger counts only on the screen where it landed. */
  push(finger: number, action: string, value: number): void {
    const input = this.#input;
    const down = this.#down.get(finger);
    if (!down || down.screen !== input.screen) return;
    const control = `${action} ${finger}`;
    const press = input.find(DEVICE, control);
    down.actions.add(action);
    if (!value) input.release(DEVICE, control);
    else if (press) press.value = value;
    else input.press(DEVICE, control, [action], 'game', value);
  }

  /** `x` and `y` run from -1 to 1. The actions are those for left, right, up and down. */
  tilt(finger: number, actions: readonly string[], x: number, y: number): void {
    actions.forEach((action, i) => {
      const tilt = (i < 2 ? x : y) * (i % 2 ? 1 : -1);
      this.push(finger, action, Math.max((tilt - DEAD_ZONE) / (1 - DEAD_ZONE), 0));
    });
  }

  lift(finger: number): void {
    for (const action of this.#down.get(finger)?.actions ?? [])
      this.#input.release(DEVICE, `${action} ${finger}`);
    this.#down.delete(finger);
  }

  liftAll(): void {
    for (const finger of this.#down.keys()) this.lift(finger);
  }
}
