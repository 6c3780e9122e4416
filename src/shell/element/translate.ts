import { cleanName } from '../markup/attributes.js';
import { PLACEHOLDER } from '../markup/phrases.js';
import { closest, rootOf } from './tree.js';

type Values = Readonly<Record<string, string | number>>;

/**
 * What the root's `strings` has for a source text, with its `{placeholders}` still in it. A plural goes by `count`,
 * or else by the first of the values that is a number.
 */
export function translationOf(node: Node, source: string, values: Values = {}): string | undefined {
  const root = rootOf(node);
  const strings = root?.strings ?? {};
  const key = [source, cleanName(source)].find((each) => Object.hasOwn(strings, each));
  const found = key === undefined ? undefined : strings[key];
  // One on the root or above it is meant for the browser's own translator.
  const marked = found === undefined ? undefined : closest(node, '[translate],flow-root');
  if (found === undefined || found === null || (marked !== root && !marked?.translate)) return undefined;
  if (typeof found !== 'object') return String(found);
  const count = [values['count'], ...Object.values(values)].find((value) =>
    /^-?\d+(\.\d+)?$/.test(`${value}`),
  );
  return found[new Intl.PluralRules(root?.lang || undefined).select(Number(count))] ?? found.other;
}

/** A string, as the root's `strings` translates it, with its `{placeholders}` filled. */
export function translate(node: Node, source: string, values: Values = {}): string {
  return (translationOf(node, source, values) ?? source).replace(PLACEHOLDER, (whole, name: string) =>
    Object.hasOwn(values, name) ? String(values[name]) : whole,
  );
}
