/// <reference types="node" />
import { isAbsolute, join, relative, sep } from 'node:path';

/** A problem that the user can mend. Its message says how. */
export class UsageError extends Error {}

/** A file of this package. The command runs from `dist/cli`. */
export const packageFile = (path: string): string => join(import.meta.dirname, '../..', path);

export const warn = (message: string): void => console.warn(`Warning: ${message}`);

/** Whether a path is a folder or is beneath it. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"]/g, (sign) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[sign] ?? '&quot;');

/** Puts HTML in the place of each `{{name}}`. A line that is left empty goes. */
export function fill(template: string, values: Readonly<Record<string, string>>): string {
  return template.replace(/^ *{{(\w+)}}\n|{{(\w+)}}/gm, (whole, line: string | undefined, name: string) => {
    if (!line) return values[name] ?? '';
    const indent = whole.slice(0, whole.indexOf('{'));
    return (values[line] ?? '').replace(/^.+\n?/gm, (text) => `${indent}${text.trimEnd()}\n`);
  });
}

export const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

/** A path or a name as it is typed into a shell. */
export const quoted = (path: string): string => (/^[\w./-]+$/.test(path) ? path : `"${path}"`);
