import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import type { Stop } from '../src/flow/types.js';
import type { Visit } from '../src/flow/visit.js';
import { DIRECTIONS, type Direction } from '../src/input/bindings.js';
import { isControl, pathWithin, takesText } from '../src/input/controls.js';
import type { ControlEvent } from '../src/input/input.js';
import { define, flag, SlotElement } from '../src/shell/base-element.js';
import { emit } from '../src/shell/events.js';
import { findControl, isUsable, moveFocus, tryFocus } from '../src/shell/focusable.js';
import { readOn } from '../src/shell/scrolling.js';
import { nextBox } from '../src/shell/spatial.js';
import { stepValue } from '../src/shell/step-value.js';
import { closest, encloses, focusedElement, parentOf, rootOf, visitOf } from '../src/shell/tree.js';
import { VisitController } from '../src/shell/visit-controller.js';

const menusOf = new WeakMap<Visit, Set<FlowMenu>>();

/**
 * Moves focus over the native controls inside it by arrows, stick and d-pad, as they lie on screen.
 * The item with `autofocus`, or else the first, is the default.
 *
 * @tag flow-menu
 * @attr {boolean} row - Lays the items out in a row. Any other layout, from your own CSS, works too.
 * @attr {boolean} no-wrap - Stops at the ends.
 * @fires flow-menu-move - The player moved to an item, or stepped its value.
 * @fires flow-menu-confirm - The player chose an item.
 */
export class FlowMenu extends SlotElement {
  static override properties: PropertyDeclarations = { noWrap: flag('no-wrap') };

  static override styles: CSSResultGroup = css`
    :host {
      display: flex;
      flex-direction: column;
    }
    :host([row]) {
      flex-flow: row wrap;
    }
    :host([hidden]) {
      display: none;
    }
  `;

  declare noWrap: boolean | undefined;

  constructor() {
    super();
    this.addEventListener('pointermove', (event) => this.#hover(event));
    // In the capture phase, before the item's own handler can take the menu off the screen.
    this.addEventListener('click', (event) => this.#chose(event), true);
    // oxlint-disable-next-line no-new -- it adds itself to the element
    new VisitController(this, (visit) => this.#join(visit));
  }

  #join(visit: Visit): Stop[] {
    // Items come, go and are disabled under the player's focus.
    const watcher = new MutationObserver(() => this.#keepFocus());
    watcher.observe(this, { subtree: true, childList: true, attributeFilter: ['disabled', 'hidden'] });
    this.#keepFocus(true);
    const menus = menusOf.get(visit) ?? new Set();
    menusOf.set(visit, menus.add(this));
    const hear = (event: CustomEvent<ControlEvent>): void => {
      if (!event.defaultPrevented && this.#hear(event.detail)) event.preventDefault();
    };
    return [
      () => watcher.disconnect(),
      () => menus.delete(this),
      visit.on(visit.element, 'flow-input', hear),
    ];
  }

  /** The layer, or the loading screen, if that is on top. */
  get #screen(): HTMLElement | undefined {
    const top = rootOf(this)?.controller.session.screens.element;
    return top && encloses(top, this) ? top : undefined;
  }

  #keepFocus(onlyIfIdle = false): void {
    const screen = this.#screen;
    if (!screen) return;
    if (screen.shadowRoot?.activeElement?.localName === 'span') findControl(this, tryFocus);
    else if (!onlyIfIdle) rootOf(this)?.controller.session.screens.focus.settle();
  }

  #hear({ actions, pressed, repeat, device }: ControlEvent): boolean {
    const screen = this.#screen;
    const direction = DIRECTIONS.find((name) => actions.includes(name));
    const current = focusedElement();
    if (!screen || !pressed || !current) return false;
    const home = closest(current, 'flow-menu');
    if (home && home !== this) return false;
    if (!direction) {
      // A pad cannot work the list that a select opens.
      const cycles =
        !repeat && device !== 'keyboard' && actions.includes('confirm') && current.localName === 'select';
      return cycles && this.#step(current, 1);
    }
    if (!home && !isControl(current)) return this.#moved(findControl(this, moveFocus));
    if (direction === 'left' || direction === 'right') {
      const forward = (direction === 'right') !== current.matches(':dir(rtl)');
      if (this.#step(current, forward ? 1 : -1)) return true;
    }
    this.#move(screen, current, direction, !this.noWrap && !repeat);
    return true;
  }

  #step(control: Element, by: 1 | -1): boolean {
    return stepValue(control, by) && this.#moved(control);
  }

  /** All of a screen's menus are one field of items, so that none is out of a pad's reach. */
  #move(screen: Element, current: Element, direction: Direction, wrap: boolean): void {
    const items: HTMLElement[] = [];
    for (const menu of menusOf.get(visitOf(this) as Visit) ?? []) {
      const outermost = encloses(screen, menu) && !closest(parentOf(menu), 'flow-menu');
      if (outermost) findControl(menu, (item) => item !== current && !items.push(item));
    }
    const from = boxOf(current);
    const boxes = items.map(boxOf);
    // To try an item is cheaper than to ask each one whether it is disabled, hidden or inert.
    const go = (around: boolean): boolean => {
      for (let index; (index = nextBox(from, boxes, direction, around)) >= 0; boxes.splice(index, 1)) {
        const [next] = items.splice(index, 1);
        if (next && moveFocus(next)) return this.#moved(next);
      }
      return false;
    };
    if (!go(false) && !readOn(current, direction) && wrap) go(true);
  }

  #moved(item: Element | undefined): boolean {
    return !!item && emit(item, 'flow-menu-move', null);
  }

  /** Only real movement counts: a mouse at rest must not take the highlight when the screen changes under it. */
  #hover(event: PointerEvent): void {
    const current = focusedElement();
    if (event.pointerType === 'touch' || event.buttons || !(event.movementX || event.movementY)) return;
    const item = this.#itemIn(event);
    if (!item || item === current || takesText(current) || rootOf(current) !== rootOf(this)) return;
    if (!document.hasFocus() || !isUsable(item)) return;
    item.focus({ preventScroll: true });
    this.#moved(item);
  }

  #chose(event: Event): void {
    const [item] = event.composedPath().filter(isControl);
    if (item && closest(item, 'flow-menu') === this) emit(item, 'flow-menu-confirm', null);
  }

  #itemIn(event: Event): HTMLElement | undefined {
    return pathWithin(event, this)
      .map((node) => (node instanceof HTMLLabelElement ? node.control : node))
      .find(isControl);
  }
}

/** A control in a label takes up the whole of it, as the player sees it. */
function boxOf(control: Element): DOMRect {
  const label = control instanceof HTMLButtonElement ? null : control.closest('label');
  return (label ?? control).getBoundingClientRect();
}

define('flow-menu', FlowMenu);

declare global {
  interface HTMLElementTagNameMap {
    'flow-menu': FlowMenu;
  }
}
