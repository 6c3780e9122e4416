// Which of a folder's files ship.
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { isInside, megabytes, UsageError } from './common.js';

/** No portal takes more. A folder that has more is most likely the wrong one. */
const MAX_FILES = 20_000;
const MAX_BYTES = 2e9;

export interface FileEntry {
  /** From the folder, with forward slashes. */
  readonly name: string;
  readonly path: string;
  readonly size: number;
}

const isLeftOut = (name: string): boolean =>
  name.startsWith('.') || /^(node_modules|__MACOSX|Thumbs\.db)$/.test(name);

/** Where a path really is, if that is in the folder and is not left out. The folder's own path must be real. */
export function realPathIn(folder: string, path: string): string | undefined {
  try {
    const real = realpathSync(path);
    const hidden = [path, real].some((each) => relative(folder, each).split(sep).some(isLeftOut));
    return isInside(folder, real) && !hidden ? real : undefined;
  } catch {
    return undefined;
  }
}

export function realFolder(folder: string): string {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`There is no folder ${folder}. Check the path.`);
  return realpathSync(folder);
}

/** Without dot files and `node_modules`. A link is followed only within the folder, and `skipped` hears of the others. */
export function filesIn(folder: string, skipped: (message: string) => void): FileEntry[] {
  const files: FileEntry[] = [];
  let bytes = 0;
  /** `above` is the real folders that lead here, to which a link must not lead back. */
  const walk = (at: string, prefix: string, above: readonly string[]): void => {
    for (const entry of readdirSync(at, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (isLeftOut(entry.name)) continue;
      const name = prefix + entry.name;
      const path = entry.isSymbolicLink() ? realPathIn(folder, join(at, entry.name)) : join(at, entry.name);
      if (!path || above.includes(path)) {
        skipped(
          `${name} is left out: it is a link that leads out of the game's files, or nowhere, or back on itself.`,
        );
        continue;
      }
      const stats = statSync(path);
      if (stats.isDirectory()) walk(path, `${name}/`, [...above, path]);
      else if (
        stats.isFile() &&
        (files.push({ name, path, size: stats.size }) > MAX_FILES || (bytes += stats.size) > MAX_BYTES)
      ) {
        throw new UsageError(
          `${folder} has over ${MAX_FILES} files or ${megabytes(MAX_BYTES)}, which no portal takes. Put the game in a folder of its own.`,
        );
      }
    }
  };
  walk(folder, '', [folder]);
  return files;
}

export const totalSize = (files: readonly FileEntry[]): number =>
  files.reduce((sum, { size }) => sum + size, 0);
