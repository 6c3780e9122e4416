import { translationOf } from '../element/translate.js';
import { Binding, sameItems, textOf } from './binding.js';

/** `data-flow-text`. It removes no node, because a framework that made one would fail on finding it gone. */
export class TextBinding extends Binding {
  /** The node that shows the value. */
  #node: Text | undefined;
  /** The element's own text, which stands in for a missing value. */
  #fallback: string | undefined;
  #text: string | undefined;
  #list: unknown[] | undefined;

  override undo(): void {
    if (this.#node) this.#node.data = this.#fallback ?? '';
  }

  protected write(value: unknown): void {
    const list = Array.isArray(value) ? value : undefined;
    if (list && sameItems(list, this.#list)) return;
    this.#list = list?.slice();
    const node = this.#node?.parentNode === this.element ? this.#node : this.#takeOver();
    const text = list?.join(', ') ?? textOf(value) ?? this.#translatedFallback();
    if (text !== this.#text) node.data = this.#text = text;
  }

  #translatedFallback(): string {
    const fallback = this.#fallback ?? '';
    return translationOf(this.element, fallback) ?? fallback;
  }

  #takeOver(): Text {
    const { element } = this;
    this.#fallback ??= element.textContent;
    let node: Text | undefined;
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let text; (text = walker.nextNode() as Text | null);) {
      if (!node && text.parentNode === element) node = text;
      else text.data = '';
    }
    this.#node = node ?? element.appendChild(new Text());
    this.#text = this.#node.data;
    return this.#node;
  }
}
