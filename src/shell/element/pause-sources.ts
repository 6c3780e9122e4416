// The default members of `root.pauseSources`.
import { HIDDEN } from '../../flow/load-progress.js';
import { withRole, type GameElement } from './roles.js';
import type { PauseSource } from './shell.js';
import { encloses, focusedElement, pageHasFocus } from './tree.js';
import { onAbort } from './visit-controller.js';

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

/** Opens the pause menu when the window loses focus. */
export const pauseOnBlur: PauseSource = (shell, signal) => {
  let lostWhileSuspended = false;
  // A game in a frame takes the window's focus as it is played. Its element fires `blur` here once the frame has lost it.
  const blurred = ({ isTrusted }: Event): void => {
    const focused = focusedElement();
    const framed = shell.visits.some(({ element }) =>
      withRole(element, 'game').some((game: GameElement) => game.window),
    );
    if (shell.suspended) lostWhileSuspended = true;
    // Firefox does not yet say where focus is going.
    else if (isTrusted && framed)
      setTimeout(() => signal.aborted || pageHasFocus(shell.root) || shell.interrupt());
    else if (!isTrusted || focused?.localName !== 'iframe' || !encloses(shell.root, focused))
      shell.interrupt();
  };
  // Focus that an ad took has been taken back by now. If it is still elsewhere, so is the player.
  const afterSuspension = (): void => {
    if (lostWhileSuspended && !document.hasFocus()) shell.interrupt();
    lostWhileSuspended = false;
  };
  shell.flow.lifetime.on(window, 'blur', blurred, { signal });
  onAbort(signal, shell.subscribe('suspended', afterSuspension));
};
