import { graphlib, layout } from '@dagrejs/dagre';
import { html, svg, type TemplateResult } from 'lit';
import { keyOf, linksOf, type FlowGraph, type FlowNode } from '../../src/tools/check.js';

interface Point {
  readonly x: number;
  readonly y: number;
}

const HEIGHT = 26;

/** A flow, laid out once and drawn as often as its state changes. */
export class Diagram {
  /** Differs between flows that are drawn differently. */
  readonly shape: string;
  readonly #width: number;
  readonly #height: number;
  readonly #boxes: (Point & { node: FlowNode; width: number })[];
  readonly #arrows: { path: string; kind: string }[];

  static shapeOf(flow: FlowGraph): string {
    return JSON.stringify([flow.nodes.map(keyOf), linksOf(flow)]);
  }

  constructor(flow: FlowGraph) {
    const nodes = [...new Map(flow.nodes.map((node) => [keyOf(node), node])).values()];
    const links = linksOf(flow);
    const graph = new graphlib.Graph().setGraph({
      nodesep: 14,
      ranksep: 24,
      edgesep: 10,
      marginx: 6,
      marginy: 6,
    });
    for (const node of nodes)
      graph.setNode(keyOf(node), { width: node.name.length * 7.3 + 22, height: HEIGHT });
    for (const { from, to } of links) graph.setEdge(from, to, {});
    layout(graph);

    const { width, height } = graph.graph() as { width: number; height: number };
    this.shape = Diagram.shapeOf(flow);
    this.#width = Math.max(width, 0);
    this.#height = Math.max(height, 0);
    this.#boxes = nodes.map((node) => ({ ...(graph.node(keyOf(node)) as Point & { width: number }), node }));
    this.#arrows = links.map(({ from, to, kind }) => {
      const { points } = graph.edge(from, to) as { points: Point[] };
      return { kind, path: `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}` };
    });
  }

  /** `open` holds the keys of the layers that have a visit. */
  render(open: readonly string[], choose: (node: FlowNode) => void): TemplateResult {
    return html`<svg width=${this.#width} height=${this.#height} viewBox="0 0 ${this.#width} ${this.#height}" role="img" aria-label="The flow">
      <marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0l8 4-8 4z" /></marker>
      ${this.#arrows.map(({ path, kind }) => svg`<path class="arrow ${kind}" d=${path} marker-end="url(#tip)" />`)}
      ${this.#boxes.map(
        ({
          node,
          x,
          y,
          width,
        }) => svg`<g class=${open.includes(keyOf(node)) ? 'open' : ''} @click=${() => choose(node)}>
          <rect x=${x - width / 2} y=${y - HEIGHT / 2} width=${width} height=${HEIGHT} rx=${node.kind === 'stage' ? 3 : HEIGHT / 2} />
          <text x=${x} y=${y}>${node.name}</text>
        </g>`,
      )}
    </svg>`;
  }
}
