// The default members of `root.pauseSources`.
import { HIDDEN } from '../../flow/load-progress.js';
import { swallow } from '../../input/controls.js';
import { withRole, type GameElement } from './roles.js';
import type { PauseSource, Shell } from './shell.js';
import { encloses, focusedElement, pageHasFocus } from './tree.js';
import { onAbort, type Joined } from './visit-controller.js';

/** In a hidden tab, pauses the flow for the reason `hidden`, and opens the pause menu. */
export const pauseWhenHidden: PauseSource = (shell, signal) => {
  const { flow } = shell;
  const follow = (): void => {
    if (!document.hidden) return flow.resume(HIDDEN);
    flow.pause(HIDDEN);
    shell.interrupt();
  };
  flow.lifetime.on(document, 'visibilitychange', follow, { signal });
  onAbort(signal, () => flow.resume(HIDDEN));
  follow();
};

/** Calls back when the window loses focus, unless that is to a game in a frame of the root. */
export function onFocusLost(shell: Shell, signal: AbortSignal, callback: () => unknown): void {
  // Such a game's element fires `blur` here once the frame has lost focus in its turn.
  const blurred = ({ isTrusted }: Event): void => {
    const focused = focusedElement();
    const framed = shell.visits.some(({ element }) =>
      withRole(element, 'game').some((game: GameElement) => game.window),
    );
    if (!isTrusted || shell.suspended) callback();
    // Firefox does not yet say where focus is going.
    else if (framed) setTimeout(() => signal.aborted || pageHasFocus(shell.root) || callback());
    else if (focused?.localName !== 'iframe' || !encloses(shell.root, focused)) callback();
    else shell.input.keyboard.releaseAll();
  };
  shell.flow.lifetime.on(window, 'blur', blurred, { signal });
}

/** Opens the pause menu when the window loses focus, or play leaves fullscreen. */
export const pauseOnBlur: PauseSource = (shell, signal) => {
  let lostWhileSuspended = false;
  onFocusLost(shell, signal, () => (shell.suspended ? (lostWhileSuspended = true) : shell.interrupt()));
  // Focus that an ad took has been taken back by now. If it is still elsewhere, so is the player.
  const afterSuspension = (): void => {
    if (lostWhileSuspended && !document.hasFocus()) shell.interrupt();
    lostWhileSuspended = false;
  };
  onAbort(signal, shell.subscribe('suspended', afterSuspension));

  // The Escape that leaves fullscreen is no key event. The query also tells of a portal's own fullscreen.
  const visit = shell.flow.lifetime;
  const noteLoss = ignoreUnlockingEscape({ visit, shell, signal });
  const left = (): unknown => shell.playing && !shell.suspended && noteLoss() && shell.pause();
  const fullscreen = matchMedia('(display-mode: fullscreen)');
  visit.on(document, 'fullscreenchange', () => document.fullscreenElement ?? left(), { signal });
  visit.on(fullscreen, 'change', () => fullscreen.matches || left(), { signal });
};

/**
 * WebKit also sends the Escape that ended a pointer lock or fullscreen, which must not close the menu that the loss opened.
 * Call the result as that ends. It gives the time.
 */
export function ignoreUnlockingEscape({ visit, shell, signal }: Joined): () => number {
  let lostAt = -Infinity;
  const drop = (event: KeyboardEvent): unknown =>
    event.code === 'Escape' && event.timeStamp <= lostAt && swallow(event);
  visit.on(shell.root, 'keydown', drop, { capture: true, signal });
  return () => (lostAt = performance.now());
}
