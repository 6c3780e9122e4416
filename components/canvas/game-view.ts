import {
  css,
  type CSSResultGroup,
  type PropertyDeclarations,
  type PropertyValues,
} from '@lit/reactive-element';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import {
  catchAndReport,
  FlowLitElement,
  onAbort,
  parseChoice,
  parsePixels,
  setState,
  translate,
  type Joined,
  type Role,
} from '../../src/shell/element/index.js';
import { FITS, fitCanvas, type CanvasLayout, type Fit, type Size } from './fit.js';

interface Sizing {
  readonly markup: string;
  readonly logical: Size | undefined;
  readonly fit: Fit;
}

/** What the player is told in place of the game. With `act` it is a button. */
export interface Notice {
  readonly text: string;
  readonly act?: (() => unknown) | undefined;
}

/** A box that shows a game at its own size or at the box's. Directly in a stage it fills the stage. */
export abstract class GameView extends FlowLitElement {
  static override readonly registersAs: Role = 'game';

  static override properties: PropertyDeclarations = { width: {}, height: {}, fit: {} };

  static override styles: CSSResultGroup = css`
    :host {
      display: block;
      position: relative;
      width: 100%;
      min-width: 0;
      height: 100%;
      aspect-ratio: 16 / 9;
      contain: strict;
      contain-intrinsic-width: 300px;
      direction: var(--flow-source-direction);
    }
    :host(:state(fills)) {
      position: absolute;
      inset: 0;
      z-index: -1;
    }
    [part='veil'] {
      position: absolute;
      inset: 0;
      display: grid;
      place-content: center;
      box-sizing: border-box;
      width: 100%;
      margin: 0;
      padding: 1em;
      border: 0;
      color: #fff;
      background: #000a;
      font: inherit;
      font-size: 1.4em;
      text-align: center;
    }
    button {
      cursor: pointer;
    }
  `;

  declare width: number | string | undefined;
  declare height: number | string | undefined;
  declare fit: Fit | undefined;

  /** By cause. The first is shown. */
  readonly #notices = new Map<string, Notice>();
  #read: Sizing | undefined;

  override connectedCallback(): void {
    setState(this, 'fills', /^flow-(sub)?stage$/.test(this.parentElement?.localName ?? ''));
    super.connectedCallback();
  }

  /** Called when the box, the pixel ratio or the size in the markup may have changed. */
  protected abstract resized(): void;

  protected override join({ visit, signal }: Joined): void {
    const observer = new ResizeObserver(() => this.resized());
    observer.observe(this);
    onAbort(
      signal,
      () => observer.disconnect(),
      () => this.#notices.clear(),
    );
    // Moving to another screen changes the pixel ratio and not the box.
    const watchRatio = (): void => {
      const moved = (): void => {
        watchRatio();
        this.resized();
      };
      visit.on(matchMedia(`(resolution: ${devicePixelRatio}dppx)`), 'change', moved, { once: true, signal });
    };
    watchRatio();
    visit.on(
      visit.element,
      'flow-input',
      ({ detail }) => detail.pressed && detail.actions.includes('confirm') && this.#notice?.act?.(),
      { signal },
    );
  }

  /** Shows a notice over the game or, given none, takes away the one that has this cause. */
  protected setNotice(cause: string, notice?: Notice): void {
    if (notice) this.#notices.set(cause, notice);
    else this.#notices.delete(cause);
    this.requestUpdate();
  }

  /** Where the game goes in the box. Undefined while there is no box. */
  protected measure(logical: Size | undefined, fit: Fit): CanvasLayout | undefined {
    const style = getComputedStyle(this);
    const box = { width: parseFloat(style.width), height: parseFloat(style.height) };
    return this.clientWidth && this.clientHeight ? fitCanvas(box, devicePixelRatio, logical, fit) : undefined;
  }

  /** Read again only when they change, so that a mistake is reported once. */
  protected get sizing(): Sizing {
    const markup = [this.width, this.height, this.fit].join('\n');
    if (this.#read?.markup === markup) return this.#read;
    const logical = catchAndReport(this, () => {
      const [width, height] = [parsePixels(this.width, 'width'), parsePixels(this.height, 'height')];
      if (width && height) return { width, height };
      if (width || height)
        throw new Error('It has only one of width and height. Give it both, or neither to follow its box.');
      return undefined;
    });
    return (this.#read = {
      markup,
      logical,
      fit: catchAndReport(this, () => parseChoice(this.fit, 'fit', FITS)) ?? 'contain',
    });
  }

  protected override render(): TemplateResult {
    const { text, act } = this.#notice ?? {};
    const words = text && translate(this, text);
    const veil = act
      ? html`<button part="veil" tabindex="-1" @click=${act}>${words}</button>`
      : html`<p part="veil" role="alert">${words}</p>`;
    return html`<slot></slot>${text ? veil : nothing}`;
  }

  protected override updated(changed: PropertyValues): void {
    if (['width', 'height', 'fit'].some((name) => changed.has(name))) this.resized();
  }

  get #notice(): Notice | undefined {
    return [...this.#notices.values()][0];
  }
}
