import { isControl, pathWithin, takesText } from '../../input/controls.js';
import { findControl, isUsable, moveFocus, tryFocus } from '../element/focusable.js';
import { closestWithRole, withRole } from '../element/roles.js';
import type { Screen, Shell } from '../element/shell.js';
import { encloses, focusedElement, rootOf } from '../element/tree.js';
import { addressOf, controlNear, nodeAt } from './address.js';

/** The root that the player used last. Pads drive it. */
let lastUsed: FocusKeeper | undefined;

const inMenu = (element: Element): boolean => !!closestWithRole(element, 'menu');

/** Keeps focus on the top screen for as long as the player is in this root, and never takes it from the page. */
export class FocusKeeper {
  /** Whether the player's last click or focus was in this root. */
  engaged = false;
  readonly #shell: Shell;
  readonly #root: HTMLElement;
  /** The control that each open screen had. */
  readonly #held = new WeakMap<
    Screen,
    { readonly control: Element; readonly address: number[]; readonly inMenu: boolean }
  >();
  /** Where that control was in each stage's last visit. */
  readonly #addresses = new WeakMap<Element, number[]>();
  #neverFocused = true;
  /** The control that a click, and not the keyboard, gave focus to. */
  #clicked: Element | null = null;

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#root = shell.root;
  }

  get hasPads(): boolean {
    return (lastUsed ?? this) === this;
  }

  start(): void {
    const { clock, flow } = this.#shell;
    const { lifetime } = flow;
    const active = focusedElement();
    const unclaimed = !(lastUsed && lastUsed.engaged) && (!active || active === document.body);
    if (unclaimed || rootOf(active) === this.#root) this.#engage();

    const follow = (event: Event): void => {
      if (this.#isInside(event)) this.#engage();
      else if (!this.#missed(event)) this.engaged = false;
    };
    const returnKeyboard = (event: Event): void => {
      // A canvas that cancels mousedown keeps the browser from giving the keyboard back to a frame.
      if (this.#isInside(event)) this.restore(true, tryFocus);
    };
    let recheck = 0;
    const recover = (event: FocusEvent): void => {
      if (event.relatedTarget) return;
      clock.clearTimeout(recheck);
      // It may have been a tap beside the controls, in a list that the player has scrolled.
      recheck = clock.setTimeout(
        () => focusedElement() === document.body && this.restore(false, tryFocus),
        0,
      );
    };

    lifetime.on(document, 'focusin', follow, { capture: true });
    lifetime.on(document, 'pointerdown', follow, { capture: true });
    lifetime.on(this.#root, 'pointerdown', returnKeyboard, { capture: true });
    lifetime.on(this.#root, 'click', ({ detail }) => detail && (this.#clicked = focusedElement()), {
      capture: true,
    });
    lifetime.on(this.#root, 'keydown', ({ key }) => key === 'Tab' && (this.#clicked = null), {
      capture: true,
    });
    lifetime.on(this.#root, 'focusin', () => this.remember());
    // Safari does not focus a button that is clicked.
    lifetime.on(
      this.#root,
      'mousedown',
      (event) => this.remember(pathWithin(event, this.#root).find(isControl) ?? null),
      { capture: true },
    );
    lifetime.on(this.#root, 'focusout', recover);
    lifetime.on(window, 'focus', () => focusedElement() === document.body && this.restore());
    let takeBack = false;
    this.#shell.subscribe('suspended', (suspended) => {
      if (takeBack && !suspended) this.restore(true);
      takeBack = suspended && this.engaged && document.hasFocus();
      if (!suspended) return;
      this.remember();
      // Browsers take a frame to blur what has turned inert, and until then it would hear keys.
      if (encloses(this.#root, focusedElement())) (focusedElement() as HTMLElement).blur();
    });
    lifetime.defer(() => {
      clock.clearTimeout(recheck);
      if (lastUsed === this) lastUsed = undefined;
    });
  }

  /** Whether a key event is this root's: aimed inside it, or at nothing while the player is in it. */
  owns(event: Event): boolean {
    return this.#isInside(event) || (this.engaged && event.target === document.body);
  }

  /** Notes which control the top screen has, to give it back later. */
  remember(control = focusedElement()): void {
    const { top } = this.#shell;
    if (!top || !control || !encloses(top.element, control)) return;
    const address = addressOf(control, top.element);
    this.#held.set(top, { control, address, inMenu: inMenu(control) });
    if (top.visit?.kind === 'stage' && isControl(control)) this.#addresses.set(top.element, address);
  }

  /** Moves focus to the top screen, unless it is there. Only the player's own act, `forced`, takes it from elsewhere. */
  restore(forced = false, giveBack = moveFocus): void {
    const { top, suspended } = this.#shell;
    if (forced) this.#engage();
    if (!top || !this.engaged || suspended) return;
    // Focusing inside a frame would take the keyboard from the page around it.
    const away = !document.hasFocus() && window !== window.top;
    if (away && !forced && !this.#neverFocused) return;
    this.#neverFocused = false;
    if (away) window.focus();

    const { element } = top;
    const active = focusedElement();
    if (active && encloses(element, active) && isUsable(active)) return;
    const address = this.#addresses.get(element);
    const twin = address && nodeAt(address, element);
    const held = this.#held.get(top);
    if (held && encloses(element, held.control) && isUsable(held.control) && giveBack(held.control)) return;
    // The player's item has gone, or is disabled.
    const hadItem = held && top.visit && isControl(held.control) && (held.inMenu || !this.#shell.playing);
    if (
      hadItem &&
      controlNear(held.address, element, (item) => inMenu(item) === held.inMenu && moveFocus(item))
    )
      return;
    if (isControl(twin) && (inMenu(twin) || !this.#shell.playing) && moveFocus(twin)) return;
    this.#focusDefault(top);
  }

  /** Before an action: a button that was only clicked, outside any menu, must not catch the game's Space or Enter. */
  prepareForAction(byKeyboard: boolean): void {
    const { top, playing } = this.#shell;
    const active = focusedElement();
    if (!top || !active) return;
    const inTop = encloses(top.element, active);
    const incidental = isControl(active) && (!byKeyboard || (active === this.#clicked && !takesText(active)));
    if (inTop && playing && incidental && !inMenu(active)) this.#focusDefault(top);
    else if (inTop || incidental || !byKeyboard || active === document.body) this.restore(true);
  }

  /** A screen opens at its top, unless the author asked for an item. */
  #focusDefault({ element, visit }: Screen): void {
    const preferred = element.querySelector('[autofocus]');
    if (preferred && (moveFocus(preferred) || findControl(preferred, moveFocus))) return;
    const first = (take: (control: HTMLElement) => boolean): boolean => !!findControl(element, take);
    const { playing } = this.#shell;
    const menus = withRole(element, 'menu').filter((menu) => !playing || element.contains(menu));
    const inMenus = (item: Element): boolean => menus.includes(closestWithRole(item, 'menu') as HTMLElement);
    if (menus.some((menu) => findControl(menu, (item) => item.autofocus && moveFocus(item)))) return;
    if (menus.length && first((item) => inMenus(item) && tryFocus(item))) return;
    if (!playing && first((item) => !item.matches('a:not([data-flow-to])') && tryFocus(item))) return;
    if (withRole(element, 'game').some(tryFocus)) return;
    // Some engines listen on their own canvas.
    const canvas =
      element.querySelector('canvas[tabindex]') ??
      (visit?.kind === 'stage' && this.#root.querySelector('[slot=backdrop] canvas[tabindex]'));
    if (!canvas || !tryFocus(canvas)) element.focus({ preventScroll: true });
  }

  #engage(): void {
    this.engaged = true;
    // oxlint-disable-next-line typescript/no-this-alias
    lastUsed = this;
  }

  /** Chromium moves a tap towards a button that is near. If that takes it off the screen, the page itself gets it. */
  #missed(event: Event): boolean {
    if (!(event instanceof PointerEvent) || event.target !== document.documentElement) return false;
    return encloses(this.#root, document.elementFromPoint(event.clientX, event.clientY));
  }

  #isInside(event: Event): boolean {
    return event.composedPath().find((node) => (node as Element).localName === 'flow-root') === this.#root;
  }
}
