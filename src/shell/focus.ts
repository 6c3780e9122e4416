import type { Visit } from '../flow/visit.js';
import { isControl, takesText } from '../input/controls.js';
import { addressOf, findControl, isUsable, moveFocus, nodeAt, tryFocus } from './focusable.js';
import type { Layer } from './layer.js';
import { closest, encloses, focusedElement, rootOf } from './tree.js';

/** The root that the player used last. Pads drive it. */
let lastUsed: Focus | undefined;

export interface Top {
  /** The top layer's element, or the loading screen. */
  readonly element: HTMLElement | undefined;
  readonly layer: Layer | undefined;
}

/** Keeps focus in the top layer for as long as the player is in this root, and never takes it from the page. */
export class Focus {
  readonly #root: HTMLElement;
  readonly #top: Top;
  /** The control that each open layer had. */
  readonly #held = new WeakMap<Layer, Element>();
  /** Where that control was in each stage's last visit. */
  readonly #addresses = new WeakMap<Element, number[]>();
  /** Whether the player's last click or focus was in this root. */
  #engaged = false;
  #neverFocused = true;
  /** The control that a click, and not the keyboard, gave focus to. */
  #clicked: Element | null = null;

  constructor(root: HTMLElement, top: Top) {
    this.#root = root;
    this.#top = top;
  }

  get hasPads(): boolean {
    return (lastUsed ?? this) === this;
  }

  listen(lifetime: Visit): void {
    const { clock } = lifetime.machine;
    const active = focusedElement();
    const unclaimed = !(lastUsed && lastUsed.#engaged) && (!active || active === document.body);
    if (unclaimed || rootOf(active) === this.#root) this.#engage();

    const follow = (event: Event): void => {
      if (this.#isInside(event)) this.#engage();
      else this.#engaged = false;
    };
    const returnKeyboard = (event: Event): void => {
      // A canvas that cancels mousedown keeps the browser from giving the keyboard back to a frame.
      if (this.#isInside(event)) this.settle(true);
    };
    let recheck = 0;
    const recover = (event: FocusEvent): void => {
      if (event.relatedTarget) return;
      this.remember(event.composedPath()[0] as Element);
      clock.clearTimeout(recheck);
      recheck = clock.setTimeout(() => focusedElement() === document.body && this.settle(), 0);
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
    lifetime.on(this.#root, 'focusout', recover);
    lifetime.on(window, 'focus', () => focusedElement() === document.body && this.settle());
    lifetime.defer(() => {
      clock.clearTimeout(recheck);
      if (lastUsed === this) lastUsed = undefined;
    });
  }

  /** Whether a key event is this root's: aimed inside it, or at nothing while the player is in it. */
  owns(event: Event): boolean {
    return this.#isInside(event) || (this.#engaged && event.target === document.body);
  }

  /** Notes which control the top layer has, to give it back later. */
  remember(control = focusedElement()): void {
    const { layer } = this.#top;
    if (!layer || !control || !encloses(layer.element, control)) return;
    this.#held.set(layer, control);
    if (layer.visit.kind === 'stage' && isControl(control)) {
      this.#addresses.set(layer.element, addressOf(control, layer.element));
    }
  }

  /** Moves focus into the top layer, unless it is there. Only the player's own act, `forced`, takes it from elsewhere. */
  settle(forced = false): void {
    const { element, layer } = this.#top;
    if (forced) this.#engage();
    if (!element || !this.#engaged) return;
    // Focusing inside a frame would take the keyboard from the page around it.
    const away = !document.hasFocus() && window !== window.top;
    if (away && !forced && !this.#neverFocused) return;
    this.#neverFocused = false;
    if (away) window.focus();

    const active = focusedElement();
    if (active && encloses(element, active) && isUsable(active)) return;
    const address = layer && this.#addresses.get(element);
    const twin = address && nodeAt(address, element);
    const held = layer && this.#held.get(layer);
    if (held && encloses(element, held) && moveFocus(held)) return;
    if (isControl(twin) && (!layer?.plays || closest(twin, 'flow-menu')) && moveFocus(twin)) return;
    this.#focusDefault();
  }

  /** Before an action: a button that was only clicked, outside any menu, must not catch the game's Space or Enter. */
  reclaim(fromPad: boolean): void {
    const { element, layer } = this.#top;
    const active = focusedElement();
    if (!element || !active) return;
    const inTop = encloses(element, active);
    const stray = !inTop || (layer?.plays && !closest(active, 'flow-menu'));
    const incidental =
      (fromPad || active === this.#clicked) && isControl(active) && (fromPad || !takesText(active));
    if (inTop && stray && incidental) this.#focusDefault();
    else if (inTop || incidental || fromPad || active === document.body) this.settle(true);
  }

  /** A screen opens at its top, unless the author asked for an item. */
  #focusDefault(): void {
    const { element, layer } = this.#top;
    if (!element) return;
    const preferred = element.querySelector('[autofocus]');
    if (preferred && (moveFocus(preferred) || findControl(preferred, moveFocus))) return;
    const menu = element.querySelector('flow-menu');
    const take = (control: HTMLElement): boolean =>
      !control.matches('a:not([data-flow-to])') && tryFocus(control);
    if (
      menu &&
      (findControl(menu, (item) => item.autofocus && moveFocus(item)) ?? findControl(menu, tryFocus))
    )
      return;
    if (!layer?.plays && findControl(element, take)) return;
    // Some engines listen on their own canvas.
    const canvas =
      element.querySelector('canvas[tabindex]') ??
      (layer?.visit.kind === 'stage' && this.#root.querySelector('[slot=backdrop] canvas[tabindex]'));
    if (!canvas || !tryFocus(canvas)) element.focus({ preventScroll: true });
  }

  #engage(): void {
    this.#engaged = true;
    // oxlint-disable-next-line typescript/no-this-alias
    lastUsed = this;
  }

  #isInside(event: Event): boolean {
    return event.composedPath().find((node) => (node as Element).localName === 'flow-root') === this.#root;
  }
}
