// How keys and pad controls are written in markup.
import { PAD_AXES, PAD_BUTTONS, suggest, type BindingKind } from '../../src/shell/element/index.js';

const KEYS = (
  'ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown ' +
  'ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight CapsLock Pause Minus Equal BracketLeft BracketRight ' +
  'Backslash Semicolon Quote Backquote Comma Period Slash IntlBackslash IntlRo IntlYen NumpadEnter NumpadAdd ' +
  'NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal'
).split(' ');
const NUMBERED = /^(?:(?:key)?([a-z])|(?:digit)?(\d)|numpad(\d)|f(\d\d?))$/;
const SHORT: [RegExp, string][] = [
  [/^(up|down|left|right)$/, 'arrow$1'],
  [/^esc$/, 'escape'],
  [/^return$/, 'enter'],
  [/^spacebar$/, 'space'],
  [/^ctrl/, 'control'],
];

/** The controls that a written name stands for, in any case: "w" is `KeyW`, and "shift" is both Shift keys. */
export function controlsNamed(written: string, kind: BindingKind): string[] {
  const found = kind === 'keys' ? keysNamed(written.toLowerCase()) : padNamed(written.toLowerCase());
  if (found.length) return found;
  throw new SyntaxError(
    kind === 'keys'
      ? `There is no key "${written}". ${suggest(written, KEYS)} Keys go by KeyboardEvent.code, as in "KeyW Space".`
      : `There is no pad control "${written}". They go by place, not by label: ${padNamed().join(', ')}.`,
  );
}

function keysNamed(word: string): string[] {
  const [numbered, letter, digit, numpad, f] = NUMBERED.exec(word) ?? [];
  if (letter) return [`Key${letter.toUpperCase()}`];
  if (numbered) return [digit ? `Digit${digit}` : numpad ? `Numpad${numpad}` : `F${f}`];
  const name = SHORT.reduce((text, [short, full]) => text.replace(short, full), word);
  return KEYS.filter((key) =>
    [key, key.replace(/^(Shift|Control|Alt).*/, '$1')].some((as) => as.toLowerCase() === name),
  );
}

function padNamed(word?: string): string[] {
  return [...PAD_BUTTONS, ...PAD_AXES.flat()].filter((name) => word === undefined || name === word);
}
