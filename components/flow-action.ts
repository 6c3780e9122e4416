import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import type { Stop } from '../src/flow/index.js';
import {
  catchAndReport,
  cleanName,
  define,
  flag,
  FlowElement,
  missingName,
  onAbort,
  parseNames,
  reportAuthoringError,
  type Binding,
  type BindingKind,
  type Joined,
} from '../src/shell/element/index.js';
import { controlsNamed, keyNamed } from './action/control-names.js';
import { sendKeys } from './action/send-keys.js';

/**
 * Declares an action, or replaces a built-in one's bindings. In the root it lasts throughout; in a stage, for the visit.
 *
 * @tag flow-action
 * @attr {string} name - The name that `visit.input` knows it by.
 * @attr {string} keys - `KeyboardEvent.code` values, such as `Space KeyW`.
 * @attr {string} keys2 - The same for a second player on the keyboard, who is the device `keyboard2`.
 * @attr {string} pad - Pad controls by place, such as `south rt stick-up`.
 * @attr {string} sends - A key that the action types into the game, from any device. With no `keys`, that key makes the action too.
 * @attr {boolean} menu - It is only for menus: not heard on a play screen, and with no touch button there.
 * @attr {string} label - What players see. Default: the name.
 */
export class FlowAction extends FlowElement {
  static override properties: PropertyDeclarations = {
    name: {},
    keys: {},
    keys2: {},
    pad: {},
    sends: {},
    menu: flag('menu'),
    label: {},
  };

  // Not `none`: an element left open by a self-closing tag holds all that follows it.
  static override styles: CSSResultGroup = css`
    :host {
      display: contents;
    }
  `;

  declare name: string | undefined;
  declare keys: string | undefined;
  declare keys2: string | undefined;
  declare pad: string | undefined;
  declare sends: string | undefined;
  declare menu: boolean | undefined;
  declare label: string | undefined;

  #declared: { as: string; undo: Stop | undefined } | undefined;

  protected override join({ signal }: Joined): void {
    this.#declare();
    onAbort(signal, () => this.#withdraw());
  }

  protected override updated(): void {
    if (this.#declared && this.#declared.as !== this.#markup) this.#declare();
  }

  get #markup(): string {
    return JSON.stringify([this.name, this.keys, this.keys2, this.pad, this.sends, this.menu, this.label]);
  }

  #declare(): void {
    const { shell } = this;
    this.#withdraw();
    const name = cleanName(this.name);
    if (!name) reportAuthoringError(this, missingName('jump'));
    for (const slip of ['key', 'key2', 'send'].filter((each) => this.hasAttribute(each)))
      reportAuthoringError(this, `It has no attribute "${slip}". Write ${slip.replace(/\d?$/, 's$&')}.`);
    const binding: Partial<Binding> = {
      label: cleanName(this.label) || undefined,
      keys: this.#read('keys'),
      keys2: this.#read('keys2'),
      pad: this.#read('pad'),
      menu: this.menu,
      sends: catchAndReport(this, () => keyNamed(this.sends)),
    };
    if (binding.sends && shell) sendKeys(shell);
    this.#declared = {
      as: this.#markup,
      undo: name ? shell?.input.bindings.declare(name, binding) : undefined,
    };
  }

  #withdraw(): void {
    this.#declared?.undo?.();
    this.#declared = undefined;
  }

  #read(kind: BindingKind): string[] | undefined {
    if (typeof this[kind] !== 'string') return undefined;
    return parseNames(this[kind]).flatMap(
      (name) => catchAndReport(this, () => controlsNamed(name, kind)) ?? [],
    );
  }
}

define('flow-action', FlowAction);

declare global {
  interface HTMLElementTagNameMap {
    'flow-action': FlowAction;
  }
}
