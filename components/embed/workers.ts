import type { Page } from './page.js';
import { replaceMethod, replaceProperty } from './replace.js';

/**
 * A worker's time cannot be held. But an engine that draws from one, as Construct does, stops it in a hidden tab.
 * So in a pause, a page that has handed over a canvas is told that it is hidden.
 */
export function hideFromWorkers(page: Page): void {
  const { window } = page;
  let offscreen = false;
  let hidden = false;
  const sync = (): void => {
    if (hidden === (offscreen && page.paused)) return;
    hidden = !hidden;
    window.document.dispatchEvent(new window.Event('visibilitychange', { bubbles: true }));
  };
  replaceMethod(window.HTMLCanvasElement.prototype, 'transferControlToOffscreen', (_, __, transfer) => {
    offscreen = true;
    queueMicrotask(sync);
    return transfer();
  });
  replaceProperty(window.Document.prototype, 'hidden', (_, native) => hidden || native);
  replaceProperty(window.Document.prototype, 'visibilityState', (_, native) => (hidden ? 'hidden' : native));
  page.add({ pause: sync, resume: sync });
}
