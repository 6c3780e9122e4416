import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import type { Stop } from '../src/flow/types.js';
import type { Binding, BindingKind } from '../src/input/bindings.js';
import { controlsNamed } from '../src/input/control-names.js';
import { cleanName, parseNames } from '../src/shell/attributes.js';
import { define, SlotElement } from '../src/shell/base-element.js';
import { checked, complain } from '../src/shell/mistakes.js';
import { rootOf } from '../src/shell/tree.js';
import { VisitController } from '../src/shell/visit-controller.js';

/**
 * Declares an action, or replaces a built-in one's bindings. In the root it lasts throughout; in a stage, for the visit.
 *
 * @tag flow-action
 * @attr {string} name - The name that `visit.input` knows it by.
 * @attr {string} keys - `KeyboardEvent.code` values, such as `Space KeyW`.
 * @attr {string} pad - Pad controls by place, such as `south rt stick-up`.
 * @attr {string} label - What players see. Default: the name.
 */
export class FlowAction extends SlotElement {
  static override properties: PropertyDeclarations = { name: {}, keys: {}, pad: {}, label: {} };

  // Not `none`: an element left open by a self-closing tag holds all that follows it.
  static override styles: CSSResultGroup = css`
    :host {
      display: contents;
    }
  `;

  declare name: string | undefined;
  declare keys: string | undefined;
  declare pad: string | undefined;
  declare label: string | undefined;

  #declared: { as: string; undo: Stop | undefined } | undefined;

  constructor() {
    super();
    // oxlint-disable-next-line no-new -- it adds itself to the element
    new VisitController(this, () => {
      this.#declare();
      return [() => this.#withdraw()];
    });
  }

  protected override updated(): void {
    if (this.#declared && this.#declared.as !== this.#markup) this.#declare();
  }

  get #markup(): string {
    return JSON.stringify([this.name, this.keys, this.pad, this.label]);
  }

  #declare(): void {
    this.#withdraw();
    const name = cleanName(this.name);
    if (!name) complain(this, 'It has no name. Add one, as in name="jump".');
    const binding: Partial<Binding> = {
      label: cleanName(this.label) || undefined,
      keys: this.#read('keys'),
      pad: this.#read('pad'),
    };
    this.#declared = {
      as: this.#markup,
      undo: name ? rootOf(this)?.input.bindings.declare(name, binding) : undefined,
    };
  }

  #withdraw(): void {
    this.#declared?.undo?.();
    this.#declared = undefined;
  }

  #read(kind: BindingKind): string[] | undefined {
    if (typeof this[kind] !== 'string') return undefined;
    return parseNames(this[kind]).flatMap((name) => checked(this, () => controlsNamed(name, kind)) ?? []);
  }
}

define('flow-action', FlowAction);

declare global {
  interface HTMLElementTagNameMap {
    'flow-action': FlowAction;
  }
}
