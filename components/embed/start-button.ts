import { deviceKind } from '../../src/shell/element/index.js';
import type { Page } from './page.js';

/**
 * Many games, and every PICO-8 export, wait for a click in their middle, which a pad cannot give.
 * So until a page has had a click, a pad's `confirm` is one, if what is there is made to be clicked.
 */
export function clickStartByPad(page: Page): void {
  const { window, visit, signal } = page;
  let clicked = window.parent !== globalThis.window;
  page.on('click', () => (clicked = true));

  const press = (): void => {
    const middle = window.document.elementFromPoint(window.innerWidth / 2, window.innerHeight / 2);
    if (!middle || middle.closest('a,input,select,label')) return;
    let handles = !!window.document.onclick || window.getComputedStyle(middle).cursor === 'pointer';
    for (let at: Element | null = middle; at; at = at.parentElement)
      handles ||= !!(at as HTMLElement).onclick;
    if (handles || middle.closest('button'))
      middle.dispatchEvent(new window.MouseEvent('click', { bubbles: true, cancelable: true, view: window }));
  };
  visit.on(
    visit.element,
    'flow-input',
    ({ detail: { actions, device, pressed, repeat } }) => {
      const confirms = pressed && !repeat && actions.includes('confirm') && deviceKind(device) === 'pad';
      if (confirms && !clicked && page.listening) press();
    },
    { signal },
  );
}
