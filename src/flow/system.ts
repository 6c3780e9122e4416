import type { Visit } from './visit.js';

/** An action going down or up. */
export interface ActionEvent {
  readonly action: string;
  readonly pressed: boolean;
  readonly device: string;
}

/** A plain object that a visit runs. Every member is optional. */
export interface System {
  /** The default for `visit.add`'s `order`. Lower runs first. */
  readonly order?: number;
  /** Called once, by `visit.add`. */
  attach?(visit: Visit): unknown;
  /** Once a frame. `dt` is in seconds; `alpha` is how far the frame is between two fixed steps. */
  update?(dt: number, alpha: number): void;
  /** Sixty times a second on any display. `step` is in seconds. */
  fixedUpdate?(step: number): void;
  /** Returning true consumes the event. */
  input?(event: ActionEvent): boolean | void;
  /** `reason` is one of the flow's pause reasons, or `substage`, or `loading`. */
  pause?(reason: string): unknown;
  resume?(): unknown;
  /** No longer the top layer, paused or not. */
  cover?(): unknown;
  uncover?(): unknown;
  dispose?(): unknown;
}

/** A system in a visit, and what it has been told so far. */
export class RunningSystem {
  readonly system: System;
  readonly visit: Visit;
  readonly order: number;
  removed = false;
  #covered = false;
  #paused = false;

  constructor(system: System, visit: Visit, order: number) {
    this.system = system;
    this.visit = visit;
    this.order = order;
  }

  get running(): boolean {
    return !(this.removed || this.#paused || this.visit.over);
  }

  /** Tells the system what changed. A hook may change it again, so each step reads the visit afresh. */
  sync(): void {
    const { system, visit } = this;
    if (this.#changed(this.#covered, visit.covered)) {
      this.#covered = visit.covered;
      if (this.#covered) visit.attempt('cover', () => system.cover?.());
      else visit.attempt('uncover', () => system.uncover?.());
    }
    if (this.#changed(this.#paused, visit.paused)) {
      const reason = visit.pauseReason;
      this.#paused = visit.paused;
      if (reason === undefined) visit.attempt('resume', () => system.resume?.());
      else visit.attempt('pause', () => system.pause?.(reason));
    }
  }

  #changed(told: boolean, actual: boolean): boolean {
    return told !== actual && !this.removed && !this.visit.over;
  }
}
