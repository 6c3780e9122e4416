import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import {
  closestWithRole,
  define,
  deviceKind,
  DIRECTIONS,
  emit,
  encloses,
  findControl,
  flag,
  FlowElement,
  focusedElement,
  isControl,
  isUsable,
  moveFocus,
  onAbort,
  openPopup,
  pathWithin,
  rootOf,
  scrollText,
  swallow,
  takesText,
  tryFocus,
  type ControlEvent,
  type Direction,
  type Joined,
  type Role,
  type Screen,
} from '../src/shell/element/index.js';
import { isScrolledAway, itemsOn, Neighbours } from './menu/items.js';
import { markMoreBelow } from './menu/more-below.js';
import { undoSwipes } from './menu/slider-swipe.js';
import { stepValue } from './menu/step-value.js';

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
export class FlowMenu extends FlowElement {
  static override readonly registersAs: Role = 'menu';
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

  #clicked: { readonly item: Element; readonly text: string } | undefined;

  constructor() {
    super();
    this.addEventListener('pointermove', (event) => this.#hover(event));
    undoSwipes(this);
    // In the capture phase, before the item's own handler can take the menu off the screen.
    this.addEventListener('click', (event) => this.#chose(event), true);
  }

  protected override join({ visit, shell, signal }: Joined): void {
    // Items come, go and are disabled under the player's focus.
    const lookAgain = markMoreBelow(this, signal);
    const watcher = new MutationObserver(() => {
      lookAgain();
      if (!this.#takeIdleFocus() && this.#screen) shell.focus();
    });
    watcher.observe(this, { subtree: true, childList: true, attributeFilter: ['disabled', 'hidden'] });
    this.#takeIdleFocus();
    const hear = (event: CustomEvent<ControlEvent>): void => {
      if (!event.defaultPrevented && this.#hear(event.detail)) event.preventDefault();
    };
    onAbort(signal, () => watcher.disconnect(), visit.on(visit.element, 'flow-input', hear));
  }

  /** The top screen, if this menu is on it. */
  get #screen(): Screen | undefined {
    const top = this.shell?.top;
    return top && encloses(top.element, this) ? top : undefined;
  }

  /** A layer holds focus itself while it has no control to give it to. */
  #takeIdleFocus(): boolean {
    const screen = this.#screen;
    if (this.shell?.playing && !screen?.element.contains(this)) return false;
    return !!screen?.visit && !!screen.element.shadowRoot?.activeElement && !!findControl(this, tryFocus);
  }

  #hear({ actions, pressed, repeat, device }: ControlEvent): boolean {
    const screen = this.#screen?.element;
    const direction = DIRECTIONS.find((name) => actions.includes(name));
    const current = focusedElement();
    if (!screen || !pressed || !current) return false;
    const home = closestWithRole(current, 'menu');
    if (home && home !== this) return false;
    if (!direction) {
      // Page Down or the wheel may have left the item behind, and nothing is chosen unseen.
      if (home && actions.includes('confirm') && isScrolledAway(current, this)) return moveFocus(current);
      // A pad cannot work the list that a select opens.
      const cycles =
        !repeat &&
        deviceKind(device) !== 'keyboard' &&
        actions.includes('confirm') &&
        current.localName === 'select';
      return cycles && this.#step(current, 1);
    }
    if (!home && !isControl(current)) return this.#moved(findControl(openPopup(screen) ?? this, moveFocus));
    if (direction === 'left' || direction === 'right') {
      // Only a slider has a direction. A list of languages that turned round with its choice could not be got through.
      const forward = (direction === 'right') !== current.matches('[type=range]:dir(rtl)');
      if (this.#step(current, forward ? 1 : -1)) return true;
    }
    this.#move(screen, current, direction, !this.noWrap && !repeat);
    return true;
  }

  #step(control: Element, by: 1 | -1): boolean {
    return stepValue(control, by) && this.#moved(control);
  }

  #move(screen: HTMLElement, current: Element, direction: Direction, wrap: boolean): void {
    const neighbours = new Neighbours(current as HTMLElement, itemsOn(screen));
    const go = (around: boolean): boolean => this.#moved(neighbours.find(direction, around, moveFocus));
    if (!go(false) && !scrollText(current, direction) && wrap) go(true);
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

  #chose(event: MouseEvent): void {
    const [item] = event.composedPath().filter(isControl);
    if (!item || closestWithRole(item, 'menu') !== this) return;
    // The first click of two has taken its item out of a list, and the next has moved under the pointer.
    const last = this.#clicked;
    if (
      event.detail > 1 &&
      last &&
      last.item !== item &&
      last.text !== item.textContent &&
      item.localName === 'button'
    )
      return swallow(event);
    this.#clicked = event.detail ? { item, text: item.textContent } : undefined;
    emit(item, 'flow-menu-confirm', null);
  }

  #itemIn(event: Event): HTMLElement | undefined {
    return pathWithin(event, this)
      .map((node) => (node instanceof HTMLLabelElement ? node.control : node))
      .find(isControl);
  }
}

define('flow-menu', FlowMenu);

declare global {
  interface HTMLElementTagNameMap {
    'flow-menu': FlowMenu;
  }
}
