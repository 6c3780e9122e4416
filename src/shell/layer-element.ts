import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import type { Stage } from '../flow/types.js';
import type { Visit } from '../flow/visit.js';
import { flag, setState, SlotElement } from './base-element.js';
import { complain } from './mistakes.js';
import { rootOf } from './tree.js';

type AnyStage = Stage<never, never, never> | Stage<unknown, unknown, never> | (Stage<never> & object);

/** A stage object, or a function that makes one or imports a module whose default export is one. */
export type Hooks = AnyStage | (() => AnyStage | PromiseLike<AnyStage | { default: AnyStage }>);

/** What `<flow-stage>` and `<flow-substage>` share. */
export class LayerElement extends SlotElement {
  static override properties: PropertyDeclarations = {
    name: { reflect: true },
    src: {},
    preload: flag('preload'),
    effect: { reflect: true },
    hooks: { attribute: false },
  };

  // Layers sit at negative depths, so that the root's other children lie above them with no styling.
  // Nothing that changes with a state is inherited: that would restyle all of the kept content on each switch.
  static override styles: CSSResultGroup = css`
    :host {
      display: block;
      position: absolute;
      inset: 0;
      z-index: -1000;
      box-sizing: border-box;
      contain: strict;
    }
    :host(:not(:state(active), :state(leaving))) {
      content-visibility: hidden !important;
      clip-path: inset(50%) !important;
    }
    ::slotted(flow-canvas) {
      position: absolute;
      inset: 0;
      z-index: -1;
    }
    span {
      position: absolute;
      outline: none;
    }
  `;

  /** The name that requests use. */
  declare name: string | undefined;
  /** A module whose default export is the stage object. It resolves against the document. */
  declare src: string | undefined;
  /** Fetches `src`, or calls an importing `hooks`, as soon as the root starts. */
  declare preload: boolean | undefined;
  /** `fade`, `slide` or `iris`. */
  declare effect: string | undefined;
  /** The stage object, or a function that imports one. It is read on each entry, and wins over `src`. */
  declare hooks: Hooks | undefined;
  /** The visit under way, if there is one. */
  visit: Visit | undefined;

  /** Holds focus where no control does. A `tabindex` on the host would take its children out of the tab order. */
  readonly #anchor = Object.assign(document.createElement('span'), { tabIndex: -1 });

  override connectedCallback(): void {
    super.connectedCallback();
    const root = rootOf(this);
    if (!root) complain(this, 'It is outside any <flow-root>. Move it inside one.');
    // The root is not yet upgraded if it was defined later; it then finds its stages itself.
    else (root.controller as typeof root.controller | undefined)?.stagesChanged();
  }

  override focus(options?: FocusOptions): void {
    this.#anchor.focus(options);
  }

  /** @internal On the element, so that the copy of the kit that defined it is the one that sets it. */
  setState(name: string, on: boolean): void {
    setState(this, name, on);
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const shadow = super.createRenderRoot();
    shadow.prepend(this.#anchor);
    return shadow;
  }
}

/** Either kind of layer, with the members of both. */
export type AnyLayer = LayerElement & {
  readonly pauseMenu?: string | undefined;
  readonly backtracks?: boolean | undefined;
  readonly live?: boolean | undefined;
  readonly noDismiss?: boolean | undefined;
};
