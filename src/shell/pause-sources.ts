import type { Session } from './session.js';
import { encloses, focusedElement } from './tree.js';

/** Pauses the flow in a hidden tab, and opens the pause menu when the player is called away. */
export function listenForAbsence(session: Session): void {
  const { root, flow, input, screens, navigation } = session;
  const { lifetime } = flow;
  let blurred = false;

  const followVisibility = (): void => {
    if (!document.hidden) return flow.resume('hidden');
    flow.pause('hidden');
    screens.effects.fastForward();
    input.drop();
    navigation.pause();
  };

  lifetime.on(document, 'visibilitychange', followVisibility);
  lifetime.on(window, 'focus', () => (blurred = false));
  lifetime.on(window, 'blur', () => {
    input.drop();
    // A game that runs in a frame of its own takes the window's focus as it is played.
    const focused = focusedElement();
    if (focused?.localName === 'iframe' && encloses(root, focused)) return;
    blurred = true;
    navigation.pause();
  });
  // A level that finishes loading while the player is away must not start without them.
  lifetime.on(root, 'flow-enter', ({ detail: { visit } }) => {
    const away = document.hidden || (blurred && !document.hasFocus() && !input.device.startsWith('pad'));
    if (away && visit === screens.stage?.visit) navigation.pause();
  });
  followVisibility();
}
