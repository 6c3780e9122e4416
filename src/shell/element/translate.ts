import { rootOf } from './tree.js';

/** A string, as the root's `strings` translates it, with its `{placeholders}` filled. */
export function translate(node: Node, source: string, values: Record<string, string> = {}): string {
  const strings = rootOf(node)?.strings;
  const text = strings && Object.hasOwn(strings, source) ? String(strings[source]) : source;
  return text.replace(/{(\w+)}/g, (whole, name: string) => values[name] ?? whole);
}
