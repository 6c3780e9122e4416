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
}
