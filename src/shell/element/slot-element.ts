import { ReactiveElement } from '@lit/reactive-element';

/** An element that only styles its children, and so needs no templates. It has a box as soon as it is connected. */
export class SlotElement extends ReactiveElement {
  override connectedCallback(): void {
    // First, because this is also when Lit takes in the properties that were set before upgrade.
    this.performUpdate();
    super.connectedCallback();
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const shadow = super.createRenderRoot();
    shadow.append(document.createElement('slot'));
    return shadow;
  }
}
