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
    return (
      visit !== this.lifetime && this.visits.indexOf(visit) < this.#firstRunning && this.#firstRunning > 0
    );
  }

  /** Tells each visit where it stands. A system may pause or resume the flow as it hears, so no reason is cached. */
  sync(): void {
    const { visits } = this;
    const firstRunning = this.#firstRunning;
    this.lifetime.setStatus(false, this.#flowReason());
    for (let i = 0; i < visits.length; i++) {
      const visit = visits[i] as Visit;
      if (visit.over) continue;
      const layerReason = i < firstRunning ? 'substage' : this.coverReason;
      visit.setStatus(!!this.coverReason || visit !== this.top, this.#flowReason() ?? layerReason);
    }
  }

  /** The place of the highest substage that is not live, or else of the stage. */
  get #firstRunning(): number {
    let place = this.visits.length - 1;
    while (place > 0 && this.visits[place]?.hooks.live) place--;
    return place;
  }

  #flowReason(): string | undefined {
    return this.pauses.size ? [...this.pauses.values()][0] : undefined;
  }
}
