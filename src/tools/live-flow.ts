import { CONFIRM } from '../shell/markup/rules.js';
import { contentOf, graphOf, keyOf, type FlowGraph, type FlowNode } from './graph.js';
import { tagOf } from './markup.js';
import { problemsOf, type Problem } from './problems.js';

/** Reads and checks a root that is on a page. `declared` is every stage and substage that its flow knows. */
export function readFlow(
  root: Element,
  declared: readonly FlowNode[],
): { graph: FlowGraph; problems: Problem[] } {
  const marked = graphOf(tagOf(root));
  const inMarkup = new Set(marked.nodes.map(keyOf));
  const added = declared.filter((node) => !inMarkup.has(keyOf(node)));
  const nodes = [...marked.nodes, ...added].filter(({ name }) => name !== CONFIRM);
  return { graph: { ...marked, nodes }, problems: problemsOf(marked, { added, closes }) };
}

/** A page does not show its listeners, so any control with no request of its own may have one. */
function closes({ tag }: FlowNode): boolean {
  const mayListen =
    tag &&
    contentOf(tag).some(
      ({ name, attributes }) => /^(button|a|form)$/.test(name) && !attributes.has('data-flow-push'),
    );
  return !!mayListen || !!(tag?.element as { hooks?: unknown } | undefined)?.hooks;
}
