// From the viewport to an element's own axes, which a transform on it or around it may have turned or scaled.
import { parentOf } from './tree.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The terms of a 2D matrix. Plain numbers, because a `DOMMatrix` is slow to read for each item of a menu. */
export type Space = Pick<DOMMatrixReadOnly, 'a' | 'b' | 'c' | 'd' | 'e' | 'f'>;

/** Maps points of the viewport to CSS pixels from an element's own top left corner. */
export function localSpace(element: HTMLElement): Space {
  const toScreen = new DOMMatrix();
  for (let at: Element | null = element; at; at = at.assignedSlot ?? parentOf(at)) {
    const { rotate, scale, transform } = getComputedStyle(at);
    const own = [
      /^\S+deg$/.test(rotate) && `rotate(${rotate})`,
      /\d/.test(scale) && `scale(${scale.split(' ', 2).join()})`,
      /\d/.test(transform) && transform,
    ].filter(Boolean);
    if (own.length) toScreen.preMultiplySelf(new DOMMatrix(own.join(' ')));
  }
  // Whatever the transform, the element's middle is that of its bounding box.
  const { left, top, width, height } = element.getBoundingClientRect();
  const { a, b, c, d } = toScreen;
  const upright = a === 1 && d === 1 && !b && !c;
  const [ownWidth, ownHeight] = upright ? [width, height] : [element.offsetWidth, element.offsetHeight];
  const to = new DOMMatrix([a, b, c, d, left + width / 2, top + height / 2])
    .translateSelf(-ownWidth / 2, -ownHeight / 2)
    .invertSelf();
  return { a: to.a, b: to.b, c: to.c, d: to.d, e: to.e, f: to.f };
}

export function localPoint(element: HTMLElement, clientX: number, clientY: number): Point {
  const { a, b, c, d, e, f } = localSpace(element);
  return { x: a * clientX + c * clientY + e, y: b * clientX + d * clientY + f };
}

/** An element's bounding box in a space that `localSpace` gave. */
export function localBox(element: Element, { a, b, c, d, e, f }: Space): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  const [dx, dy] = [a * width + c * height, b * width + d * height];
  return {
    left: a * x + c * y + e + Math.min(dx, 0),
    top: b * x + d * y + f + Math.min(dy, 0),
    width: Math.abs(dx),
    height: Math.abs(dy),
  };
}

export interface Box {
  left: number;
  top: number;
  readonly width: number;
  readonly height: number;
}
