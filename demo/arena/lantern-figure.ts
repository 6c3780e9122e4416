import { drawFigure } from './figure.js';
import type { Pose } from './moves.js';
import type { Kind } from './roster.js';

/** A picture of a lantern, for a menu: `<lantern-figure kind="wick" pose="cheer">`. */
export class LanternFigure extends HTMLElement {
  static readonly observedAttributes = ['kind', 'pose'];

  readonly #canvas = this.attachShadow({ mode: 'open' }).appendChild(document.createElement('canvas'));

  attributeChangedCallback(): void {
    const pen = Object.assign(this.#canvas, { width: 480, height: 480 }).getContext('2d')!;
    const [kind, pose] = [this.getAttribute('kind'), this.getAttribute('pose') ?? 'stand'];
    this.#canvas.style.cssText = 'display: block; width: 100%';
    pen.setTransform(2.9, 0, 0, 2.9, 240, 415);
    if (kind) drawFigure(pen, kind as Kind, pose as Pose);
  }
}
