import type { Flow } from '../flow/flow.js';
import type { Change } from '../flow/types.js';
import { CONFIRM } from '../shell/confirm.js';
import type { AnyLayer } from '../shell/layer-element.js';
import type { RootElement } from '../shell/root-element.js';
import { Diagram } from './diagram.js';
import { contentOf, graphOf, keyOf, type FlowEdge, type FlowGraph, type FlowNode } from './graph.js';
import { tagOf } from './markup.js';
import { problemsOf, type Problem } from './problems.js';

const LOG_LENGTH = 100;

/** What the devtools know of a running root: its markup, and what they have seen it do. */
export class Inspection {
  /** Newest first. */
  readonly log: string[] = [];
  readonly #root: RootElement;
  /** The requests that have been made, which include those of hooks. */
  readonly #seen = new Map<string, FlowEdge>();
  #diagram: Diagram | undefined;

  constructor(root: RootElement) {
    this.#root = root;
  }

  get flow(): Flow {
    return this.#root.controller.flow;
  }

  note(line: string): void {
    this.log.unshift(`${new Date().toLocaleTimeString()} ${line}`);
    this.log.splice(LOG_LENGTH);
  }

  changed({ type, from, to, data }: Change): void {
    this.note(`${type} ${from ?? ''} → ${to} ${describe(data).slice(0, 200)}`);
    if (from === undefined || (type !== 'push' && type !== 'transition')) return;
    const overOverlay = type === 'push' && this.flow.substages.length > 1;
    const edge: FlowEdge = {
      from: { kind: overOverlay ? 'substage' : 'stage', name: from },
      to: { kind: type === 'push' ? 'substage' : 'stage', name: to },
      by: type,
    };
    this.#seen.set(JSON.stringify(edge), edge);
  }

  read(): { graph: FlowGraph; diagram: Diagram; problems: Problem[] } {
    const marked = graphOf(tagOf(this.#root));
    const { stages, substages } = this.flow.machine;
    const declared = new Set(marked.nodes.map(keyOf));
    const added = [
      ...stages.names.map((name): FlowNode => ({ kind: 'stage', name })),
      ...substages.names.map((name): FlowNode => ({ kind: 'substage', name })),
    ].filter((node) => !declared.has(keyOf(node)));
    const nodes = [...marked.nodes, ...added].filter(({ name }) => name !== CONFIRM);
    const graph = { ...marked, nodes, edges: [...marked.edges, ...this.#seen.values()] };
    if (this.#diagram?.shape !== Diagram.shapeOf(graph)) this.#diagram = new Diagram(graph);
    return { graph, diagram: this.#diagram, problems: problemsOf(marked, { added, closes }) };
  }
}

/** A page does not show its listeners, so any control with no request of its own may have one. */
function closes({ tag }: FlowNode): boolean {
  const mayListen =
    tag &&
    contentOf(tag).some(
      ({ name, attributes }) => /^(button|a|form)$/.test(name) && !attributes.has('data-flow-push'),
    );
  return !!mayListen || !!(tag?.element as AnyLayer | undefined)?.hooks;
}

/** Any value as text. */
export function describe(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, undefined, indent) ?? '';
  } catch {
    return '(not JSON)';
  }
}
