// How keys and pad controls are written in markup.
import {
  PAD_AXES,
  PAD_BUTTONS,
  parseNames,
  suggest,
  type BindingKind,
} from '../../src/shell/element/index.js';
import { NAMED_KEYS } from './us-layout.js';

const KEYS = Object.keys(NAMED_KEYS);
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
  const found = kind !== 'pad' ? keysNamed(written.toLowerCase()) : padNamed(written.toLowerCase());
  if (found.length) return found;
  throw new SyntaxError(
    kind !== 'pad'
      ? `There is no key "${written}". ${suggest(written, KEYS)} Keys go by KeyboardEvent.code, as in "KeyW Space".`
      : `There is no pad control "${written}". They go by place, not by label: ${padNamed().join(', ')}.`,
  );
}

/** The one key that `sends` names. Nothing is undefined, and "shift" is the left one. */
export function keyNamed(text: string | undefined): string | undefined {
  const [written, another] = parseNames(text);
  if (another) throw new SyntaxError(`sends takes one key, not "${text}". Declare an action for each.`);
  if (!written && text)
    throw new SyntaxError(`There is no key "${text}". Write its code, as in "Space" or "Comma".`);
  return written && controlsNamed(written, 'keys')[0];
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
