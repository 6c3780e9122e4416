// What a running root has bound and stored, as lines of text.
import type { Saves, Settings, Shell } from '../../src/shell/element/index.js';
import { describe } from './inspection.js';

const MAX_LINES = 60;
const MAX_LENGTH = 200;

const line = (name: string, value: unknown): string =>
  `${name} = ${describe(value).slice(0, MAX_LENGTH) || '(nothing)'}`;

function pathsOf(element: Element): string[] {
  const attribute = (name: string): string | undefined =>
    element.getAttribute(`data-flow-${name}`) ?? undefined;
  const pairs = attribute('bind')?.split(';') ?? [];
  return [
    ...['text', 'if', 'pass'].map(attribute),
    attribute('each')?.replace(/^\s*\S+\s+(in|of)\s/, ''),
    ...pairs.map((pair) => pair.split(':')[1]),
  ].flatMap((path) => path?.trim() ?? []);
}

/** Each path on the screens that are open, with its value. Of a list, the first item's. */
export function boundValues(shell: Shell): string[] {
  const { root } = shell;
  const own = [...root.children].filter(({ localName }) => !/^flow-(sub)?stage$/.test(localName));
  const lines = new Map<string, string>();
  for (const scope of [...shell.visits.map(({ element }) => element), ...own]) {
    for (const element of [scope, ...scope.querySelectorAll('*')]) {
      for (const path of pathsOf(element)) {
        const name = `${scope.getAttribute('name') ?? 'root'}: ${path}`;
        if (lines.has(name) || lines.size === MAX_LINES) continue;
        try {
          lines.set(name, line(name, shell.valueAt(element, path)));
        } catch (error) {
          lines.set(name, `${name} fails: ${String(error)}`);
        }
      }
    }
  }
  return [...lines.values()];
}

export function boundControls({ input: { bindings } }: Shell): string[] {
  const controls = (action: string): string[] =>
    (['keys', 'keys2', 'pad'] as const).flatMap((kind) => bindings.controls(action, kind));
  return bindings.actions.map((action) => `${action}: ${controls(action).join(' ')}`);
}

export function storedValues({ settings, saves }: Shell): string[] {
  const linesOf = (record: string, store: Settings | Saves): string[] =>
    store.names.slice(0, MAX_LINES).map((name) => {
      let text = '';
      // Not by `get`, which would count as the game having seen it.
      (store as Settings).subscribe(name, (value) => (text = line(`${record}.${name}`, value)))();
      return text;
    });
  return [...linesOf('settings', settings), ...linesOf('saves', saves)];
}
