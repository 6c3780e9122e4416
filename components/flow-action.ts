import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import type { Stop } from '../src/flow/index.js';
import {
  catchAndReport,
  cleanName,
  define,
  FlowElement,
  missingName,
  onAbort,
  parseNames,
  reportAuthoringError,
  type Binding,
  type BindingKind,
  type Joined,
} from '../src/shell/element/index.js';
import { controlsNamed } from './action/control-names.js';

/**
 * Declares an action, or replaces a built-in one's bindings. In the root it lasts throughout; in a stage, for the visit.
 *
 * @tag flow-action
 * @attr {string} name - The name that `visit.input` knows it by.
 * @attr {string} keys - `KeyboardEvent.code` values, such as `Space KeyW`.
 * @attr {string} pad - Pad controls by place, such as `south rt stick-up`.
 * @attr {string} label - What players see. Default: the name.
 */
export class FlowAction extends FlowElement {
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

  protected override join({ signal }: Joined): void {
    this.#declare();
    onAbort(signal, () => this.#withdraw());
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
    if (!name) reportAuthoringError(this, missingName('jump'));
    const binding: Partial<Binding> = {
      label: cleanName(this.label) || undefined,
      keys: this.#read('keys'),
      pad: this.#read('pad'),
    };
    this.#declared = {
      as: this.#markup,
      undo: name ? this.shell?.input.bindings.declare(name, binding) : undefined,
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
