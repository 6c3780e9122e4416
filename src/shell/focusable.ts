import { isControl } from '../input/controls.js';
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

export function isUsable(element: Element): boolean {
  return !element.matches(':disabled') && element.checkVisibility({ visibilityProperty: true });
}

/** Where a node is beneath an ancestor, in a form that also finds its twin in content that was built again. */
export function addressOf(node: Element, ancestor: Element): number[] {
  const address: number[] = [];
  for (let at: Element | ShadowRoot = node; at !== ancestor;) {
    const parent: Element | ShadowRoot =
      at instanceof ShadowRoot ? at.host : (at.parentNode as Element | ShadowRoot);
    address.unshift(at instanceof ShadowRoot ? -1 : Array.prototype.indexOf.call(parent.children, at));
    at = parent;
  }
  return address;
}

export function nodeAt(address: readonly number[], ancestor: Element): Element | undefined {
  let at: Element | ShadowRoot | null | undefined = ancestor;
  for (const index of address) at = index < 0 ? (at as Element | undefined)?.shadowRoot : at?.children[index];
  return (at ?? undefined) as Element | undefined;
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
