import {
  css,
  type CSSResultGroup,
  type PropertyDeclarations,
  type PropertyValues,
} from '@lit/reactive-element';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import {
  catchAndReport,
  define,
  emit,
  flag,
  FlowLitElement,
  onAbort,
  parseChoice,
  parsePixels,
  setState,
  translate,
  type Joined,
  type Role,
} from '../src/shell/element/index.js';
import { FITS, fitCanvas, type Fit, type Size } from './canvas/fit.js';
import { PointerLock } from './canvas/pointer-lock.js';

interface Sizing {
  readonly markup: string;
  readonly logical: Size | undefined;
  readonly fit: Fit;
}

/**
 * A correctly sized canvas. Directly in a stage it fills the stage, beneath the stage's other content.
 * Without `width` and `height` it has one pixel for each of the screen's, and follows its box.
 *
 * @tag flow-canvas
 * @attr {number} width - With `height`: a fixed size for the bitmap, which is then scaled to fit.
 * @attr {number} height - With `width`: a fixed size for the bitmap.
 * @attr {string} fit - `contain` (the default), `cover`, or `pixel` for whole-pixel scaling.
 * @attr {boolean} pointer-lock - Holds the mouse during play, and pauses when it is lost.
 * @slot - A `<canvas>` of your own. Otherwise it makes one.
 * @fires flow-resize - The bitmap changed size, and so was cleared. Systems then get an `update` with a `dt` of 0, paused or not.
 * @cssstate fills - It is directly in a stage or substage.
 * @csspart veil - "Click to continue", when the browser refuses to lock the pointer.
 */
export class FlowCanvas extends FlowLitElement {
  static override readonly registersAs: Role = 'game';

  static override properties: PropertyDeclarations = {
    width: {},
    height: {},
    fit: {},
    pointerLock: flag('pointer-lock'),
  };

  // The canvas is placed absolutely, so that its size can never feed back into its box's.
  static override styles: CSSResultGroup = css`
    :host {
      display: block;
      position: relative;
      width: 100%;
      height: 100%;
      aspect-ratio: 16 / 9;
      contain: strict;
      contain-intrinsic-width: 300px;
    }
    :host(:state(fills)) {
      position: absolute;
      inset: 0;
      z-index: -1;
    }
    ::slotted(canvas) {
      position: absolute;
      inset: var(--top) auto auto var(--left) !important;
      width: var(--width) !important;
      height: var(--height) !important;
      margin: 0 !important;
      outline: none;
      touch-action: none;
      -webkit-tap-highlight-color: transparent;
    }
    button {
      position: absolute;
      inset: 0;
      width: 100%;
      border: 0;
      color: #fff;
      background: #000a;
      font: inherit;
      font-size: 1.4em;
      cursor: pointer;
    }
  `;

  declare width: number | string | undefined;
  declare height: number | string | undefined;
  declare fit: Fit | undefined;
  declare pointerLock: boolean | undefined;

  #lock: PointerLock | undefined;
  #asking = false;
  #read: Sizing | undefined;
  /** The size that was last given to the bitmap, and to which canvas. */
  #given: (Size & { canvas: HTMLCanvasElement }) | undefined;

  /** The canvas, at its right size. It is in the light DOM, where engines' hit tests find it. */
  get canvas(): HTMLCanvasElement {
    const canvas = this.querySelector('canvas') ?? this.appendChild(document.createElement('canvas'));
    if (canvas !== this.#given?.canvas) this.#resize(canvas);
    return canvas;
  }

  /** Maps a point of the viewport to the canvas's own pixels. */
  toGame(clientX: number, clientY: number): { x: number; y: number } {
    const { canvas } = this;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return {
      x: ((clientX - left) * canvas.width) / (width || 1),
      y: ((clientY - top) * canvas.height) / (height || 1),
    };
  }

  override connectedCallback(): void {
    setState(this, 'fills', /^flow-(sub)?stage$/.test(this.parentElement?.localName ?? ''));
    super.connectedCallback();
  }

  protected override join(joined: Joined): void {
    const { visit, signal } = joined;
    this.#resize(this.canvas);
    const observer = new ResizeObserver(() => this.#follow());
    observer.observe(this);
    onAbort(signal, () => observer.disconnect());
    // Moving to another screen changes the pixel ratio and not the box.
    const watchRatio = (): void => {
      const moved = (): void => {
        watchRatio();
        this.#follow();
      };
      visit.on(matchMedia(`(resolution: ${devicePixelRatio}dppx)`), 'change', moved, { once: true, signal });
    };
    watchRatio();
    const askForClick = (asking: boolean): void => {
      this.#asking = asking;
      this.requestUpdate();
    };
    this.#lock = this.pointerLock ? new PointerLock(this, joined, askForClick) : undefined;
  }

  protected override render(): TemplateResult {
    const veil = html`<button part="veil" tabindex="-1" @click=${() => this.#lock?.retry()}>${translate(this, 'Click to continue')}</button>`;
    return html`<slot></slot>${this.#asking ? veil : nothing}`;
  }

  protected override updated(changed: PropertyValues): void {
    if (this.#given && ['width', 'height', 'fit'].some((name) => changed.has(name))) this.#follow();
  }

  #follow(): void {
    const { canvas } = this;
    if (!this.#resize(canvas)) return;
    emit(this, 'flow-resize', { width: canvas.width, height: canvas.height });
    this.shell?.redraw();
  }

  /** True if the bitmap changed. With no box, it keeps the size that it has. */
  #resize(canvas: HTMLCanvasElement): boolean {
    const { logical, fit } = this.#settings;
    const style = getComputedStyle(this);
    const box = { width: parseFloat(style.width), height: parseFloat(style.height) };
    const hasBox = this.clientWidth > 0 && this.clientHeight > 0;
    const { bitmap, shown } = fitCanvas(hasBox ? box : canvas, hasBox ? devicePixelRatio : 1, logical, fit);
    const slot = this.shadowRoot?.querySelector('slot');
    for (const side of hasBox ? (['left', 'top', 'width', 'height'] as const) : []) {
      slot?.style.setProperty(`--${side}`, `${shown[side]}px`);
    }
    slot?.style.setProperty('image-rendering', fit === 'pixel' ? 'pixelated' : '');

    const given = this.#given;
    if (given?.canvas === canvas && given.width === bitmap.width && given.height === bitmap.height)
      return false;
    this.#given = { canvas, width: bitmap.width, height: bitmap.height };
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    return true;
  }

  /** Read again only when they change, so that a mistake is reported once. */
  get #settings(): Sizing {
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
}

define('flow-canvas', FlowCanvas);

declare global {
  interface HTMLElementTagNameMap {
    'flow-canvas': FlowCanvas;
  }
}
