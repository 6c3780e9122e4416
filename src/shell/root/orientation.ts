import type { Stop } from '../../flow/types.js';
import { takesText } from '../../input/controls.js';
import { catchAndReport } from '../element/errors.js';
import type { Shell } from '../element/shell.js';
import { translate } from '../element/translate.js';
import { focusedElement } from '../element/tree.js';
import { parseChoice } from '../markup/attributes.js';
import { HANDHELD } from './devices.js';

const ASKS = {
  landscape: 'Turn your device sideways to play.',
  portrait: 'Turn your device upright to play.',
};

/** With `orientation` on the root, suspends the game behind a notice while a phone is held the other way. */
export function followOrientation(shell: Shell): void {
  const { root, flow } = shell;
  const notice = Object.assign(document.createElement('p'), { part: 'turn', role: 'alert' });
  const [phone, sideways] = [matchMedia(HANDHELD), matchMedia('(orientation: landscape)')];
  let wanted: 'any' | keyof typeof ASKS = 'any';
  // WebKitGTK has none.
  const held = screen.orientation as ScreenOrientation | undefined;
  let resume: Stop | undefined;

  const follow = (): void => {
    // The on-screen keyboard can make an upright window wider than it is high.
    const turned =
      wanted === 'portrait' ? sideways.matches && !takesText(focusedElement()) : !sideways.matches;
    // A frame may have a shape that no turning changes.
    const helps = window === top || !held?.type.startsWith(wanted);
    const asks = wanted !== 'any' && !shell.forbidden.includes('orientation') && wanted;
    if (asks && phone.matches && turned && helps && !flow.lifetime.over) {
      notice.textContent = translate(root, ASKS[asks]);
      root.shadowRoot?.append(notice);
      resume ??= shell.suspend('orientation');
    } else {
      const end = resume;
      resume = undefined;
      notice.remove();
      end?.();
    }
  };
  shell.subscribe('orientation', (written) => {
    wanted =
      catchAndReport(root, () => parseChoice(written, 'orientation', ['any', 'landscape', 'portrait'])) ??
      'any';
    follow();
  });
  shell.subscribe('strings', follow);
  shell.subscribe('forbidden', follow);
  for (const query of [phone, sideways]) flow.lifetime.on(query, 'change', follow);
  if (held) flow.lifetime.on(held, 'change', follow);
  flow.lifetime.defer(follow);
}
