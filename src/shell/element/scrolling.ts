// Scrolls boxes inside a root. `scrollIntoView` would also scroll the page, and the pages around a frame.
import { overflows } from '../../input/controls.js';
import { localBox, localSpace } from './geometry.js';
import { parentOf } from './tree.js';

export function reveal(element: Element): void {
  const scrollers = scrollersAround(element).filter(overflows);
  for (const box of scrollers) {
    const space = localSpace(box as HTMLElement);
    const inner = localBox(element, space);
    const outer = localBox(box, space);
    // Half an item more, to show that the list goes on.
    const overshoot = (before: number, after: number, margin: number): number =>
      Math.min(before - margin, 0) || Math.max(after + margin, 0);
    box.scrollBy({
      top: overshoot(
        inner.top - outer.top,
        inner.top + inner.height - outer.top - outer.height,
        inner.height / 2,
      ),
      left: overshoot(
        inner.left - outer.left,
        inner.left + inner.width - outer.left - outer.width,
        Math.min(inner.width, inner.height) / 2,
      ),
      behavior: 'instant',
    });
  }
}

/** Scrolls the text around an element, for a player with no wheel. False if there is no more that way. */
export function scrollText(element: Element, direction: string | undefined): boolean {
  if (direction !== 'up' && direction !== 'down') return false;
  return scrollersAround(element).some((box) => {
    const before = box.scrollTop;
    box.scrollBy({ top: box.clientHeight / (direction === 'up' ? -3 : 3), behavior: 'instant' });
    return Math.abs(box.scrollTop - before) >= 1;
  });
}

export function scrollersAround(element: Element): Element[] {
  const box = element.assignedSlot ?? parentOf(element);
  if (!box || box.localName === 'flow-root') return [];
  return [...(/auto|scroll/.test(getComputedStyle(box).overflow) ? [box] : []), ...scrollersAround(box)];
}
