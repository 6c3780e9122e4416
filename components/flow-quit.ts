import { css, type CSSResultGroup } from '@lit/reactive-element';
import { html, type TemplateResult } from 'lit/html.js';
import {
  cleanName,
  define,
  FlowLitElement,
  reportAuthoringError,
  reportRejection,
  translate,
  type Joined,
} from '../src/shell/element/index.js';

/**
 * Ends the flow when its stage is entered: every visit exits, the lifetime ends, and only the farewell stays.
 * Where a portal forbids quitting, it goes back to the first stage.
 *
 * @tag flow-quit
 * @slot - The farewell. Default: "Thanks for playing!"
 * @fires flow-end - On the root, once all has been released.
 */
export class FlowQuit extends FlowLitElement {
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

  protected override join({ visit, shell }: Joined): void {
    if (visit.kind === 'lifetime')
      return reportAuthoringError(
        this,
        'It is outside any stage, and would end the game at once. Move it into a <flow-stage>.',
      );
    if (shell.forbidden.includes('quit')) {
      const home = cleanName(shell.root.initial) || (shell.names('stage')[0] as string);
      return void (home === visit.name || reportRejection(this, visit.transition(home)));
    }
    if (shell.root.matches(':fullscreen')) void document.exitFullscreen();
    void shell.quit(visit);
  }

  protected override render(): TemplateResult {
    const empty = !this.firstElementChild && !this.textContent.trim();
    return html`<slot></slot>${empty ? html`<p>${translate(this, 'Thanks for playing!')}</p>` : ''}`;
  }
}

define('flow-quit', FlowQuit);

declare global {
  interface HTMLElementTagNameMap {
    'flow-quit': FlowQuit;
  }
}
