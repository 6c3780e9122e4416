import { cleanName, PLACEHOLDER, type Plural, type Strings } from '../../src/shell/element/index.js';

const CATEGORIES = ['zero', 'one', 'two', 'few', 'many', 'other'];
const FORM = 'Write it as { "Source text": "Translation" }';

/** Notepad's "Unicode" is UTF-16. The decoder drops a byte order mark. */
export function decode(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error('The file is not in UTF-8, so its accents would be lost. Save it as UTF-8.');
  }
}

export async function fetchText(src: string, signal: AbortSignal): Promise<string> {
  const failed = (why: string): never => {
    throw new Error(
      `The file did not load (${why}). Check its path. A page that is opened from a file needs the JSON in a <script type="application/json"> instead.`,
    );
  };
  const get = async (): Promise<ArrayBuffer> => {
    const response = await fetch(src, { signal });
    return response.ok ? response.arrayBuffer() : Promise.reject(new Error(`status ${response.status}`));
  };
  return decode(new Uint8Array(await get().catch(({ message }: Error) => failed(message))));
}

/** Throws if the text is no table of strings. An entry that is wrong is reported and left out, so that its source shows. */
export function parseStrings(text: string, report: (problem: string) => void): Strings {
  let table: unknown;
  try {
    table = JSON.parse(text.trim());
  } catch (error) {
    throw new SyntaxError(
      `Its strings are not valid JSON (${(error as Error).message}). ${FORM}, with straight quotes and no comma after the last.`,
    );
  }
  if (!isTable(table)) throw new TypeError(`Its strings are not an object. ${FORM}.`);
  const problems: string[] = [];
  const entries = Object.entries(table).flatMap(([source, translation]) => {
    const key = cleanName(source);
    // Translators' tools leave what is not done yet empty.
    if (translation === '' || translation === null) return [];
    const problem = problemOf(key, translation);
    if (problem) problems.push(`The translation of "${key}" ${problem}.`);
    return problem ? [] : [[key, translation as string | Plural] as const];
  });
  const more = problems.length > 5 ? ` And ${problems.length - 5} more.` : '';
  if (problems.length) report(problems.slice(0, 5).join(' ') + more);
  return Object.fromEntries(entries);
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && !!value && !Array.isArray(value);
}

function problemOf(key: string, translation: unknown): string | undefined {
  const forms = isTable(translation) ? translation : { other: translation };
  const texts = Object.values(forms);
  const wellFormed = 'other' in forms && Object.keys(forms).every((name) => CATEGORIES.includes(name));
  if (!wellFormed || texts.some((text) => typeof text !== 'string'))
    return 'is neither text nor a plural, such as { "one": "…", "other": "…" }';
  const stray = (texts as string[])
    .flatMap((text) => text.match(PLACEHOLDER) ?? [])
    .find((name) => !key.includes(name));
  return stray && `has ${stray}, which its source has not. Leave what is in braces as it is`;
}
