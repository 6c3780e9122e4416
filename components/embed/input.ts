import { inScroller } from '../../src/shell/element/index.js';
import type { Page } from './page.js';

const STARTS = ['pointerdown', 'pointermove', 'mousedown', 'click', 'dblclick', 'contextmenu'] as const;
const OTHERS = ['mousemove', 'mouseup', 'auxclick', 'pointerup', 'touchstart', 'touchend'] as const;
/** `MouseEvent.button`, for each bit of `buttons`. */
const BUTTONS = [0, 2, 1, 3, 4];

/** Lets the shell hear the player in a page, and keeps input from the game while it is covered or paused. */
export function holdInput(page: Page): void {
  const { input, root } = page.shell;
  // What the game dispatches itself, as its own touch controls may, is not the player's to rebind.
  const hear = (event: KeyboardEvent | MouseEvent): void => {
    if (!event.isTrusted) return;
    const { listening } = page;
    input.hear(event);
    if (!listening) event.stopImmediatePropagation();
  };
  for (const type of ['keydown', 'keypress', 'keyup'] as const) page.on(type, hear);

  /** Whether the last press was meant for the screen before, so that all that follows from it is too. */
  let stray = false;
  const noteButtons = releaseMouseWhenCovered(page);
  for (const type of STARTS)
    page.on(type, (event) => {
      hear(event);
      if (type !== 'pointerdown' || !event.isTrusted) return;
      stray = event.cancelBubble;
      // A game that cancels this event keeps the browser from giving it the keyboard.
      page.shell.focus(true);
    });
  for (const type of OTHERS)
    page.on(type, (event) => {
      // A finger's release must still reach the game.
      const byMouse = 'buttons' in event && (event as PointerEvent).pointerType !== 'touch';
      if (event.isTrusted && (stray ? type !== 'mousemove' : byMouse && !page.listening))
        event.stopImmediatePropagation();
    });
  for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) page.on(type, noteButtons);

  // The page around the frame would scroll, or refresh, in its place.
  const keepPageStill = (event: WheelEvent | TouchEvent): void => {
    const slides = event.type === 'touchmove' && (event.target as Element).localName === 'input';
    if (event.cancelable && !event.ctrlKey && !slides && !inScroller(event, root)) event.preventDefault();
  };
  for (const type of ['wheel', 'touchmove'] as const)
    page.on(type, keepPageStill, { capture: false, passive: false });
}

/** Gives a listener that keeps track of the mouse's buttons. */
function releaseMouseWhenCovered(page: Page): (event: PointerEvent) => void {
  const { window } = page;
  let last: PointerEvent | undefined;
  const release = (): void => {
    if (!last) return;
    const { target, buttons, clientX, clientY, pointerId, pointerType } = last;
    const init = { clientX, clientY, pointerId, pointerType, isPrimary: true, bubbles: true, composed: true };
    const receiver = (target as Node).isConnected ? target : window.document.body;
    last = undefined;
    for (const button of BUTTONS.filter((_, bit) => buttons & (1 << bit))) {
      receiver?.dispatchEvent(new window.PointerEvent('pointerup', { ...init, button }));
      receiver?.dispatchEvent(new window.MouseEvent('mouseup', { ...init, button }));
    }
  };
  page.add({ cover: release, pause: release });
  return (event) => {
    if (event.isTrusted && event.pointerType === 'mouse') last = event.buttons ? event : undefined;
  };
}
