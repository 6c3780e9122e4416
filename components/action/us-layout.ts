// What a US keyboard reports for each key, which is what old games were written against.
import type { KeyInit } from '../../src/shell/element/index.js';

/** By `code`: the `keyCode`, and for a key that types, its character without and with Shift. */
export const NAMED_KEYS: Readonly<Record<string, readonly [number, string?]>> = {
  ArrowUp: [38],
  ArrowDown: [40],
  ArrowLeft: [37],
  ArrowRight: [39],
  Space: [32, ' '],
  Enter: [13],
  Escape: [27],
  Tab: [9],
  Backspace: [8],
  Delete: [46],
  Insert: [45],
  Home: [36],
  End: [35],
  PageUp: [33],
  PageDown: [34],
  ShiftLeft: [16],
  ShiftRight: [16],
  ControlLeft: [17],
  ControlRight: [17],
  AltLeft: [18],
  AltRight: [18],
  CapsLock: [20],
  Pause: [19],
  Minus: [189, '-_'],
  Equal: [187, '=+'],
  BracketLeft: [219, '[{'],
  BracketRight: [221, ']}'],
  Backslash: [220, '\\|'],
  Semicolon: [186, ';:'],
  Quote: [222, '\'"'],
  Backquote: [192, '`~'],
  Comma: [188, ',<'],
  Period: [190, '.>'],
  Slash: [191, '/?'],
  IntlBackslash: [226, '\\|'],
  IntlRo: [193, '\\_'],
  IntlYen: [255, '¥|'],
  NumpadEnter: [13],
  NumpadAdd: [107, '+'],
  NumpadSubtract: [109, '-'],
  NumpadMultiply: [106, '*'],
  NumpadDivide: [111, '/'],
  NumpadDecimal: [110, '.'],
};

export function describeKey(code: string, shiftKey: boolean): KeyInit & { readonly key: string } {
  const [keyCode, typed] = NAMED_KEYS[code] ?? numberedKey(code);
  const [, modifier, side] = /^(Shift|Control|Alt)(Left|Right)$/.exec(code) ?? [];
  return {
    code,
    keyCode,
    key: typed?.at(shiftKey ? -1 : 0) ?? modifier ?? code.replace('Numpad', ''),
    location: code.startsWith('Numpad') ? 3 : ['Left', 'Right'].indexOf(side ?? '') + 1,
  };
}

function numberedKey(code: string): readonly [number, string?] {
  const last = code.slice(-1);
  if (code.startsWith('Key')) return [last.charCodeAt(0), last.toLowerCase() + last];
  if (code.startsWith('Digit')) return [48 + Number(last), last + ')!@#$%^&*('.charAt(Number(last))];
  return code.startsWith('Numpad') ? [96 + Number(last), last] : [111 + Number(code.slice(1))];
}
