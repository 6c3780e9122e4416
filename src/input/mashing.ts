import type { Visit } from '../flow/visit.js';
import type { InputHost } from './host.js';

/** Presses of one control that follow each other within this time are one run. */
const RUN_MS = 500;

interface Run {
  count: number;
  last: number;
  /** Changes of screen since its last press. */
  changes: number;
}

/** Tells the presses that were still meant for play, when the game has put another screen in its place. */
export class Mashing {
  readonly #host: InputHost;
  readonly #lifetime: Visit;
  /** By control, the run that began in play. */
  readonly #runs = new Map<string, Run>();

  constructor(host: InputHost, lifetime: Visit) {
    this.#host = host;
    this.#lifetime = lifetime;
  }

  /** Call as a stage or substage is entered. */
  noteChange(): void {
    for (const run of this.#runs.values()) run.changes++;
  }

  /** Notes a press. True if it goes on with a run of at least `least` from a play screen that is no longer on top. */
  continues(control: string, least = 1): boolean {
    const { playing } = this.#host;
    const now = this.#lifetime.machine.clock.now();
    const earlier = this.#runs.get(control);
    const run = earlier && now - earlier.last < RUN_MS && earlier.changes < 2 ? earlier : undefined;
    if (playing) this.#runs.set(control, { count: (run?.count ?? 0) + 1, last: now, changes: 0 });
    if (playing || !run || run.count < least) return false;
    Object.assign(run, { last: now, changes: 0 });
    return true;
  }

  /** Call when the player has changed the screen, and so knows of it. */
  forget(): void {
    this.#runs.clear();
  }
}
