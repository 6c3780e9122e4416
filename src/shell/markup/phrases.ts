// Which of a page's text can be translated, and under what key. It needs no DOM, so that tools can list the same keys.
import { cleanName } from './attributes.js';

export const PLACEHOLDER = /{([^{}]*)}/g;

/** The members of a DOM node that this reads. */
export interface MarkupNode {
  readonly nodeName: string;
  readonly nodeValue: string | null;
  readonly childNodes: Iterable<MarkupNode>;
  getAttribute?(name: string): string | null;
}

/** Text, or text and values that stand side by side, as in "You caught {score}". */
export interface Sentence<Node> {
  readonly key: string;
  readonly nodes: readonly Node[];
  /** The nodes that are values, each with its placeholder's name. */
  readonly values: ReadonlyMap<Node, string>;
}

export interface Label<Node> {
  readonly key: string;
  readonly element: Node;
  readonly attribute: string;
}

export type Phrase<Node> = Sentence<Node> | Label<Node>;

const INLINE = /^(span|b|i|em|strong|small|output|time|data|kbd|code|mark|sup|sub|bdi|u|s|var|q)$/;
/** What is in these is code, or a value, or another game's. */
const NO_TEXT = /^(script|style|textarea|template|output|flow-(root|strings))$/;
const LABELS = ['aria-label', 'aria-description', 'title', 'alt', 'placeholder'];

const tagOf = (node: MarkupNode): string => node.nodeName.toLowerCase();
const attribute = (node: MarkupNode, name: string): string | undefined =>
  node.getAttribute?.(name) ?? undefined;
const isText = (node: MarkupNode): boolean => node.nodeName === '#text';

/** The name under which a node stands in a sentence, if it shows a value and nothing else. */
function placeholderOf(node: MarkupNode): string | undefined {
  const tag = tagOf(node);
  if (attribute(node, 'data-flow-if') !== undefined) return undefined;
  // Such as a prompt, which shows the key for its action.
  if (tag.includes('-')) return cleanName(attribute(node, 'action')) || undefined;
  if (!INLINE.test(tag)) return undefined;
  const path = attribute(node, 'data-flow-text');
  if (path !== undefined) return cleanName(path);
  const [only, more] = [...node.childNodes].filter((child) => !isText(child) || child.nodeValue?.trim());
  return only && !more ? placeholderOf(only) : undefined;
}

function labelsOf(node: MarkupNode): string[] {
  const tag = tagOf(node);
  if (/^(option|optgroup)$/.test(tag)) return [...LABELS, 'label'];
  // A button that has a name sends its value.
  const shows = tag === 'input' && /^(button|submit|reset)$/i.test(attribute(node, 'type') ?? '');
  return shows && !attribute(node, 'name') ? [...LABELS, 'value'] : LABELS;
}

/** The phrases in and beneath some nodes that are siblings. `translates` is what their parent's `translate` says. */
export function* phrasesIn<Node extends MarkupNode>(
  nodes: Iterable<Node>,
  translates = true,
): Generator<Phrase<Node>> {
  let run: Node[] = [];
  let values = new Map<Node, string>();
  for (const node of [...nodes, undefined]) {
    const name = node && placeholderOf(node);
    if (node && name !== undefined) values.set(node, name);
    if (node && (isText(node) || values.has(node))) run.push(node);
    else {
      if (translates && run.some(({ nodeValue }) => /\p{L}/u.test(nodeValue ?? ''))) {
        const key = run.map((each) => (values.has(each) ? `{${values.get(each)}}` : each.nodeValue)).join('');
        yield { key: cleanName(key), nodes: run, values };
      }
      [run, values] = [[], new Map()];
    }
    if (node?.getAttribute) yield* phrasesOf(node, translates);
  }
}

function* phrasesOf<Node extends MarkupNode>(element: Node, inherited: boolean): Generator<Phrase<Node>> {
  const said = attribute(element, 'translate')?.trim().toLowerCase();
  const translates = said === undefined ? inherited : said !== 'no';
  const bound = attribute(element, 'data-flow-bind')?.toLowerCase().split(';') ?? [];
  for (const name of translates ? labelsOf(element) : []) {
    const key = cleanName(attribute(element, name));
    if (key && !bound.some((pair) => pair.split(':')[0]?.trim() === name))
      yield { key, element, attribute: name };
  }
  if (!NO_TEXT.test(tagOf(element)) && attribute(element, 'data-flow-text') === undefined)
    yield* phrasesIn(element.childNodes as Iterable<Node>, translates);
}
