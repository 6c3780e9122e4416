// What keys and pad controls are called in front of a player.
import { PAD_BUTTONS } from '../../src/shell/element/index.js';

export type PadFamily = 'xbox' | 'playstation' | 'nintendo';

/** In the order of `PAD_BUTTONS`. */
const BUTTONS: Record<PadFamily, string> = {
  xbox: 'A B X Y LB RB LT RT View Menu LS RS',
  playstation: '✕ ○ □ △ L1 R1 L2 R2 Share Options L3 R3',
  nintendo: 'B A Y X L R ZL ZR − + LS RS',
};
const GROUPS: Record<string, string> = { dpad: 'D-pad', stick: 'Stick', stick2: 'Right stick' };
const ARROWS: Record<string, string> = { up: '↑', down: '↓', left: '←', right: '→' };
/** The US layout's, for browsers that do not tell the player's. */
const SYMBOLS: Record<string, string> = {
  Backquote: '`',
  Backslash: '\\',
  BracketLeft: '[',
  BracketRight: ']',
  Comma: ',',
  Equal: '=',
  Escape: 'Esc',
  Minus: '-',
  Period: '.',
  Quote: "'",
  Semicolon: ';',
  Slash: '/',
};

/** From `Gamepad.id`, which holds the maker's USB number or its name. */
export function padFamily(id = ''): PadFamily {
  if (/054c|^54c-|playstation|dualshock|dualsense/i.test(id)) return 'playstation';
  return /057e|^57e-|nintendo|joy-con|^pro controller/i.test(id) ? 'nintendo' : 'xbox';
}

export function padLabel(control: string, family: PadFamily): string {
  const [group = '', direction = ''] = control.split('-');
  if (GROUPS[group] && ARROWS[direction]) return `${GROUPS[group]} ${ARROWS[direction]}`;
  const named = BUTTONS[family].split(' ')[PAD_BUTTONS.indexOf(control)];
  return named ?? control.replace(/\d+$/, ' $&').replace(/^./, (first) => first.toUpperCase());
}

/** What each place on the keyboard types. */
export type KeyLayout = Pick<ReadonlyMap<string, string>, 'get'>;

export function keyLabel(code: string, layout: KeyLayout | undefined): string {
  // The top row has digits printed on it even where they need Shift.
  const typed = code.startsWith('Digit') ? undefined : layout?.get(code)?.trim();
  if (typed) return typed.toUpperCase().length === 1 ? typed.toUpperCase() : typed;
  if (code.startsWith('Arrow')) return ARROWS[code.slice(5).toLowerCase()] ?? code;
  return (
    SYMBOLS[code] ??
    code
      .replace(/^(Key|Digit)/, '')
      .replace(/^(Shift|Control|Alt)(Left|Right)$/, '$2$1')
      .replace('Control', 'Ctrl')
      .replace(/([a-z])([A-Z\d])/g, '$1 $2')
  );
}

/** Only Chromium tells the layout, and not inside a frame. */
export async function readKeyLayout(): Promise<KeyLayout | undefined> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<KeyLayout> } };
  return keyboard?.getLayoutMap().catch(() => undefined);
}
