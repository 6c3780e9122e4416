import { css, type CSSResultGroup } from '@lit/reactive-element';
import { html, type TemplateResult } from 'lit/html.js';
import {
  catchAndReport,
  deviceKind,
  FlowLitElement,
  onAbort,
  translate,
  type Joined,
  type ShellState,
} from '../../src/shell/element/index.js';
import { keyLabel, padFamily, padLabel, readKeyLayout, type KeyLayout } from './labels.js';

/** An element that shows keys and pad controls by the names that the player knows. */
export abstract class BindingView extends FlowLitElement {
  static override readonly observedState: readonly (keyof ShellState)[] = ['strings', 'device', 'padCount'];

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

  /** The actions that the markup names. */
  protected abstract get named(): string[];

  protected override async join({ shell, signal }: Joined): Promise<void> {
    const { bindings } = shell.input;
    onAbort(
      signal,
      bindings.subscribe(() => this.requestUpdate()),
    );
    // By now every `flow-action` of the screen has been declared.
    await Promise.resolve();
    if (signal.aborted) return;
    for (const action of this.named) catchAndReport(this, () => bindings.defaults(action));
    this.#layout = await readKeyLayout();
    this.requestUpdate();
  }

  protected label(control: string, device: string): string {
    if (deviceKind(device) !== 'pad') return translate(this, keyLabel(control, this.#layout));
    return translate(this, padLabel(control, padFamily(this.shell?.input.pads.get(device))));
  }

  protected glyph(label: string, device: string): TemplateResult {
    return html`<kbd part="glyph ${deviceKind(device)}">${label}</kbd>`;
  }
}
