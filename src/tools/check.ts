import { cleanName } from '../shell/markup/attributes.js';
import { graphOf, mermaidOf, type FlowNode } from './graph.js';
import { parseHtml, TooDeep, type SourceTag } from './html.js';
import { descendants } from './markup.js';
import { problemsOf, type Problem } from './problems.js';

// For tools that look at a running root, as the devtools do.
export { keyOf, linksOf, mermaidOf, type FlowEdge, type FlowGraph, type FlowNode } from './graph.js';
export { readFlow } from './live-flow.js';
export type { Problem };

export interface CheckOptions {
  /** The source of the page's external scripts, in which the check looks for `addStage` calls and for what closes overlays. */
  readonly scripts?: readonly string[];
}

const ADDS = /\badd(Stage|Substage)\s*\(\s*(['"`])(.*?)\2/g;

/** Checks the flow of every root in a page. */
export function checkFlow(html: string, { scripts }: CheckOptions = {}): Problem[] {
  let tags: SourceTag[];
  try {
    tags = descendants(parseHtml(html)) as SourceTag[];
  } catch (error) {
    if (error instanceof TooDeep) return [{ code: 'nested', line: error.line, message: error.message }];
    throw error;
  }
  const own = tags.filter(
    ({ name, attributes }) => name === 'script' && !attributes.get('src')?.includes('stageflow'),
  );
  const unread = !scripts && own.some(({ attributes }) => attributes.has('src'));
  const code = [...own.map(({ text }) => text), ...(scripts ?? [])].join('\n');
  const added = [...code.matchAll(ADDS)].map(
    ([, kind = '', , name]) => ({ kind: kind.toLowerCase(), name: cleanName(name) }) as FlowNode,
  );
  const closesAny = unread || /\b(popSubstage|unwind)\b/.test(code);
  const setsHooks = /\bhooks\b/.test(code);
  const closes = ({ name }: FlowNode): boolean => closesAny || (setsHooks && code.includes(name));
  return tags
    .filter(({ name }) => name === 'flow-root')
    .flatMap((root) => problemsOf(graphOf(root), { added, closes }));
}

/** The flow of a page's first root, as a Mermaid flowchart. */
export function flowToMermaid(html: string): string {
  const root = descendants(parseHtml(html)).find(({ name }) => name === 'flow-root');
  if (!root) throw new Error('This HTML has no <flow-root>. Pass the text of the page, not its path.');
  return mermaidOf(graphOf(root));
}
