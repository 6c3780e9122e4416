// Which control a step leads to.
import {
  closestWithRole,
  controlsIn,
  encloses,
  findControl,
  isUsable,
  localBox,
  localSpace,
  openPopup,
  overflows,
  parentOf,
  rootOf,
  scrollersAround,
  takesText,
  withRole,
  type Box,
  type Direction,
  type Space,
} from '../../src/shell/element/index.js';
import { cellsTowards, type Cell } from './spatial.js';

/** The controls of all of a screen's menus, so that none is out of a pad's reach; or those of an open dialog. */
export function itemsOn(screen: HTMLElement): HTMLElement[] {
  const popup = openPopup(screen);
  const menus = withRole(screen, 'menu').filter((menu) => !closestWithRole(parentOf(menu), 'menu'));
  const scopes = popup && findControl(popup, isUsable) ? [popup] : menus;
  return scopes.flatMap(controlsIn);
}

/** The items as they lie on screen, seen from one of them. */
export class Neighbours {
  readonly #cells: (Cell & { readonly item: HTMLElement })[];
  readonly #current: HTMLElement;

  constructor(current: HTMLElement, items: readonly HTMLElement[]) {
    const space = localSpace(rootOf(current) ?? document.body);
    const all = items.includes(current) ? items : [current, ...items];
    this.#current = current;
    const outlines = all.map(outlineOf);
    this.#cells = all.map((item, i) => {
      const { left, top, width, height } = localBox(outlines[i] as Element, space);
      return { left, top, width, height, item, keepsSideways: keepsSideways(item) };
    });
    unrollScrollers(outlines, this.#cells, space);
  }

  /** Offers items in that direction to `take`, best first. To try one is cheaper than to ask each whether it can be used. */
  find(direction: Direction, wrap: boolean, take: (item: HTMLElement) => boolean): HTMLElement | undefined {
    const from = this.#cells.find(({ item }) => item === this.#current);
    for (const { item } of from ? cellsTowards(from, this.#cells, direction, wrap) : [])
      if (take(item)) return item;
    return undefined;
  }
}

function keepsSideways(control: Element): boolean {
  return control.localName !== 'button' && (takesText(control) || control.matches('select,[type=range]'));
}

/** A control in a label takes up the whole of it, as the player sees it. */
function outlineOf(control: Element): Element {
  return (control instanceof HTMLButtonElement ? null : control.closest('label')) ?? control;
}

/** Moves each box to where it would be if every list that scrolls showed whole, so that no step depends on the scrolling. */
function unrollScrollers(items: readonly Element[], boxes: Box[], space: Space): void {
  const known = new Map<Element | null, Element[]>();
  const scrollersOf = (item: Element): Element[] => {
    const parent = parentOf(item);
    if (!known.has(parent)) known.set(parent, scrollersAround(item).filter(overflows));
    return known.get(parent) as Element[];
  };
  const around = items.map(scrollersOf);
  const views = new Map(
    [...new Set([...known.values()].flat())].map((each) => [each, localBox(each, space)]),
  );
  // What is in another list is where that list is, however far it has scrolled.
  const placeOf = (i: number, scroller: Element): Box =>
    views.get(around[i]?.findLast((list) => !encloses(list, scroller)) as Element) ?? (seen[i] as Box);
  const seen = views.size ? boxes.map((box) => ({ ...box })) : boxes;
  for (const [scroller, view] of views) {
    const { scrollTop, scrollHeight, clientHeight, scrollLeft, scrollWidth, clientWidth } = scroller;
    boxes.forEach((box, i) => {
      if (around[i]?.includes(scroller)) {
        box.top += scrollTop;
        box.left += scrollLeft;
        return;
      }
      const { left, top, width, height } = placeOf(i, scroller);
      if (top + height / 2 > view.top + view.height) box.top += scrollHeight - clientHeight;
      if (left + width / 2 > view.left + view.width) box.left += scrollWidth - clientWidth;
    });
  }
}

/** Whether a list in or around a menu's items shows nothing of this one. */
export function isScrolledAway(item: Element, menu: Element): boolean {
  const lists = scrollersAround(item).filter((list) => encloses(menu, list) && overflows(list));
  return lists.some((list) => {
    const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
    return (
      inner.bottom < outer.top ||
      inner.top > outer.bottom ||
      inner.right < outer.left ||
      inner.left > outer.right
    );
  });
}
