import { cleanName } from '../shell/markup/attributes.js';
import { layerKind, REQUESTS, type LayerKind, type RequestAttribute } from '../shell/markup/rules.js';
import { descendants, isLayer, type Tag } from './markup.js';

export interface FlowNode {
  readonly kind: LayerKind;
  readonly name: string;
  /** Absent for one that a script adds. */
  readonly tag?: Tag;
}

export interface FlowEdge {
  /** Absent for a request that is in no layer, and so can be made from any. */
  readonly from: FlowNode | undefined;
  readonly to: FlowNode;
  /** The attribute that makes it. */
  readonly by: string;
  readonly tag?: Tag;
}

/** One root's stages and substages, and the requests in its markup that name one. */
export interface FlowGraph {
  readonly root: Tag;
  readonly nodes: readonly FlowNode[];
  /** An edge's `to` is the name as it is asked for, which may be no node's. */
  readonly edges: readonly FlowEdge[];
}

export const CUTSCENES = ['flow-cutscene', 'flow-splash', 'flow-credits'];

export const keyOf = ({ kind, name }: FlowNode): string => `${kind} ${name}`;

/** The tags that belong to a root or a layer, and not to one inside it. */
export function contentOf(tag: Tag): Tag[] {
  const apart = (inner: Tag): boolean => inner.name === 'flow-root' || isLayer(inner);
  return descendants(tag, apart).filter((inner) => !apart(inner));
}

export function graphOf(root: Tag): FlowGraph {
  const nodes = descendants(root, ({ name }) => name === 'flow-root')
    .filter(isLayer)
    .map((tag): FlowNode => ({
      kind: layerKind(tag.name) as LayerKind,
      name: cleanName(tag.attributes.get('name')),
      tag,
    }));
  const edges = [undefined, ...nodes].flatMap((from) => {
    const own = from?.tag ?? root;
    return [own, ...contentOf(own)].flatMap((tag) =>
      [...tag.attributes].flatMap(([by, value]): FlowEdge[] => {
        const kind = kindNamedBy(tag, by);
        const name = cleanName(value);
        // Only these two mean nothing without a name.
        return kind && (name || by === 'data-flow-to' || by === 'data-flow-push')
          ? [{ from, to: { kind, name }, by, tag }]
          : [];
      }),
    );
  });
  return { root, nodes, edges };
}

function kindNamedBy({ name }: Tag, attribute: string): LayerKind | undefined {
  if (attribute === 'next' && (CUTSCENES.includes(name) || name === 'flow-seats')) return 'stage';
  if (attribute === 'initial' && name === 'flow-root') return 'stage';
  if (attribute === 'pause-menu' && name === 'flow-stage') return 'substage';
  return Object.hasOwn(REQUESTS, attribute) ? REQUESTS[attribute as RequestAttribute] : undefined;
}

/** Each pair of known layers that a request joins, once. */
export function linksOf({ nodes, edges }: FlowGraph): { from: string; to: string; kind: LayerKind }[] {
  const known = new Set(nodes.map(keyOf));
  const links = edges.flatMap(({ from, to }) =>
    from && known.has(keyOf(to)) ? { from: keyOf(from), to: keyOf(to), kind: to.kind } : [],
  );
  return [...new Map(links.map((link) => [`${link.from}\n${link.to}`, link])).values()];
}

/** A Mermaid flowchart. Substages are rounded, and the requests that open them dotted. */
export function mermaidOf(graph: FlowGraph): string {
  const nodes = [...new Map(graph.nodes.map((node) => [keyOf(node), node]))];
  const ids = new Map(nodes.map(([key], i) => [key, `n${i}`]));
  const label = (name: string): string =>
    `"${name.replace(/[^\p{L}\p{N} _-]/gu, (sign) => `#${sign.codePointAt(0)};`) || ' '}"`;
  return [
    'flowchart LR',
    ...nodes.map(
      ([key, { kind, name }]) =>
        ids.get(key) + (kind === 'stage' ? `[${label(name)}]` : `([${label(name)}])`),
    ),
    ...linksOf(graph).map(
      ({ from, to, kind }) => `${ids.get(from)} ${kind === 'stage' ? '-->' : '-.->'} ${ids.get(to)}`,
    ),
  ].join('\n  ');
}
