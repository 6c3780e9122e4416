import { css, html, type CSSResultGroup, type TemplateResult } from 'lit';
import type { Stop } from '../flow/types.js';
import type { Visit } from '../flow/visit.js';
import { keyLabel, padFamily, padLabel, readKeyLayout, type KeyLayout } from '../input/labels.js';
import { checked } from './mistakes.js';
import type { Session } from './session.js';
import { ViewElement } from './view-element.js';

/** An element that shows keys and pad controls by the names that the player knows. */
export class BindingView extends ViewElement {
  static override styles: CSSResultGroup = css`
    kbd {
      display: inline-block;
      box-sizing: border-box;
      min-width: 1.6em;
      padding: 0 0.4em;
      border: max(1px, 0.07em) solid;
      border-radius: 0.3em;
      font: inherit;
      line-height: 1.45;
      text-align: center;
      white-space: nowrap;
    }
    [part~='pad'] {
      border-radius: 1em;
    }
  `;

  #layout: KeyLayout | undefined;

  /** @internal */
  protected override join(visit: Visit, session: Session): (Stop | undefined)[] {
    visit.attempt('keyboard layout', async () => {
      // By now every `flow-action` of the screen has been declared.
      await Promise.resolve();
      for (const action of visit.over ? [] : this.named)
        checked(this, () => session.input.bindings.defaults(action));
      this.#layout = await readKeyLayout();
      this.requestUpdate();
    });
    return [];
  }

  /** @internal The actions that the markup names. */
  protected get named(): string[] {
    return [];
  }

  /** @internal */
  protected label(control: string, device: string): string {
    if (!device.startsWith('pad')) return this.text(keyLabel(control, this.#layout));
    return this.text(padLabel(control, padFamily(this.session?.input.pads.get(device))));
  }

  /** @internal */
  protected glyph(label: string, device: string): TemplateResult {
    return html`<kbd part="glyph ${device.replace(/\d+$/, '')}">${label}</kbd>`;
  }
}
