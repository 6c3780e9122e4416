import { isControl, matches } from '../../input/controls.js';
import { reveal } from './scrolling.js';
import { encloses, focusedElement } from './tree.js';

/**
 * Offers each control beneath `scope` to `take`, usable or not, in the order shown and through open shadow roots,
 * until it returns true. Returns that control.
 */
export function findControl(
  scope: Element,
  take: (control: HTMLElement) => boolean,
): HTMLElement | undefined {
  const slotted =
    scope instanceof HTMLSlotElement &&
    scope.getRootNode() instanceof ShadowRoot &&
    scope.assignedElements({ flatten: true });
  let index = 0;
  let child = slotted ? slotted[0] : (scope.shadowRoot ?? scope).firstElementChild;
  for (; child; child = slotted ? slotted[++index] : child.nextElementSibling) {
    // Most items are buttons, which hold no other control.
    const isButton = child instanceof HTMLButtonElement;
    if ((isButton || isControl(child)) && take(child as HTMLElement)) return child as HTMLElement;
    const found = !isButton && child.localName !== 'flow-root' && findControl(child, take);
    if (found) return found;
  }
  return undefined;
}

/** Every control that `findControl` would offer. */
export function controlsIn(scope: Element): HTMLElement[] {
  const controls: HTMLElement[] = [];
  findControl(scope, (control) => !controls.push(control));
  return controls;
}

export function isUsable(element: Element): boolean {
  return !matches(element, ':disabled') && element.checkVisibility({ visibilityProperty: true });
}

/** Focuses an element and scrolls nothing. False if it cannot take focus. */
export function tryFocus(element: Element): boolean {
  if (focusedElement() !== element) (element as HTMLElement).focus({ preventScroll: true });
  return encloses(element, focusedElement());
}

/** Focuses an element and scrolls its own lists to it. */
export function moveFocus(element: Element): boolean {
  if (!tryFocus(element)) return false;
  reveal(element);
  return true;
}
