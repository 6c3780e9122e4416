import {
  css,
  type CSSResultGroup,
  type PropertyDeclarations,
  type ReactiveElement,
} from '@lit/reactive-element';
import type { Stage } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';
import { flag, setState } from '../element/define.js';
import { reportAuthoringError } from '../element/errors.js';
import type { RootElement } from '../element/shell.js';
import { SlotElement } from '../element/slot-element.js';
import { rootOf } from '../element/tree.js';
import { parseFlag } from '../markup/attributes.js';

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
    play: { converter: (text: string | null) => (text === null ? undefined : parseFlag(text)) },
    hooks: { attribute: false },
  };

  // Layers sit at negative depths, so that the root's other children lie above them with no styling.
  // Nothing that changes with a state is inherited: that would restyle all of the kept content on each switch.
  // `contain` changes too, because Firefox does not lay out a box with size containment again as it stops being hidden.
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
      contain: content;
      clip-path: inset(50%) !important;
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
  /** Whether it is gameplay. Default: as its `pause-menu` and its content say. */
  declare play: boolean | undefined;
  /** The stage object, or a function that imports one. It is read on each entry, and wins over `src`. */
  declare hooks: Hooks | undefined;
  /** The visit under way, if there is one. */
  visit: Visit | undefined;

  /** Holds focus where no control does. A `tabindex` on the host would take its children out of the tab order. */
  readonly #anchor = Object.assign(document.createElement('span'), { tabIndex: -1 });
  #root: RootElement | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#root = rootOf(this);
    if (!this.#root) reportAuthoringError(this, 'It is outside any <flow-root>. Move it inside one.');
    this.#tellRoot();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#tellRoot();
    this.#root = undefined;
  }

  /** @internal The root hears at once, so that a request in the same task finds a new name. */
  override requestUpdate(...change: Parameters<ReactiveElement['requestUpdate']>): void {
    super.requestUpdate(...change);
    if (this.hasUpdated) this.#tellRoot();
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

  /** `play`, `pause-menu` and `no-dismiss` are part of the shell's state. */
  protected override updated(): void {
    if (this.visit) this.#root?.controller?.update();
  }

  /** A root that is defined later has no controller yet, and finds its layers itself. */
  #tellRoot(): void {
    this.#root?.controller?.layerChanged(this);
  }
}

/** Either kind of layer, with the members of both. */
export type AnyLayer = LayerElement & {
  readonly pauseMenu?: string | undefined;
  readonly backtracks?: boolean | undefined;
  readonly live?: boolean | undefined;
  readonly noDismiss?: boolean | undefined;
};
