import type { PropertyDeclarations } from '@lit/reactive-element';
import { nothing, type TemplateResult } from 'lit/html.js';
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
      return this.glyph(translate(this, input.bindings.defaults(action).label), device);
    const second = device === 'keyboard2' ? input.bindings.controls(action, 'keys2') : [];
    // The second player shares such keys as Escape with the first.
    const [control] = [...second, ...input.bindings.controls(action, kind === 'keyboard' ? 'keys' : 'pad')];
    return this.glyph(control ? this.label(control, device) : '—', device);
  }
}

define('flow-prompt', FlowPrompt);

declare global {
  interface HTMLElementTagNameMap {
    'flow-prompt': FlowPrompt;
  }
}
