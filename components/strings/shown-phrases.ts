// A phrase on the page. A label that a script has set, and text in a node that it has made, are left alone.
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
  readonly #nodes: readonly Node[];
  readonly #values: ReadonlyMap<Node, string>;
  /** The author's text nodes, with what each says untranslated and what it was left with. */
  readonly #texts = new Map<Node, { source: string; written: string }>();
  #added: ChildNode[] = [];
  #hidden: HTMLElement[] = [];
  #shown: string | undefined;
  #watcher: MutationObserver | undefined;

  constructor({ nodes, values }: Sentence<Node>) {
    this.#nodes = nodes;
    this.#values = values;
    for (const node of nodes)
      if (node instanceof Text) this.#texts.set(node, { source: node.data, written: node.data });
  }

  show(blank = false, records = this.#watcher?.takeRecords() ?? []): void {
    const nodes = this.#nodes;
    const first = nodes[0] as Node;
    // A framework writes one of a sentence's nodes again, and takes the others to be as it left them.
    for (const [node, text] of this.#texts) {
      if (node.nodeValue === text.written && !records.some(({ target }) => target === node)) continue;
      text.source = text.written = node.nodeValue ?? '';
      this.#shown &&= 'stale';
    }
    const intact = nodes.every((node) => node.parentNode && node.parentNode === first.parentNode);
    const source = nodes
      .map((node) => this.#texts.get(node)?.source ?? `{${this.#values.get(node)}}`)
      .join('');
    const now = Object.fromEntries([...this.#values].map(([node, name]) => [name, node.textContent ?? '']));
    const text = !intact ? undefined : blank ? '' : translationOf(first, source, now);
    const pieces = text === undefined ? undefined : this.#piecesOf(spacedAs(source, text), now);
    const shown =
      pieces &&
      JSON.stringify(pieces.map((piece) => (typeof piece === 'string' ? piece : nodes.indexOf(piece))));
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#restore(intact);
    if (pieces) this.#write(pieces);
    this.#watch();
  }

  /** The translation's words, and between them the nodes of its values. A value that comes again is copied. */
  #piecesOf(text: string, now: Record<string, string>): (string | Node)[] {
    const left = [...this.#values];
    return text.split(PLACEHOLDER).map((piece, i) => {
      if (i % 2 === 0) return piece;
      const place = left.findIndex(([, name]) => name === piece);
      if (place >= 0) return left.splice(place, 1)[0]?.[0] as Node;
      return Object.hasOwn(now, piece) ? (now[piece] as string) : `{${piece}}`;
    });
  }

  #write(pieces: (string | Node)[]): void {
    const values = [...this.#values.keys()] as HTMLElement[];
    const [first] = this.#texts.keys() as Iterable<Text>;
    // An option with no value sends its text.
    const option = first?.parentElement;
    if (option instanceof HTMLOptionElement) option.setAttribute('value', option.value);
    for (const [node, text] of this.#texts)
      node.nodeValue = text.written = node === first && !values.length ? (pieces as string[]).join('') : '';
    if (!values.length) return;
    const nodes = pieces.map((piece) => (typeof piece === 'string' ? new Text(piece) : piece));
    this.#added = nodes.filter((node) => node instanceof Text);
    this.#hidden = values.filter((node) => !node.hidden && !nodes.includes(node));
    for (const node of this.#hidden) node.hidden = true;
    first?.before(...nodes);
  }

  #restore(intact: boolean): void {
    for (const [node, text] of this.#texts) node.nodeValue = text.written = text.source;
    for (const node of this.#hidden.splice(0)) node.hidden = false;
    if (intact) this.#added[0]?.before(...this.#nodes);
    for (const node of this.#added.splice(0)) node.remove();
  }

  /** A new count may need another plural, and a framework's new words another key. The observer goes when the nodes do. */
  #watch(): void {
    const nodes = this.#nodes;
    const parent = nodes[0]?.parentNode;
    if (this.#watcher) return void this.#watcher.takeRecords();
    this.#watcher = new MutationObserver((records) => this.show(false, records));
    for (const node of nodes)
      this.#watcher.observe(node, { subtree: true, childList: true, characterData: true });
    // Text nodes lie side by side only where a framework made them, which may take one away.
    if (parent && this.#texts.size > this.#values.size + 1)
      this.#watcher.observe(parent, { childList: true });
  }
}

/** With the white space that the source has at its ends. */
function spacedAs(source: string, text: string): string {
  return (
    source.slice(0, source.length - source.trimStart().length) + text + source.slice(source.trimEnd().length)
  );
}
