/** Elements that a player operates. A canvas with a `tabindex` is the game itself, so it is none. */
const CONTROLS = 'button,input,select,textarea,summary,a[href],[contenteditable],[tabindex]:not(canvas)';
const NOT_TEXT = /^(button|checkbox|color|file|image|radio|range|reset|submit)$/;

/** As `Element.matches`, which in a form a field named "matches" would hide. False for what is no element. */
export function matches(node: unknown, selector: string): boolean {
  return isElement(node) && Element.prototype.matches.call(node, selector);
}

/** An element in a frame is no instance of this page's classes. */
function isElement(node: unknown): node is Element {
  return node instanceof Element || (node as Node | undefined)?.nodeType === Node.ELEMENT_NODE;
}

/** Whether an event is from a frame, and not from this page. */
export function inFrame({ target }: Event): boolean {
  return !(target instanceof EventTarget);
}

export function isControl(target: EventTarget | null | undefined): target is HTMLElement {
  return matches(target, CONTROLS) && matches(target, 'button,input,:not([tabindex="-1"])');
}

export function takesText(target: EventTarget | null | undefined): boolean {
  if (matches(target, 'input')) return !NOT_TEXT.test((target as HTMLInputElement).type);
  return matches(target, 'textarea') || (target as HTMLElement | undefined)?.isContentEditable === true;
}

/** What an event has passed through beneath an ancestor, from its target up. */
export function pathWithin(event: Event, ancestor: Element): EventTarget[] {
  const path = event.composedPath();
  return path.slice(0, Math.max(path.indexOf(ancestor), 0));
}

export function onControl(event: Event, ancestor: Element): boolean {
  return pathWithin(event, ancestor).some(isControl);
}

/** Whether the event is inside a box of the root's own that has something to scroll. A frame's page counts as one. */
export function inScroller(event: Event, root: Element): boolean {
  return (inFrame(event) ? event.composedPath() : pathWithin(event, root)).filter(isElement).some((box) => {
    const scrolls = box === box.ownerDocument.scrollingElement ? /auto|scroll|visible/ : /auto|scroll/;
    return scrolls.test(getComputedStyle(box).overflow) && overflows(box);
  });
}

export function overflows(box: Element): boolean {
  return box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
}

/** An SVG element has no `click` method. */
export function click(element: Element): void {
  if (element instanceof HTMLElement) HTMLElement.prototype.click.call(element);
  else element.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, composed: true }));
}

/** Ends an event for the browser and for every later listener. */
export function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Fires the events of a player's own change to a field. */
export function announceChange(control: Element): void {
  control.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  control.dispatchEvent(new Event('change', { bubbles: true }));
}
