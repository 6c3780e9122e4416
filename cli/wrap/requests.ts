// Looks through a game's files for addresses that will not work on a portal.
import { createReadStream } from 'node:fs';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { FileEntry } from '../files.js';
import type { PortalFacts } from '../portals.js';

const HOST = String.raw`(?:https?:|wss?:)?\/\/([\w-]+(?:\.[\w-]+)+)`;
/** An address that is loaded, and not one that is only linked to or mentioned. */
const REQUEST = new RegExp(
  String.raw`(?:\bsrc\s*=|<link\b[^<>]{0,200}?href\s*=|url\(|@import|\bfetch\(|\bimport\(|WebSocket\()\s*["'\x60]?${HOST}|["'\x60]${HOST}[^\s"'\x60]{0,200}\.(?:js|json|css|png|jpg|mp3|ogg|woff2?)["'\x60?]`,
  'gi',
);
const FROM_ROOT =
  /<(?:script|link|img)\b[^<>]{0,200}?\b(?:src|href)\s*=\s*["']?(\/[^/\s"'>][^\s"'>]{0,200})/gi;
const BESIDE =
  /<(?:script|link|img|audio|source)\b[^<>]{0,200}?\b(?:src|href)\s*=\s*["']([\w.][^"'<>:?#{}+]{0,200}\.\w+)["'?#]/gi;
const OVERLAP = 600;

export async function requestWarnings(
  files: readonly FileEntry[],
  page: FileEntry,
  portal: PortalFacts,
): Promise<string[]> {
  const hosts = new Map<string, string>();
  const fromRoot = new Map<string, string>();
  const names = new Set(files.map(({ name }) => name));
  const missing = new Set<string>();
  for (const { name, path } of files.filter((file) => /\.(html?|m?js|css)$/i.test(file.name))) {
    let tail = '';
    for await (const chunk of createReadStream(path, 'latin1')) {
      const text = tail + (chunk as string);
      // One that the piece cuts short is whole in the next.
      const whole = ({ index, 0: match }: RegExpExecArray): boolean => index + match.length < text.length;
      for (const [, first, second] of [...text.matchAll(REQUEST)].filter(whole)) {
        const host = (first ?? second) as string;
        if (!hosts.has(host)) hosts.set(host, name);
      }
      if (/\.html?$/i.test(name))
        for (const [, address] of [...text.matchAll(FROM_ROOT)].filter(whole))
          fromRoot.set(name, address as string);
      for (const [, address = ''] of name === page.name ? text.matchAll(BESIDE) : []) {
        const wanted = unescape(Buffer.from(address, 'latin1').toString());
        if (!names.has(posix.join(posix.dirname(name), wanted))) missing.add(wanted);
      }
      tail = text.slice(-OVERLAP);
    }
  }
  const outcome = portal.closed
    ? `${portal.title} blocks that`
    : 'That fails offline, and some portals block it';
  return [
    ...[...missing].map(
      (address) =>
        `${page.name} loads ${address}, which is not in the game's folder. Check the case of its letters, or wrap a folder that has it.`,
    ),
    ...[...hosts].map(
      ([host, name]) =>
        `${name} seems to load from ${host}. ${outcome}: put the file in the game, or drop it.`,
    ),
    ...[...fromRoot].map(
      ([name, address]) =>
        `${name} loads ${address} from the top of the site, where it will not be. Make its paths relative; in Vite, build with --base ./`,
    ),
  ];
}
