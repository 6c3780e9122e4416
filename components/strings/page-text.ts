import { phrasesIn, rootOf, type Shell } from '../../src/shell/element/index.js';
import { ShownLabel, ShownSentence, type ShownPhrase } from './shown-phrases.js';

/** The phrases of a root, each under a node of its own. They outlast a flow, as kept content does. */
const phrases = new WeakMap<Node, Map<string, ShownPhrase>>();
/** Text nodes that are part of a sentence, and so must not start another. */
const taken = new WeakSet<Node>();

/** Translates what the author has written in a root: what is there now, and what is later built from its templates. */
export class PageText {
  readonly #root: HTMLElement;
  #blank = false;

  constructor({ root, flow }: Shell) {
    this.#root = root;
    if (!taken.has(root)) this.#add([...root.childNodes]);
    taken.add(root);
    flow.lifetime.on(root, 'flow-content', ({ detail, target }) => {
      if (rootOf(target as Node) === root) this.#add(detail.nodes);
    });
  }

  /** Writes every phrase again, in the root's language or, with `blank`, as nothing. */
  show(blank: boolean): void {
    this.#blank = blank;
    const walker = document.createTreeWalker(
      this.#root,
      NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT,
      (node) => (node.nodeName === 'FLOW-ROOT' ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT),
    );
    // First, because a sentence may move its nodes.
    const all: ShownPhrase[] = [];
    while (walker.nextNode()) all.push(...(phrases.get(walker.currentNode)?.values() ?? []));
    for (const phrase of all) phrase.show(blank);
  }

  #add(nodes: readonly Node[]): void {
    const runs: Node[][] = [];
    for (const node of nodes) {
      if (runs.at(-1)?.at(-1) === node.previousSibling) runs.at(-1)?.push(node);
      else runs.push([node]);
    }
    for (const phrase of runs.flatMap((run) => [...phrasesIn(run)])) {
      const isLabel = 'attribute' in phrase;
      const texts = isLabel ? [] : phrase.nodes.filter((node) => node instanceof Text);
      const [node, name] = isLabel ? [phrase.element, phrase.attribute] : [texts[0] as Node, ''];
      const own = phrases.get(node) ?? new Map<string, ShownPhrase>();
      if (own.has(name) || texts.some((text) => taken.has(text))) continue;
      for (const text of texts) taken.add(text);
      const shown = isLabel ? new ShownLabel(phrase) : new ShownSentence(phrase);
      phrases.set(node, own.set(name, shown));
      shown.show(this.#blank);
    }
  }
}
