import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import type { Stop } from '../src/flow/types.js';
import type { Visit } from '../src/flow/visit.js';
import { define, setState } from '../src/shell/base-element.js';
import { ViewElement } from '../src/shell/view-element.js';

/** Roots that the browser would not make fullscreen, though the player asked. */
const refused = new WeakSet<Element>();

/**
 * A button that puts the whole root, menus and all, in and out of fullscreen. It hides where that is missing or refused.
 *
 * @tag flow-fullscreen
 * @slot - The button's label. Default: "Fullscreen".
 * @csspart button - The button.
 * @cssstate active - The root is fullscreen.
 */
export class FlowFullscreen extends ViewElement {
  static override styles: CSSResultGroup = css`
    :host {
      display: contents;
    }
  `;

  /** @internal */
  protected override join(visit: Visit): Stop[] {
    return [visit.on(document, 'fullscreenchange', () => this.requestUpdate())];
  }

  protected override render(): TemplateResult | typeof nothing {
    const root = this.session?.root;
    if (!document.fullscreenEnabled || (root && refused.has(root))) return nothing;
    const active = !!root?.matches(':fullscreen');
    setState(this, 'active', active);
    const label =
      this.textContent.trim() || this.firstElementChild ? html`<slot></slot>` : this.text('Fullscreen');
    return html`<button part="button" aria-pressed=${active} @click=${() => this.#toggle()}>${label}</button>`;
  }

  async #toggle(): Promise<void> {
    const { session } = this;
    if (!session) return;
    const { root, screens } = session;
    // To some browsers a pad's press is no gesture. A refusal then says nothing of a click.
    const gesture = navigator.userActivation.isActive;
    try {
      await (root.matches(':fullscreen') ? document.exitFullscreen() : root.requestFullscreen());
    } catch {
      if (gesture) refused.add(root);
      this.requestUpdate();
      await this.updateComplete;
      screens.focus.settle();
    }
  }
}

define('flow-fullscreen', FlowFullscreen);

declare global {
  interface HTMLElementTagNameMap {
    'flow-fullscreen': FlowFullscreen;
  }
}
