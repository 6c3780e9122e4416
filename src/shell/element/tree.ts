import type { Visit } from '../../flow/visit.js';
import { matches } from '../../input/controls.js';
import { LAYERS } from '../markup/rules.js';
import type { RootElement, Shell } from './shell.js';

export function parentOf(node: Node): Element | null {
  return node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;
}

/** Like `closest`, but it climbs out of shadow roots. */
export function closest<Found extends Element = HTMLElement>(
  node: Node | null | undefined,
  selector: string,
): Found | undefined {
  for (let at = node; at; at = parentOf(at)) {
    if (matches(at, selector)) return at as Found;
  }
  return undefined;
}

/** Like `contains`, but it looks into shadow roots. */
export function encloses(ancestor: Node, node: Node | null | undefined): boolean {
  while (node && node !== ancestor) node = parentOf(node);
  return node === ancestor;
}

export function rootOf(node: Node | null | undefined): RootElement | undefined {
  return closest<RootElement>(node, 'flow-root');
}

/** The shell of the root that a node is in. */
export function shellOf(node: Node | null | undefined): Shell | undefined {
  return rootOf(node)?.controller;
}

/** The stage, substage or root whose visit a node takes part in. */
export function hostOf(
  node: Node | null | undefined,
): (HTMLElement & { visit?: Visit | undefined }) | undefined {
  return closest(node, `${LAYERS},flow-root`);
}

/** The visit that a node is part of: its stage's or substage's, or outside those the flow's lifetime. */
export function visitOf(node: Node): Visit | undefined {
  return hostOf(node)?.visit;
}

/** Calls back for every element beneath, open shadow roots included. A root that the callback attaches is entered too. */
export function walk(scope: Element | ShadowRoot, visit: (element: Element) => void): void {
  for (let element = scope.firstElementChild; element; element = element.nextElementSibling) {
    visit(element);
    if (element.shadowRoot) walk(element.shadowRoot, visit);
    walk(element, visit);
  }
}

/** The focused element of a page, inside whatever shadow roots. */
export function focusedElement(page: Document = document): Element | null {
  let element = page.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

/** Whether the keyboard is with this page or with a frame in the root, and not with another frame or window. */
export function pageHasFocus(root: Element): boolean {
  const focused = focusedElement();
  if (!(focused instanceof HTMLIFrameElement)) return document.hasFocus();
  // A frame stays the focused element when a script gives focus to another.
  return encloses(root, focused) && (focused.contentDocument ?? document).hasFocus();
}
