import type { Visit } from '../flow/visit.js';
import { POINTER } from './action-state.js';
import type { InputHost } from './host.js';

/** A device's presses that follow each other within this time are one run. */
const RUN_MS = 500;

interface Run {
  /** The control that was pressed last in play. */
  readonly control: string;
  readonly count: number;
  last: number;
  /** Layers entered since. */
  changes: number;
}

/** Tells the presses that were still meant for play, when the game has put another screen in its place. */
export class Mashing {
  readonly #host: InputHost;
  readonly #lifetime: Visit;
  /** By device, the run that began in play. */
  readonly #runs = new Map<string, Run>();

  constructor(host: InputHost, lifetime: Visit) {
    this.#host = host;
    this.#lifetime = lifetime;
  }

  /** Call as a stage or substage is entered. */
  noteChange(): void {
    for (const run of this.#runs.values()) run.changes++;
  }

  /**
   * Notes a press, and is true if it was still meant for play. A run goes on, by any control that `plays`, until it rests.
   * One press is no run, since it may have opened the screen: only its own control is ignored, and only once for that time.
   */
  continues(device: string, control: string, plays: boolean): boolean {
    const { playing } = this.#host;
    const now = this.#lifetime.machine.clock.now();
    const earlier = this.#runs.get(device);
    const run = earlier && now - earlier.last < RUN_MS ? earlier : undefined;
    if (playing) this.#runs.set(device, { control, count: (run?.count ?? 0) + 1, last: now, changes: 0 });
    if (playing || !run || !(plays || control === run.control)) return false;
    if (run.count < 2) return control === run.control && control !== POINTER && run.changes < 2;
    run.last = now;
    return true;
  }

  /** Call when the player has changed the screen, and so knows of it. */
  forget(): void {
    this.#runs.clear();
  }
}
