import { Catalog } from '../flow/catalog.js';
import { parseFlag, parseJson, parseNames, parseTime } from '../shell/markup/attributes.js';
import { checkAttribute } from '../shell/markup/bindings.js';
import {
  CONFIRM,
  duplicateName,
  holdsNoLayers,
  missingName,
  nestedLayer,
  NO_PORTAL,
} from '../shell/markup/rules.js';
import { contentOf, CUTSCENES, type FlowGraph, type FlowNode } from './graph.js';
import { descendants, isLayer, type Tag } from './markup.js';

export interface Problem {
  readonly code:
    | 'unknown-target'
    | 'duplicate-name'
    | 'missing-name'
    | 'nested'
    | 'broken-json'
    | 'bad-time'
    | 'bad-attribute'
    | 'no-way-out';
  /** Names the element, the cause and the remedy. */
  readonly message: string;
  /** In the HTML source, from 1. */
  readonly line: number | undefined;
}

/** What is known of the code around the markup. */
export interface Scripting {
  /** The stages and substages that scripts add. */
  readonly added: readonly FlowNode[];
  /** Whether code may close this overlay. */
  closes(overlay: FlowNode): boolean;
}

type Report = (tag: Tag, code: Problem['code'], message: string) => void;

/** These have no box, so what is inside them shows as it would outside. */
const BOXLESS = [
  'flow-action',
  'flow-settings',
  'flow-fullscreen',
  'flow-strings',
  'flow-music',
  'flow-sounds',
];

const READERS: [
  attribute: string,
  on: (tag: Tag) => boolean,
  code: Problem['code'],
  read: (text: string, what: string) => unknown,
][] = [
  ['data-flow-data', () => true, 'broken-json', parseJson],
  ['initial-data', ({ name }) => name === 'flow-root', 'broken-json', parseJson],
  ['duration', ({ name }) => CUTSCENES.includes(name) || name === 'flow-toasts', 'bad-time', parseTime],
];

/** The one check of a flow's markup, which every tool runs. */
export function problemsOf(graph: FlowGraph, scripting: Scripting): Problem[] {
  const problems: Problem[] = [];
  const report: Report = ({ name, attributes, line }, code, message) => {
    const named = isLayer({ name } as Tag) && attributes.get('name');
    problems.push({ code, line, message: `<${name}${named ? ` name="${named}"` : ''}>: ${message}` });
  };
  checkNames(graph, scripting, report);
  checkNesting(graph.root, report);
  const tags = descendants(graph.root, ({ name }) => name === 'flow-root');
  const offersAd = tags.find(({ attributes }) => attributes.has('data-flow-ad'));
  if (offersAd && !tags.some(({ name }) => name === 'flow-portal'))
    report(offersAd, 'bad-attribute', NO_PORTAL);
  for (const tag of [graph.root, ...tags.filter(({ name }) => name !== 'flow-root')]) {
    const check = (code: Problem['code'], read: () => unknown): void => {
      try {
        read();
      } catch (error) {
        report(tag, code, (error as Error).message);
      }
    };
    for (const [attribute, on, code, read] of READERS)
      if (on(tag)) check(code, () => read(tag.attributes.get(attribute) ?? '', attribute));
    for (const [name, text] of tag.attributes)
      check('bad-attribute', () => checkAttribute(tag.name, name, text));
  }
  for (const node of graph.nodes) {
    const { tag } = node;
    if (!tag) continue;
    if (
      node.kind === 'substage' &&
      parseFlag(tag.attributes.get('no-dismiss')) &&
      !hasWayOut(node, graph, scripting)
    ) {
      report(
        tag,
        'no-way-out',
        'It has no-dismiss, and nothing closes it. Give it a button with data-flow-pop.',
      );
    }
  }
  return problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

/** Reports the first layer that each tag hides. */
function checkNesting(outer: Tag, report: Report): void {
  const stops = ({ name }: Tag): boolean => name.startsWith('flow-') && !BOXLESS.includes(name);
  const inside = descendants(outer, stops).filter(stops);
  const hidden = holdsNoLayers(outer.name) && inside.find(isLayer);
  if (hidden) report(hidden, 'nested', nestedLayer(outer.name));
  for (const tag of inside) if (holdsNoLayers(tag.name)) checkNesting(tag, report);
}

function checkNames({ root, nodes, edges }: FlowGraph, { added }: Scripting, report: Report): void {
  const known = { stage: new Catalog('stage'), substage: new Catalog('substage') };
  for (const { kind, name, tag } of [...nodes, ...added, { kind: 'substage', name: CONFIRM } as FlowNode]) {
    if (name && !known[kind].get(name)) known[kind].add(name, {});
    else if (tag && name) report(tag, 'duplicate-name', duplicateName(tag.name));
    else if (tag) report(tag, 'missing-name', missingName('title'));
  }
  const starts = parseNames(root.attributes.get('url-start'), (name) => !!known.stage.get(name));
  const asked = [
    ...edges,
    ...starts.map((name) => ({ to: { kind: 'stage', name } as FlowNode, by: 'url-start', tag: root })),
  ];
  for (const { to, by, tag } of asked) {
    if (!tag || known[to.kind].get(to.name)) continue;
    const { message } = known[to.kind].unknown(to.name, known[to.kind === 'stage' ? 'substage' : 'stage']);
    report(tag, 'unknown-target', `Its ${by} leads nowhere. ${message}`);
  }
}

/** An overlay is left by its own pop, or by a change of stage from it, from any overlay that it opens, or from the root. */
function hasWayOut(overlay: FlowNode, { root, nodes, edges }: FlowGraph, scripting: Scripting): boolean {
  const has = (tag: Tag | undefined, test: RegExp): boolean =>
    !!tag &&
    contentOf(tag).some(({ name, attributes }) =>
      [name, ...attributes.keys()].some((word) => test.test(word)),
    );
  if (
    has(overlay.tag, /^(data-flow-pop|flow-(cutscene|splash|credits|seats))$/) ||
    has(root, /^data-flow-pop$/)
  )
    return true;
  const reached = new Set([overlay]);
  for (const node of reached) {
    const opens = edges
      .filter(({ from, to }) => from === node && to.kind === 'substage')
      .map(({ to }) => to.name);
    for (const next of nodes) if (next.kind === 'substage' && opens.includes(next.name)) reached.add(next);
  }
  // Inline handlers and the game's own elements are code too.
  const leaves = /^(data-flow-(to|restart|backtrack)|flow-quit|on[a-z]+)$/;
  const custom = ({ name }: Tag): boolean => name.includes('-') && !name.startsWith('flow-');
  return (
    has(root, /^data-flow-(to|restart|backtrack)$/) ||
    [...reached].some(
      (node) =>
        node.tag?.attributes.has('src') ||
        has(node.tag, leaves) ||
        contentOf(node.tag ?? root).some(custom) ||
        scripting.closes(node),
    )
  );
}
