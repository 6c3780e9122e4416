import type { Page } from './page.js';

/** Lets the shell hear the player in a page, and keeps input from the game while it is covered or paused. */
export function holdInput(page: Page): void {
  const { window } = page;
  const { input } = page.shell;

  // What the game dispatches itself, as its own touch controls may, is not the player's to rebind.
  const hear = (event: KeyboardEvent): void => {
    if (!event.isTrusted) return;
    const { listening } = page;
    input.hear(event);
    if (!listening) event.stopImmediatePropagation();
  };
  for (const type of ['keydown', 'keypress', 'keyup'] as const) page.on(type, hear);

  let mouse: PointerEvent | undefined;
  page.on('pointerdown', (event) => {
    if (!event.isTrusted) return;
    input.hear(event);
    // A game that cancels this event keeps the browser from giving it the keyboard.
    page.shell.focus(true);
    if (event.pointerType === 'mouse') mouse = event;
  });
  page.on('pointerup', () => (mouse = undefined));
  // A finger's release still reaches what it came down on, but a button's goes to the overlay.
  const releaseMouse = (): void => {
    if (!mouse) return;
    const { target, button, clientX, clientY, pointerId, pointerType } = mouse;
    const init = {
      button,
      clientX,
      clientY,
      pointerId,
      pointerType,
      isPrimary: true,
      bubbles: true,
      composed: true,
    };
    const receiver = (target as Node).isConnected ? target : window.document.body;
    mouse = undefined;
    receiver?.dispatchEvent(new window.PointerEvent('pointerup', init));
    receiver?.dispatchEvent(new window.MouseEvent('mouseup', init));
  };
  page.add({ cover: releaseMouse, pause: releaseMouse });
}
