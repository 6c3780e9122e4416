const CHARSET = /^(?!\xef\xbb).*?<meta[^>]+charset=["']?((?:windows|iso|shift|euc|gb|big|koi)[\w-]*)/is;

/** A tag goes after this. Before the doctype, it would put the page in quirks mode. */
export const PAGE_START = /^(?:\s|<!--.*?-->)*(?:<!doctype[^>]*>)?/is;

/** A page's text, and its encoding: what its byte order mark or its `charset` gives, or else UTF-8. */
export function decodePage(bytes: Uint8Array): { text: string; encoding: string } {
  const [, charset] = CHARSET.exec(String.fromCharCode(...bytes.subarray(0, 1024))) ?? [];
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : (charset ?? 'utf-8');
  try {
    return { text: new TextDecoder(encoding, { fatal: true }).decode(bytes), encoding };
  } catch {
    // As browsers read a page that does not say.
    return { text: new TextDecoder('windows-1252').decode(bytes), encoding: 'windows-1252' };
  }
}
