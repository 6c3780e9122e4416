import type { Place } from './history.js';
import type { Visit } from './visit.js';

/** The visits under way, and which of them are covered or paused. */
export class Stack {
  /** The stage, then its substages. */
  readonly visits: Visit[] = [];
  readonly history: Place<string, unknown>[] = [];
  readonly pauseReasons = new Set<string>();
  readonly lifetime: Visit;
  /** Whether a loading screen hides every layer. */
  curtained = false;

  constructor(lifetime: Visit) {
    this.lifetime = lifetime;
  }

  get top(): Visit | undefined {
    return this.visits[this.visits.length - 1];
  }

  /** Whether a substage that is not live lies above the visit. */
  stops(visit: Visit): boolean {
    if (visit === this.lifetime) return false;
    for (let i = this.visits.length - 1; i > 0 && this.visits[i] !== visit; i--) {
      if (!this.visits[i]?.hooks.live) return true;
    }
    return false;
  }

  /** Tells each visit where it stands. A system may pause or resume the flow as it hears, so nothing is cached. */
  sync(): void {
    this.lifetime.place(false, this.#flowReason());
    for (const visit of this.visits) {
      if (visit.over) continue;
      const layerReason = this.stops(visit) ? 'substage' : this.curtained ? 'loading' : undefined;
      visit.place(this.curtained || visit !== this.top, this.#flowReason() ?? layerReason);
    }
  }

  #flowReason(): string | undefined {
    return this.pauseReasons.size ? [...this.pauseReasons][0] : undefined;
  }
}
