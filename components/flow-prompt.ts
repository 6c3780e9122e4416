import { nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { cleanName } from '../src/shell/attributes.js';
import { define } from '../src/shell/base-element.js';
import { BindingView } from '../src/shell/binding-view.js';

/**
 * Shows what makes an action on the device that the player used last: a key, a pad control, or the touch button's label.
 *
 * @tag flow-prompt
 * @attr {string} action - The action's name.
 * @attr {string} device - Keeps to one device, such as `keyboard` or `pad1`.
 * @csspart glyph - The label. It is also the part `keyboard`, `pad` or `touch`.
 */
export class FlowPrompt extends BindingView {
  static override properties: PropertyDeclarations = { action: {}, device: {} };

  declare action: string | undefined;
  declare device: string | undefined;

  /** @internal */
  protected override get named(): string[] {
    return [cleanName(this.action)];
  }

  protected override render(): TemplateResult | typeof nothing {
    const input = this.session?.input;
    const action = cleanName(this.action);
    if (!input?.bindings.actions.includes(action)) return nothing;
    const device = cleanName(this.device) || input.device;
    if (device === 'touch') return this.glyph(this.text(input.bindings.defaults(action).label), device);
    const [control] = input.bindings.controls(action, device === 'keyboard' ? 'keys' : 'pad');
    return this.glyph(control ? this.label(control, device) : '—', device);
  }
}

define('flow-prompt', FlowPrompt);

declare global {
  interface HTMLElementTagNameMap {
    'flow-prompt': FlowPrompt;
  }
}
