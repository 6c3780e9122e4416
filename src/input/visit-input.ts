import { deviceKind } from '../flow/devices.js';
import type { Loop } from '../flow/loop.js';
import type { Bindings } from './bindings.js';
import { POINTER, type ActionState } from './action-state.js';

/** How far the pointer moved before one step or frame. */
interface Travel {
  date: number;
  x: number;
  y: number;
}

/** The mouse, pen or first finger, in the coordinates of the stage's `flow-canvas`, or else in CSS pixels. */
export class Pointer {
  x = 0;
  y = 0;
  readonly #state: ActionState;
  readonly #loop: Loop;
  readonly #step: Travel = { date: -1, x: 0, y: 0 };
  readonly #frame: Travel = { date: -1, x: 0, y: 0 };

  /** @internal */
  constructor(state: ActionState) {
    this.#state = state;
    this.#loop = state.visit.machine.loop;
  }

  get held(): boolean {
    return this.#state.strength(POINTER, undefined) > 0;
  }

  get pressed(): boolean {
    return this.#state.edge(POINTER, undefined, true);
  }

  get released(): boolean {
    return this.#state.edge(POINTER, undefined, false);
  }

  /** CSS pixels moved since the last step or frame. It keeps counting under pointer lock. */
  get dx(): number {
    return this.#travel()?.x ?? 0;
  }

  get dy(): number {
    return this.#travel()?.y ?? 0;
  }

  /** @internal */
  move(x: number, y: number, dx: number, dy: number): void {
    if (!this.#state.listening) return;
    this.x = x;
    this.y = y;
    addTravel(this.#step, this.#loop.steps + 1, dx, dy);
    addTravel(this.#frame, this.#loop.frames + 1, dx, dy);
  }

  #travel(): Travel | undefined {
    const { inStep, steps, frames } = this.#loop;
    const travel = inStep ? this.#step : this.#frame;
    return travel.date === (inStep ? steps : frames) && this.#state.listening ? travel : undefined;
  }
}

function addTravel(travel: Travel, date: number, dx: number, dy: number): void {
  if (travel.date !== date) travel.x = travel.y = 0;
  travel.date = date;
  travel.x += dx;
  travel.y += dy;
}

/** A visit's view of the player's input. It reads neutral while the visit is covered or paused. */
export class VisitInput {
  readonly pointer: Pointer;
  /** @internal */
  readonly state: ActionState;
  readonly #bindings: Bindings;
  readonly #added: ReadonlyMap<string, unknown>;
  readonly #device: string | undefined;
  #views: Map<string, VisitInput> | undefined;

  /** @internal */
  constructor(
    state: ActionState,
    bindings: Bindings,
    added: ReadonlyMap<string, unknown>,
    device?: string,
    pointer = new Pointer(state),
  ) {
    this.state = state;
    this.#bindings = bindings;
    this.#added = added;
    this.#device = device;
    this.pointer = pointer;
  }

  held(action: string): boolean {
    return this.#strength(action) > 0;
  }

  /** True in exactly one fixed step and one frame for each press. */
  pressed(action: string): boolean {
    return this.state.edge(this.#known(action), this.#device, true);
  }

  released(action: string): boolean {
    return this.state.edge(this.#known(action), this.#device, false);
  }

  /** From -1 to 1. Sticks and triggers give the values in between. */
  axis(negative: string, positive: string): number {
    return this.#strength(positive, true) - this.#strength(negative, true);
  }

  /** The same, for one device alone: `keyboard`, `keyboard2`, `touch`, `pad0`, `pad1`… or one that was added. */
  for(device: string): VisitInput {
    let view = this.#views?.get(device);
    if (!view) {
      if (deviceKind(device) === 'custom' && !this.#added.has(device)) {
        throw new Error(
          `There is no device "${device}". Use "keyboard", "keyboard2", "touch", "pad0", "pad1" and so on, or add it with root.input.addDevice().`,
        );
      }
      view = new VisitInput(this.state, this.#bindings, this.#added, device, this.pointer);
      (this.#views ??= new Map()).set(device, view);
    }
    return view;
  }

  #strength(action: string, slight = false): number {
    return this.state.strength(this.#known(action), this.#device, slight);
  }

  #known(action: string): string {
    this.#bindings.defaults(action);
    return action;
  }
}
