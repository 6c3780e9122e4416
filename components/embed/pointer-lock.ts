import { deviceKind, ignoreUnlockingEscape } from '../../src/shell/element/index.js';
import type { Page } from './page.js';
import { replaceMethod } from './replace.js';

/** Pauses when the player ends a game's pointer lock. Frees the pointer for an overlay, and asks for it again after. */
export function holdPointerLock(page: Page): void {
  const { window, shell } = page;
  /** What has the lock, or would have but for the shell. */
  let locked: Element | null = null;
  let asking = false;
  /** Whether the game has not been told that it has lost the lock. It would open a pause screen of its own behind ours. */
  let untold = false;
  const noteLoss = ignoreUnlockingEscape(page);

  const tell = (): void => {
    if (untold) window.document.dispatchEvent(new window.Event('pointerlockchange', { bubbles: true }));
    untold = false;
  };
  const sync = (): void => {
    const { document } = window;
    if (!page.listening) {
      if (document.pointerLockElement) Document.prototype.exitPointerLock.call(document);
    } else if (
      locked?.isConnected &&
      !document.pointerLockElement &&
      deviceKind(shell.device) === 'keyboard'
    ) {
      asking = true;
      // A refusal is heard as `pointerlockerror`.
      Promise.resolve(locked.requestPointerLock()).catch(() => {});
    } else tell();
  };
  replaceMethod(window.Document.prototype, 'exitPointerLock', (_, __, exit) => {
    locked = null;
    return exit();
  });
  page.on('pointerlockchange', (event) => {
    if (!event.isTrusted) return;
    const element = window.document.pointerLockElement;
    const hidden = untold;
    asking = false;
    if (element) locked = element;
    else if (locked?.isConnected && page.listening) {
      noteLoss();
      if (!shell.pause()) locked = null;
    }
    untold = !element && !!locked?.isConnected;
    if (untold || (hidden && element)) event.stopImmediatePropagation();
    if (element) sync();
  });
  // The game then has no lock, as when its player ends one, and asks again in its own way.
  page.on('pointerlockerror', (event) => {
    if (asking) event.stopImmediatePropagation();
    asking = false;
    tell();
  });
  // Once focus has moved, which a request needs.
  const syncSoon = (): void => queueMicrotask(() => page.signal.aborted || asking || sync());
  page.add({ cover: sync, pause: sync, uncover: syncSoon, resume: syncSoon });
}
