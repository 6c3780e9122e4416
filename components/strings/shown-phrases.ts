// A phrase on the page. Each changes only while it holds what was last written here, so a script's own text stays.
import { PLACEHOLDER, translationOf, type Label, type Sentence } from '../../src/shell/element/index.js';

export interface ShownPhrase {
  /** `blank` shows nothing, while the language is not yet known. */
  show(blank?: boolean): void;
}

export class ShownLabel implements ShownPhrase {
  readonly #label: Label<Node>;
  readonly #source: string;
  #written: string;

  constructor(label: Label<Node>) {
    this.#label = label;
    this.#source = this.#written = (label.element as Element).getAttribute(label.attribute) ?? '';
  }

  show(): void {
    const { key, attribute } = this.#label;
    const element = this.#label.element as Element;
    const text = translationOf(element, key) ?? this.#source;
    if (text !== this.#written && element.getAttribute(attribute) === this.#written)
      element.setAttribute(attribute, (this.#written = text));
  }
}

/** It removes none of the author's nodes, because a framework that made one would fail on finding it gone. */
export class ShownSentence implements ShownPhrase {
  readonly #sentence: Sentence<Node>;
  /** The author's text nodes, with what they held at first and what they were left with. */
  readonly #texts: { readonly node: Text; readonly source: string; written: string }[];
  #added: ChildNode[] = [];
  #hidden: HTMLElement[] = [];
  #shown: string | undefined;
  #watcher: MutationObserver | undefined;

  constructor(sentence: Sentence<Node>) {
    this.#sentence = sentence;
    this.#texts = sentence.nodes
      .filter((node) => node instanceof Text)
      .map((node) => ({ node, source: node.data, written: node.data }));
  }

  show(blank = false): void {
    const { key, nodes, values } = this.#sentence;
    const first = nodes[0] as ChildNode;
    const intact = nodes.every((node) => node.parentNode && node.parentNode === first.parentNode);
    if (!intact || this.#texts.some(({ node, written }) => node.data !== written)) return;
    const now = Object.fromEntries([...values].map(([node, name]) => [name, node.textContent ?? '']));
    const text = blank ? '' : translationOf(first, key, now);
    if (text && values.size) this.#watchValues();
    const pieces = text === undefined ? undefined : this.#piecesOf(text, now);
    const shown = pieces
      ?.map((piece) => (typeof piece === 'string' ? piece : nodes.indexOf(piece)))
      .join('\0');
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#restore();
    if (pieces) this.#write(pieces);
  }

  /** The translation's words, and between them the nodes of its values. A value that comes again is copied. */
  #piecesOf(text: string, now: Record<string, string>): (string | Node)[] {
    const left = [...this.#sentence.values];
    const source = this.#sentence.nodes
      .map((node) => (node.nodeValue === null ? '{}' : this.#sourceOf(node)))
      .join('');
    const spaced = (/^\s*/.exec(source)?.[0] ?? '') + text + source.slice(source.trimEnd().length);
    return spaced.split(PLACEHOLDER).map((piece, i) => {
      if (i % 2 === 0) return piece;
      const place = left.findIndex(([, name]) => name === piece);
      if (place >= 0) return left.splice(place, 1)[0]?.[0] as Node;
      return Object.hasOwn(now, piece) ? (now[piece] as string) : `{${piece}}`;
    });
  }

  #sourceOf(text: Node): string {
    return this.#texts.find(({ node }) => node === text)?.source ?? '';
  }

  #write(pieces: (string | Node)[]): void {
    const { values } = this.#sentence;
    const first = this.#texts[0]?.node as Text;
    // An option with no value sends its text.
    const option = first.parentElement;
    if (option instanceof HTMLOptionElement) option.setAttribute('value', option.value);
    for (const text of this.#texts) {
      const alone = !values.size && text.node === first;
      text.node.data = text.written = alone ? (pieces as string[]).join('') : '';
    }
    if (!values.size) return;
    const nodes = pieces.map((piece) => (typeof piece === 'string' ? new Text(piece) : piece));
    this.#added = nodes.filter((node) => node instanceof Text);
    this.#hidden = ([...values.keys()] as HTMLElement[]).filter(
      (node) => !node.hidden && !nodes.includes(node),
    );
    for (const node of this.#hidden) node.hidden = true;
    first.before(...nodes);
  }

  #restore(): void {
    const { nodes } = this.#sentence;
    for (const text of this.#texts) text.node.data = text.written = text.source;
    for (const node of this.#hidden.splice(0)) node.hidden = false;
    if (!this.#added.length) return;
    this.#added[0]?.before(...nodes);
    for (const node of this.#added.splice(0)) node.remove();
  }

  /** A new count may need another plural. The observer goes when the nodes do. */
  #watchValues(): void {
    if (this.#watcher) return;
    this.#watcher = new MutationObserver(() => this.show());
    for (const node of this.#sentence.values.keys())
      this.#watcher.observe(node, { subtree: true, childList: true, characterData: true });
  }
}
