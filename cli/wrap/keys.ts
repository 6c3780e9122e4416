// Turns `--keys` into actions.
import { keyNamed } from '../../components/action/control-names.js';
import { keyLabel } from '../../components/bindings/labels.js';
import { UsageError } from '../common.js';

export const DEFAULT_KEYS = 'arrows Space X Z Enter';

const DIRECTIONS = ['up', 'left', 'down', 'right'];
const SETS: Readonly<Record<string, readonly string[]>> = {
  arrows: ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight'],
  wasd: ['KeyW', 'KeyA', 'KeyS', 'KeyD'],
};
const BUTTONS = ['south', 'west', 'east', 'north', 'rb', 'lb', 'rt', 'lt', 'select'];
const TAKEN = /^(confirm|back|pause|none)$/;

export interface Action {
  readonly name: string;
  readonly sends: string;
  /** A direction has its own. */
  readonly label?: string;
  readonly pad?: string | undefined;
}

export function parseKeys(text: string): Action[] {
  const words = text
    .replace(/\s*[=:]\s*/g, '=')
    .split(/[\s,]+/)
    .filter(Boolean);
  const written = words.flatMap((word): { label?: string; code: string }[] => {
    const set = Object.hasOwn(SETS, word.toLowerCase()) && SETS[word.toLowerCase()];
    if (set) return set.map((code) => ({ code }));
    const [key = '', label] = word.split('=').reverse();
    return [{ label, code: codeOf(key, word) }];
  });
  if (!written.length) throw new UsageError(`--keys names no key. Write it as in --keys "${DEFAULT_KEYS}".`);

  const codes = written.map(({ code }) => code);
  const twice = codes.find((code, i) => codes.indexOf(code) !== i);
  if (twice) throw new UsageError(`--keys has ${twice} twice. Keep one.`);
  // A and D steer only where the arrows do not.
  const hasArrows = codes.some((code) => code.startsWith('Arrow'));
  const steering = SETS[
    !hasArrows && codes.includes('KeyA') && codes.includes('KeyD') ? 'wasd' : 'arrows'
  ] as string[];
  const buttons = [...BUTTONS];
  const names = new Set<string>();
  return written.map(({ label, code }) => {
    const wanted =
      label?.toLowerCase() ?? DIRECTIONS[steering.indexOf(code)] ?? code.toLowerCase().replace(/^key/, '');
    const name = TAKEN.test(wanted) || names.has(wanted) ? `${wanted}-${code.toLowerCase()}` : wanted;
    names.add(name);
    if (DIRECTIONS.includes(name)) return { name, sends: code };
    const shown = label?.replace(/^./u, (first) => first.toUpperCase()) || keyLabel(code, undefined);
    return { name: name || code.toLowerCase(), sends: code, label: shown, pad: buttons.shift() };
  });
}

function codeOf(key: string, word: string): string {
  try {
    return keyNamed(key || ' ') as string;
  } catch (error) {
    throw new UsageError(`In --keys, "${word}": ${(error as Error).message}`);
  }
}

/** What `flow-touch` is to have on its stick. */
export function stickOf(actions: readonly Action[]): string {
  const has = (pattern: RegExp): boolean => actions.some(({ name }) => pattern.test(name));
  return has(/^(up|down)$/) ? 'left right up down' : has(/^(left|right)$/) ? 'left right' : 'none';
}
