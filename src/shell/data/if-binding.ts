import { Binding } from './binding.js';
import { isTruthy } from './names.js';

/** `data-flow-if`. The element stays in the tree, where a framework expects it. */
export class IfBinding extends Binding {
  #shown: boolean | undefined;
  /** The element's own inline `display`, while it is hidden. */
  #display = '';

  override undo(): void {
    this.write(true);
  }

  protected write(value: unknown): void {
    const shown = isTruthy(value);
    if (shown === this.#shown) return;
    const element = this.element as HTMLElement;
    element.toggleAttribute('hidden', !shown);
    // Any `display` in the author's CSS beats `hidden`.
    if (!shown) {
      this.#display = element.style.display;
      element.style.setProperty('display', 'none', 'important');
    } else if (this.#shown === false) element.style.setProperty('display', this.#display);
    this.#shown = shown;
  }
}
