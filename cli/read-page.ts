import { readFileSync, statSync } from 'node:fs';
import { decodePage } from '../components/embed/decode-page.js';
import { UsageError } from './common.js';

const MAX_BYTES = 200e6;

export function readPage(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_BYTES)
    throw new UsageError(`There is no page ${path}. Give the path of an HTML file.`);
  return decodePage(readFileSync(path)).text;
}
