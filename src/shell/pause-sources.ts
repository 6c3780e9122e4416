import { cleanName } from './attributes.js';
import type { Session } from './session.js';
import { encloses, focusedElement } from './tree.js';

/** Pauses the flow in a hidden tab, and opens the pause menu when the player is called away. */
export function listenForAbsence(session: Session): void {
  const { root, flow, input, screens, navigation } = session;
  const { lifetime } = flow;

  const followVisibility = (): void => {
    if (!document.hidden) {
      input.away &&= !document.hasFocus();
      return flow.resume('hidden');
    }
    flow.pause('hidden');
    screens.effects.fastForward();
    input.drop();
    session.interrupt();
  };

  lifetime.on(document, 'visibilitychange', followVisibility);
  lifetime.on(window, 'focus', () => (input.away = false));
  lifetime.on(window, 'blur', () => {
    input.drop();
    // A game that runs in a frame of its own takes the window's focus as it is played.
    const focused = focusedElement();
    if (focused?.localName !== 'iframe' || !encloses(root, focused)) session.interrupt();
  });
  // When a load or a countdown ends while the player is away, play must not start without them.
  lifetime.on(root, 'flow-change', ({ target, detail: { type, from } }) => {
    const resumed = type === 'pop' && from === cleanName(screens.stage?.element.pauseMenu);
    if (target === root && (input.away || document.hidden) && !resumed) navigation.pause();
  });
  followVisibility();
}
