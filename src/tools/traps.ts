// Finds the overlays that a player could never leave.
import { parseFlag } from '../shell/markup/attributes.js';
import { contentOf, type FlowGraph, type FlowNode } from './graph.js';
import type { Tag } from './markup.js';

/** What is known of the code around the markup. */
export interface Scripting {
  /** The stages and substages that scripts add. */
  readonly added: readonly FlowNode[];
  /** Whether code may close this overlay. */
  closes(overlay: FlowNode): boolean;
}

const POPS = /^(data-flow-pop|flow-(cutscene|splash|credits|seats))$/;
/** Inline handlers are code too. */
const LEAVES = /^(data-flow-(to|restart|backtrack)|flow-quit|on[a-z]+)$/;

function has(tag: Tag | undefined, test: RegExp): boolean {
  return (
    !!tag &&
    contentOf(tag).some(({ name, attributes }) =>
      [
        name,
        ...attributes.keys(),
        ...(attributes.get('data-flow-bind')?.match(/[\w-]+(?=\s*:)/g) ?? []),
      ].some((word) => test.test(word)),
    )
  );
}

/** An overlay is left by its own pop, or by a change of stage from it, from any overlay that it opens, or from the root. */
export function trapsIn({ root, nodes, edges }: FlowGraph, scripting: Scripting): FlowNode[] {
  const overlays = nodes.filter(({ kind }) => kind === 'substage');
  const suspects = overlays.filter(
    ({ tag }) => parseFlag(tag?.attributes.get('no-dismiss')) && !has(tag, POPS),
  );
  if (!suspects.length || has(root, /^data-flow-(pop|to|restart|backtrack)$/)) return [];

  const isGames = ({ name }: Tag): boolean => name.includes('-') && !name.startsWith('flow-');
  const leaves = (node: FlowNode): boolean =>
    node.tag?.attributes.has('src') ||
    has(node.tag, LEAVES) ||
    contentOf(node.tag ?? root).some(isGames) ||
    scripting.closes(node);
  const opening = Map.groupBy(
    edges.filter(({ to }) => to.kind === 'substage'),
    ({ to }) => to.name,
  );
  const free = new Set(overlays.filter(leaves));
  for (const { name } of free)
    for (const { from } of opening.get(name) ?? []) if (from?.kind === 'substage') free.add(from);
  return suspects.filter((overlay) => !free.has(overlay));
}
