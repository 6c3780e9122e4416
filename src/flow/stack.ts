import type { HistoryEntry } from './history.js';
import type { Visit } from './visit.js';

/** The visits under way, and which of them are covered or paused. */
export class Stack {
  /** The stage, then its substages. */
  readonly visits: Visit[] = [];
  readonly history: HistoryEntry<string, unknown>[] = [];
  /** The flow's pause reasons, each under the key that withdraws it. */
  readonly pauses = new Map<unknown, string>();
  readonly lifetime: Visit;
  /** The pause reason of every layer, while something else, such as a loading screen, covers them all. */
  coverReason: string | undefined;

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
    this.lifetime.setStatus(false, this.#flowReason());
    for (const visit of this.visits) {
      if (visit.over) continue;
      const layerReason = this.stops(visit) ? 'substage' : this.coverReason;
      visit.setStatus(!!this.coverReason || visit !== this.top, this.#flowReason() ?? layerReason);
    }
  }

  #flowReason(): string | undefined {
    return this.pauses.size ? [...this.pauses.values()][0] : undefined;
  }
}
