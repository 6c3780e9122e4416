import { ignoreUnlockingEscape } from '../canvas/pointer-lock.js';
import type { Page } from './page.js';
import { replaceMethod } from './replace.js';

/** Pauses when the player ends a game's pointer lock. Frees the pointer for an overlay, and asks for it again after. */
export function holdPointerLock(page: Page): void {
  const { window, shell } = page;
  /** What has the lock, or would have but for the shell. */
  let locked: Element | null = null;
  let asking = false;
  const noteLoss = ignoreUnlockingEscape(page);

  const sync = (): void => {
    const { document } = window;
    if (!page.listening) {
      if (document.pointerLockElement) Document.prototype.exitPointerLock.call(document);
    } else if (locked?.isConnected && !document.pointerLockElement && shell.device === 'keyboard') {
      asking = true;
      // After a refusal the game has no lock, as when its player ends one, and asks again in its own way.
      Promise.resolve(locked.requestPointerLock()).catch(() => {});
    }
  };
  replaceMethod(window.Document.prototype, 'exitPointerLock', (_, __, exit) => {
    locked = null;
    return exit();
  });
  page.on('pointerlockchange', () => {
    const element = window.document.pointerLockElement;
    asking = false;
    if (element) {
      locked = element;
      sync();
    } else if (locked?.isConnected && page.listening) {
      noteLoss();
      if (!shell.pause()) locked = null;
    }
  });
  page.on('pointerlockerror', (event) => {
    if (asking) event.stopImmediatePropagation();
    asking = false;
  });
  // Once focus has moved, which a request needs.
  const syncSoon = (): void => queueMicrotask(() => page.signal.aborted || asking || sync());
  page.add({ cover: sync, pause: sync, uncover: syncSoon, resume: syncSoon });
}
