import { css, type CSSResultGroup } from '@lit/reactive-element';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import {
  define,
  FlowLitElement,
  setState,
  translate,
  type Joined,
  type ShellState,
} from '../src/shell/element/index.js';

/** Roots that the browser would not make fullscreen, though the player asked. */
const refused = new WeakSet<Element>();

/**
 * A button that puts the whole root, menus and all, in and out of fullscreen. It hides where that is missing, refused or forbidden.
 *
 * @tag flow-fullscreen
 * @slot - The button's label. Default: "Fullscreen".
 * @csspart button - The button.
 * @cssstate active - The root is fullscreen.
 */
export class FlowFullscreen extends FlowLitElement {
  static override readonly observedState: readonly (keyof ShellState)[] = ['strings', 'forbidden'];

  static override styles: CSSResultGroup = css`
    :host {
      display: contents;
    }
  `;

  protected override join({ visit, signal }: Joined): void {
    visit.on(document, 'fullscreenchange', () => this.requestUpdate(), { signal });
  }

  protected override render(): TemplateResult | typeof nothing {
    const root = this.shell?.root;
    if (
      !document.fullscreenEnabled ||
      this.shell?.forbidden.includes('fullscreen') ||
      (root && refused.has(root))
    )
      return nothing;
    const active = !!root?.matches(':fullscreen');
    setState(this, 'active', active);
    const label =
      this.textContent.trim() || this.firstElementChild ? html`<slot></slot>` : translate(this, 'Fullscreen');
    return html`<button part="button" aria-pressed=${active} @click=${() => this.#toggle()}>${label}</button>`;
  }

  async #toggle(): Promise<void> {
    const { shell } = this;
    if (!shell) return;
    const { root } = shell;
    // To some browsers a pad's press is no gesture. A refusal then says nothing of a click.
    const gesture = navigator.userActivation.isActive;
    try {
      await (root.matches(':fullscreen') ? document.exitFullscreen() : root.requestFullscreen());
    } catch {
      if (gesture) refused.add(root);
      this.requestUpdate();
      await this.updateComplete;
      shell.focus();
    }
  }
}

define('flow-fullscreen', FlowFullscreen);

declare global {
  interface HTMLElementTagNameMap {
    'flow-fullscreen': FlowFullscreen;
  }
}
