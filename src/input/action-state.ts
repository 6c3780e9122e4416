import type { Loop } from '../flow/loop.js';
import type { Visit } from '../flow/visit.js';

/** The action of the pointer's button. It has no name that a game could declare, and systems do not get it. */
export const POINTER = '';

/** A key, button, stick direction or finger, from going down to coming up. */
export interface Press {
  readonly device: string;
  readonly control: string;
  readonly actions: readonly string[];
  /** How far it is pushed, above 0 and up to 1. */
  value: number;
  /** A stick's slight lean to one side. It counts for `axis`, and holds nothing. */
  readonly slight?: boolean;
}

/** An action going down or up, dated with the one step and the one frame that show it. */
interface Edge {
  readonly action: string;
  readonly device: string;
  readonly pressed: boolean;
  step: number;
  frame: number;
}

/** What one visit has heard: the presses that began on it, and their edges. */
export class ActionState {
  readonly visit: Visit;
  readonly #loop: Loop;
  readonly #edges: Edge[] = [];
  /** Actions that the systems were told are down, and so are owed a release. */
  readonly #announced = new Set<Edge>();
  #presses: Press[] = [];

  constructor(visit: Visit) {
    this.visit = visit;
    this.#loop = visit.machine.loop;
  }

  get listening(): boolean {
    return !(this.visit.covered || this.visit.paused || this.visit.over);
  }

  /** How far the action is pushed, from 0 to 1, on one device or on any. */
  strength(action: string, device: string | undefined, slight = false): number {
    let strongest = 0;
    for (const press of this.#presses) {
      const matches = (device === undefined || press.device === device) && press.actions.includes(action);
      if (matches && (slight || !press.slight) && press.value > strongest) strongest = press.value;
    }
    return this.listening ? strongest : 0;
  }

  /** Whether the action went down, or up, in the step or frame now running. */
  edge(action: string, device: string | undefined, pressed: boolean): boolean {
    const loop = this.#loop;
    for (const edge of this.#edges) {
      if (edge.action !== action || edge.pressed !== pressed) continue;
      if (device !== undefined && edge.device !== device) continue;
      if (loop.inStep ? edge.step === loop.steps : edge.frame === loop.frames) return this.listening;
    }
    return false;
  }

  /** True if a system consumed the press. */
  down(press: Press): boolean {
    if (!this.listening) return false;
    const { device } = press;
    const fresh = press.actions.filter((action) => !press.slight && !this.strength(action, device));
    this.#presses.push(press);
    let consumed = false;
    for (const action of fresh) {
      const edge = this.#date(action, device, true);
      if (action === POINTER || !this.listening) continue;
      this.#announced.add(edge);
      if (this.visit.offer({ action, pressed: true, device })) consumed = true;
    }
    return consumed;
  }

  up(press: Press): void {
    if (!this.#presses.includes(press)) return;
    this.#presses = this.#presses.filter((other) => other !== press);
    if (!this.listening || press.slight) return;
    for (const action of press.actions) {
      if (!this.strength(action, press.device)) this.#date(action, press.device, false);
    }
    this.releaseHeld();
  }

  /** Takes a press back as though it had never been made. */
  forget(press: Press): void {
    this.up(press);
    for (const edge of this.#edges) if (press.actions.includes(edge.action)) edge.step = edge.frame = -1;
  }

  /** Tells the systems of each action that no longer reads as held, so that none is left with a stuck key. */
  releaseHeld(): void {
    for (const edge of this.#announced) {
      const { action, device } = edge;
      if (this.strength(action, device)) continue;
      this.#announced.delete(edge);
      this.visit.offer({ action, pressed: false, device });
    }
  }

  #date(action: string, device: string, pressed: boolean): Edge {
    let edge = this.#edges.find((e) => e.action === action && e.device === device && e.pressed === pressed);
    if (!edge) this.#edges.push((edge = { action, device, pressed, step: 0, frame: 0 }));
    edge.step = this.#loop.steps + 1;
    edge.frame = this.#loop.frames + 1;
    return edge;
  }
}
