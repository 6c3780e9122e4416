import type { Change } from '../../src/flow/index.js';
import type { RootElement } from '../../src/shell/element/index.js';
import {
  readFlow,
  type FlowEdge,
  type FlowGraph,
  type FlowNode,
  type Problem,
} from '../../src/tools/check.js';
import { Diagram } from './diagram.js';

const LOG_LENGTH = 100;

/** What the devtools know of a running root: its markup, and what they have seen it do. */
export class Inspection {
  /** Newest first. */
  readonly log: string[] = [];
  /** What each stage was last entered with. */
  readonly lastData = new Map<string | undefined, unknown>();
  readonly #root: RootElement;
  /** The requests that have been made, which include those of hooks. */
  readonly #seen = new Map<string, FlowEdge>();
  #diagram: Diagram | undefined;

  constructor(root: RootElement) {
    this.#root = root;
    this.#noteData();
  }

  note(line: string): void {
    this.log.unshift(`${new Date().toLocaleTimeString()} ${line}`);
    this.log.splice(LOG_LENGTH);
  }

  /** Whether the flow runs, and if not why. */
  get status(): string {
    const { flow, visits, suspended, muted } = this.#root.controller;
    const { loading, pauseReasons } = flow.snapshot;
    const reasons = new Set([...pauseReasons, ...visits.flatMap(({ pauseReason }) => pauseReason ?? [])]);
    if (flow.lifetime.over) return 'Ended. A jump starts it again';
    return [
      reasons.size ? `${suspended ? 'Suspended' : 'Paused'} by: ${[...reasons].join(', ')}` : 'Running',
      loading && `Loading ${loading.name}`,
      muted && 'Muted',
      this.#root.matches(':state(unsaved)') && 'Not saving',
    ]
      .filter(Boolean)
      .join('. ');
  }

  /** A `jump` is the devtools' own, and draws no arrow. */
  changed({ type, from, to, data }: Change, jump: boolean): void {
    this.note(`${type} ${from ?? ''} → ${to} ${describe(data).slice(0, 200)}`);
    const { flow } = this.#root.controller;
    this.#noteData();
    if (jump || from === undefined || (type !== 'push' && type !== 'transition')) return;
    const overOverlay = type === 'push' && flow.substages.length > 1;
    const edge: FlowEdge = {
      from: { kind: overOverlay ? 'substage' : 'stage', name: from },
      to: { kind: type === 'push' ? 'substage' : 'stage', name: to },
      by: type,
    };
    this.#seen.set(JSON.stringify(edge), edge);
  }

  read(): { graph: FlowGraph; diagram: Diagram; problems: Problem[] } {
    const declared = (['stage', 'substage'] as const).flatMap((kind) =>
      this.#root.controller.names(kind).map((name): FlowNode => ({ kind, name })),
    );
    const { graph: marked, problems } = readFlow(this.#root, declared);
    const graph = { ...marked, edges: [...marked.edges, ...this.#seen.values()] };
    if (this.#diagram?.shape !== Diagram.shapeOf(graph)) this.#diagram = new Diagram(graph);
    return { graph, diagram: this.#diagram, problems };
  }

  #noteData(): void {
    const { stage, data } = this.#root.controller.flow.snapshot;
    this.lastData.set(stage, data);
  }
}

/** Any value as text. */
export function describe(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, undefined, indent) ?? '';
  } catch {
    return '(not JSON)';
  }
}
