import { Catalog } from '../flow/catalog.js';
import { cleanName, parseJson, parseNames, parseTime } from '../shell/markup/attributes.js';
import { checkAttribute } from '../shell/markup/bindings.js';
import {
  CONFIRM,
  duplicateName,
  holdsNoLayers,
  missingName,
  nestedLayer,
  NO_PORTAL,
  requestOf,
} from '../shell/markup/rules.js';
import { CUTSCENES, type FlowGraph, type FlowNode } from './graph.js';
import { descendants, isLayer, type Tag } from './markup.js';
import { trapsIn, type Scripting } from './traps.js';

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

type Report = (tag: Tag, code: Problem['code'], message: string) => void;

/** To find the nearest name means reading them all, so only the first few mistakes get one. */
const MAX_SUGGESTED = 20;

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
  const offersAd = tags.find(
    ({ attributes }) => cleanName(attributes.get('data-flow-ad') ?? 'false').toLowerCase() !== 'false',
  );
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
    check('bad-attribute', () => requestOf((name) => tag.attributes.has(name)));
    for (const [name, text] of tag.attributes)
      check('bad-attribute', () => checkAttribute(tag.name, name, text));
  }
  for (const { tag } of trapsIn(graph, scripting))
    report(
      tag as Tag,
      'no-way-out',
      'It has no-dismiss, and nothing closes it. Give it a button with data-flow-pop.',
    );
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
  let suggested = 0;
  for (const { to, by, tag } of asked) {
    if (!tag || known[to.kind].get(to.name)) continue;
    const other = known[to.kind === 'stage' ? 'substage' : 'stage'];
    const message =
      suggested++ < MAX_SUGGESTED
        ? known[to.kind].unknown(to.name, other).message
        : `There is no ${to.kind} "${to.name}".`;
    report(tag, 'unknown-target', `Its ${by} leads nowhere. ${message}`);
  }
}
