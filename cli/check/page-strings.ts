import { BUILT_IN_ACTIONS } from '../../src/input/binding.js';
import { cleanName } from '../../src/shell/markup/attributes.js';
import { phrasesIn, type MarkupNode } from '../../src/shell/markup/phrases.js';
import type { SourceTag } from '../../src/tools/html.js';
import { descendants } from '../../src/tools/markup.js';
import { KIT_STRINGS } from './kit-strings.js';

/** A template counts as a plain box here, since its content is translated as it is built. */
function nodeOf(tag: SourceTag | string): MarkupNode {
  if (typeof tag === 'string') return { nodeName: '#text', nodeValue: tag, childNodes: [] };
  return {
    nodeName: tag.name === 'template' ? 'div' : tag.name,
    nodeValue: null,
    childNodes: tag.nodes.map(nodeOf),
    getAttribute: (name) => tag.attributes.get(name) ?? null,
  };
}

/** The keys that a root's markup needs translated, in order, and then those of the kit's elements in it. */
export function stringsOf(root: SourceTag): string[] {
  const optsOut = ({ name, attributes }: Pick<SourceTag, 'name' | 'attributes'>): boolean =>
    name === 'flow-root' || attributes.get('translate')?.trim().toLowerCase() === 'no';
  const tags = descendants(root, optsOut).filter((tag) => !optsOut(tag)) as SourceTag[];
  const own = tags.flatMap(({ name, attributes, text }) => [
    attributes.has('data-flow-confirm') &&
      (cleanName(attributes.get('data-flow-confirm')) || 'Are you sure?'),
    attributes.has('data-flow-text') && /\p{L}/u.test(text) && cleanName(text),
    name === 'flow-action' &&
      cleanName(
        attributes.get('label') ??
          (BUILT_IN_ACTIONS.includes(attributes.get('name') ?? '') ? '' : attributes.get('name')),
      ),
  ]);
  const used = new Set([root, ...tags].flatMap(({ name, attributes }) => [name, ...attributes.keys()]));
  const kit = Object.entries(KIT_STRINGS).flatMap(([names, strings]) =>
    names.split(' ').some((name) => used.has(name)) ? strings : [],
  );
  const phrases = [...phrasesIn(root.nodes.map(nodeOf))].map(({ key }) => key);
  return [...new Set([...phrases, ...own, ...kit])].filter((key): key is string => !!key);
}
