import { readFileSync, statSync } from 'node:fs';
import { UsageError } from './common.js';

const MAX_BYTES = 200e6;

/** A page's text, in the encoding that its byte order mark or its `charset` gives, or else UTF-8. */
export function readPage(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_BYTES)
    throw new UsageError(`There is no page ${path}. Give the path of an HTML file.`);
  const bytes = readFileSync(path);
  const [, charset] =
    /^(?!\xef\xbb).*?<meta[^>]+charset=["']?((?:windows|iso|shift|euc|gb|big|koi)[\w-]*)/is.exec(
      bytes.toString('latin1', 0, 1024),
    ) ?? [];
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : (charset ?? 'utf-8');
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // As browsers read a page that does not say.
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
