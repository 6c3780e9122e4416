import { focusedElement, pageHasFocus } from '../../src/shell/element/index.js';
import type { Page, PageWindow } from './page.js';

/** Tells the shell when the player has left a page, keeps overlays' focus from it, and gives its own back on resume. */
export function holdFocus(page: Page): void {
  const { window: view, shell } = page;
  let focused: HTMLElement | undefined;
  const soon = (callback: () => void): unknown => setTimeout(() => page.signal.aborted || callback());

  /** What the game takes to have focus. It hears `focus` only for what it has heard `blur` for. */
  const believed = new Set<EventTarget | null>();

  // Not until the next task can it be told where focus has gone.
  const blurred = (): void => {
    if (!pageHasFocus(shell.root)) window.dispatchEvent(new Event('blur'));
    // The game hears only what has not paused it, so that it opens no pause screen of its own behind ours.
    if (page.listening && !view.document.hasFocus() && believed.delete(view))
      view.dispatchEvent(new view.FocusEvent('blur'));
  };
  page.on('blur', (event) => {
    if (!event.isTrusted) return;
    if (event.target === view) soon(blurred);
    if (event.target === view || !page.listening) event.stopImmediatePropagation();
    else believed.delete(event.target);
  });
  page.on('focusout', (event) => {
    const isNowhere = (): boolean =>
      view.document.hasFocus() && view.document.activeElement === view.document.body;
    if (!page.listening) event.stopImmediatePropagation();
    else soon(() => isNowhere() && (focused = undefined));
  });

  let repeated = false;
  page.on('focus', (event) => {
    const [target] = event.composedPath();
    if (!event.isTrusted) return;
    repeated = believed.has(event.target);
    if (repeated) event.stopImmediatePropagation();
    if (target instanceof view.HTMLElement) {
      for (const each of believed) if (each instanceof view.HTMLElement) believed.delete(each);
      focused = target;
    }
    believed.add(event.target);
    // A script can focus a frame that is inert.
    if (!page.listening) soon(() => shell.focus());
    // Browsers forget a frame's focused element when the page around it takes focus.
    else if (event.target === view) focusGame(view, focused);
  });
  page.on('focusin', (event) => repeated && event.stopImmediatePropagation());
}

/** Some games listen on their canvas, and wait for a click that a player with a pad cannot give. */
export function focusGame({ document }: PageWindow, last?: HTMLElement): void {
  if (document.activeElement !== document.body) return;
  (last?.isConnected ? last : document.querySelector<HTMLElement>('canvas[tabindex]'))?.focus({
    preventScroll: true,
  });
}

/** Where a real key would go: the focused element, through shadow roots and frames. */
export function keyTargetIn(document: Document | null | undefined): Element | undefined {
  const element = (document && focusedElement(document)) ?? undefined;
  return (element && keyTargetIn((element as HTMLIFrameElement).contentDocument)) ?? element;
}
