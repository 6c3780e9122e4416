import type { PropertyValues } from '@lit/reactive-element';
import { render, type RootPart } from 'lit/html.js';
import { FlowElement } from './flow-element.js';
import type { ShellState } from './shell.js';

/** A `FlowElement` that draws with Lit's templates, and draws again when the translations change. */
export abstract class FlowLitElement extends FlowElement {
  static override readonly observedState: readonly (keyof ShellState)[] = ['strings'];

  #part: RootPart | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#part?.setConnected(true);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#part?.setConnected(false);
  }

  protected abstract render(): unknown;

  /** Without the slot, which is the template's to place. */
  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const shadow = super.createRenderRoot();
    shadow.lastChild?.remove();
    return shadow;
  }

  protected override update(changed: PropertyValues): void {
    const content = this.render();
    super.update(changed);
    this.#part = render(content, this.renderRoot, { host: this });
  }
}
