import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import { define, emit, flag, localPoint, type Joined } from '../src/shell/element/index.js';
import type { Size } from './canvas/fit.js';
import { GameView } from './canvas/game-view.js';
import { watchGraphics } from './canvas/graphics.js';
import { PointerLock } from './canvas/pointer-lock.js';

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
 * @fires flow-resize - The bitmap was cleared: its size changed, or its lost context is back. Systems then get an `update` with a `dt` of 0, paused or not.
 * @cssstate fills - It is directly in a stage or substage.
 * @csspart veil - "Click to continue" when the browser refuses to lock the pointer, or why there is no picture.
 */
export class FlowCanvas extends GameView {
  static override properties: PropertyDeclarations = { pointerLock: flag('pointer-lock') };

  // The canvas is placed absolutely, so that its size can never feed back into its box's.
  static override styles: CSSResultGroup = [
    GameView.styles,
    css`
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
  `,
  ];

  declare pointerLock: boolean | undefined;

  /** The size that was last given to the bitmap, and to which canvas. */
  #given: (Size & { canvas: HTMLCanvasElement }) | undefined;

  /** The canvas, at its right size. It is in the light DOM, where engines' hit tests find it. */
  get canvas(): HTMLCanvasElement {
    const canvas = this.querySelector('canvas') ?? this.appendChild(document.createElement('canvas'));
    if (canvas !== this.#given?.canvas) this.#resize(canvas);
    return canvas;
  }

  /** The size that the canvas is meant to have, whatever an engine has set since. */
  get bitmap(): Size {
    const { canvas } = this;
    const { width, height } = this.#given ?? canvas;
    return { width, height };
  }

  get keyTarget(): Element {
    return this.canvas;
  }

  /** Maps a point of the viewport to the canvas's own pixels. */
  toGame(clientX: number, clientY: number): { x: number; y: number } {
    const { canvas } = this;
    const { x, y } = localPoint(canvas, clientX, clientY);
    const { width, height } = getComputedStyle(canvas);
    return {
      x: (x * canvas.width) / (parseFloat(width) || 1),
      y: (y * canvas.height) / (parseFloat(height) || 1),
    };
  }

  protected override join(joined: Joined): void {
    super.join(joined);
    this.#follow();
    const tell = (text?: string): void => this.setNotice('graphics', text ? { text } : undefined);
    watchGraphics({ element: this, tell, restored: () => this.#cleared() }, joined);
    if (!this.pointerLock) return;
    const lock: PointerLock = new PointerLock(this, joined, (asking) =>
      this.setNotice(
        'pointer-lock',
        asking ? { text: 'Click to continue', act: () => lock.retry() } : undefined,
      ),
    );
  }

  protected override resized(): void {
    if (this.#given) this.#follow();
  }

  #follow(): void {
    if (this.#resize(this.canvas)) this.#cleared();
  }

  #cleared(): void {
    emit(this, 'flow-resize', this.bitmap);
    this.shell?.redraw();
  }

  /** True if the bitmap changed. With no box, it keeps the size that it has. */
  #resize(canvas: HTMLCanvasElement): boolean {
    const { logical, fit } = this.sizing;
    const layout = this.measure(logical, fit);
    const { width, height } = layout?.bitmap ?? logical ?? canvas;
    const slot = this.shadowRoot?.querySelector('slot');
    for (const [side, length] of Object.entries(layout?.shown ?? {}))
      slot?.style.setProperty(`--${side}`, `${length}px`);
    slot?.style.setProperty('image-rendering', fit === 'pixel' ? 'pixelated' : '');

    const given = this.#given;
    if (given?.canvas === canvas && given.width === width && given.height === height) return false;
    this.#given = { canvas, width, height };
    Object.assign(canvas, { width, height });
    return true;
  }
}

define('flow-canvas', FlowCanvas);

declare global {
  interface HTMLElementTagNameMap {
    'flow-canvas': FlowCanvas;
  }
}
