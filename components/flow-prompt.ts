import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { cleanName, define, deviceKind, translate } from '../src/shell/element/index.js';
import { BindingView } from './bindings/binding-view.js';

/**
 * Shows what makes an action on the device that the player used last: a key, a pad control, or else the action's label.
 *
 * @tag flow-prompt
 * @attr {string} action - The action's name.
 * @attr {string} device - Keeps to one device, such as `keyboard` or `pad1`.
 * @csspart glyph - The label. It is also the part `keyboard`, `pad`, `touch` or `custom`.
 */
export class FlowPrompt extends BindingView {
  static override properties: PropertyDeclarations = { action: {}, device: {} };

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

  declare action: string | undefined;
  declare device: string | undefined;

  protected override get named(): string[] {
    return [cleanName(this.action)];
  }

  protected override render(): TemplateResult | typeof nothing {
    const input = this.shell?.input;
    const action = cleanName(this.action);
    if (!input?.bindings.actions.includes(action)) return nothing;
    const device = cleanName(this.device) || input.device;
    const kind = deviceKind(device);
    if (kind === 'touch' || kind === 'custom')
      return glyph(translate(this, input.bindings.defaults(action).label), device);
    const second = device === 'keyboard2' ? input.bindings.controls(action, 'keys2') : [];
    // The second player shares such keys as Escape with the first.
    const [control] = [...second, ...input.bindings.controls(action, kind === 'keyboard' ? 'keys' : 'pad')];
    return glyph(control ? this.label(control, device) : '—', device);
  }
}

const glyph = (label: string, device: string): TemplateResult =>
  html`<kbd part="glyph ${deviceKind(device)}">${label}</kbd>`;

define('flow-prompt', FlowPrompt);

declare global {
  interface HTMLElementTagNameMap {
    'flow-prompt': FlowPrompt;
  }
}
