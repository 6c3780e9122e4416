import { rootOf } from './tree.js';

/** A built-in string, as the root's `strings` translates it, with its `{placeholders}` filled. */
export function translate(node: Node, english: string, values: Record<string, string> = {}): string {
  const strings = rootOf(node)?.strings;
  const text = strings && Object.hasOwn(strings, english) ? String(strings[english]) : english;
  return text.replace(/{(\w+)}/g, (whole, name: string) => values[name] ?? whole);
}
