import { css, html, type CSSResultGroup, type TemplateResult } from 'lit';
import type { Stop } from '../src/flow/types.js';
import type { Visit } from '../src/flow/visit.js';
import { define } from '../src/shell/base-element.js';
import { complain } from '../src/shell/mistakes.js';
import type { Session } from '../src/shell/session.js';
import { ViewElement } from '../src/shell/view-element.js';

/**
 * Ends the flow when its stage is entered: every visit exits, the lifetime ends, and only the farewell stays.
 *
 * @tag flow-quit
 * @slot - The farewell. Default: "Thanks for playing!"
 * @fires flow-end - On the root, once all has been released.
 */
export class FlowQuit extends ViewElement {
  static override styles: CSSResultGroup = css`
    :host {
      position: absolute;
      inset: 0;
      display: grid;
      place-content: center;
      justify-items: center;
      padding: 1em;
      text-align: center;
    }
    p {
      font-size: 1.6em;
    }
  `;

  /** @internal */
  protected override join(visit: Visit, { root }: Session): Stop[] {
    if (visit.kind === 'lifetime') {
      complain(this, 'It is outside any stage, and would end the game at once. Move it into a <flow-stage>.');
      return [];
    }
    if (root.matches(':fullscreen')) void document.exitFullscreen();
    void root.controller.end(visit);
    return [];
  }

  protected override render(): TemplateResult {
    const empty = !this.firstElementChild && !this.textContent.trim();
    return html`<slot></slot>${empty ? html`<p>${this.text('Thanks for playing!')}</p>` : ''}`;
  }
}

define('flow-quit', FlowQuit);

declare global {
  interface HTMLElementTagNameMap {
    'flow-quit': FlowQuit;
  }
}
