import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { likeness, localeOf, parseLang, serves } from '../components/strings/locales.js';
import { decode, parseStrings } from '../components/strings/read-strings.js';
import { checkFlow } from '../src/tools/check.js';
import { parseHtml, type SourceTag } from '../src/tools/html.js';
import { descendants, isLayer, localFile } from '../src/tools/markup.js';
import { stringsOf } from './check/page-strings.js';
import { UsageError } from './common.js';
import { readPage } from './read-page.js';

interface Page {
  readonly path: string;
  readonly html: string;
  readonly tags: readonly SourceTag[];
  readonly roots: readonly SourceTag[];
}

interface Finding {
  readonly line: number | undefined;
  readonly message: string;
}

function open(written: string): Page {
  const path = statSync(written, { throwIfNoEntry: false })?.isDirectory()
    ? join(written, 'index.html')
    : written;
  const html = readPage(path);
  const tags = descendants(parseHtml(html)) as SourceTag[];
  const roots = tags.filter(({ name }) => name === 'flow-root');
  if (!roots.length)
    throw new UsageError(`${path} has no <flow-root>. Give the page that has the game's shell.`);
  return { path, html, tags, roots };
}

/** The file that a `src` names, beside the page or in Vite's `public/`. */
function fileAt({ path }: Page, src: string): string | undefined {
  const local = localFile(src);
  return (local ? ['', 'public'] : [])
    .map((folder) => join(dirname(path), folder, local?.path ?? ''))
    .find((file) => existsSync(file) && statSync(file).isFile());
}

export function printStrings(written: string): void {
  const keys = open(written).roots.flatMap(stringsOf);
  console.log(JSON.stringify(Object.fromEntries(keys.map((key) => [key, ''])), undefined, 2));
}

export function check(written: string): void {
  const page = open(written);
  const scripts = page.tags.flatMap((tag) => {
    const src = (isLayer(tag) || tag.name === 'script') && tag.attributes.get('src');
    const file = src && !src.includes('stageflow') && fileAt(page, src);
    return file ? readFileSync(file, 'utf8') : [];
  });
  const findings = [
    ...checkFlow(page.html, { scripts }),
    ...page.roots.flatMap((root) => checkTranslations(page, root)),
  ];
  for (const { line, message } of findings) console.log(`${page.path}:${line ?? 1} ${message}`);
  console.log(
    findings.length ? `${findings.length} ${findings.length > 1 ? 'problems' : 'problem'}.` : 'No problems.',
  );
  process.exitCode = Number(findings.length > 0);
}

function checkTranslations(page: Page, root: SourceTag): Finding[] {
  const findings: Finding[] = [];
  const langOf = (tag: SourceTag | undefined): string | undefined => tag?.attributes.get('lang');
  const source = localeOf(langOf(root) ?? langOf(page.tags[0]) ?? 'en');
  const tables = (descendants(root, ({ name }) => name === 'flow-root') as SourceTag[])
    .filter(({ name }) => name === 'flow-strings')
    .flatMap((tag) => {
      const report = (problem: string): number =>
        findings.push({ line: tag.line, message: `<flow-strings lang="${langOf(tag) ?? ''}">: ${problem}` });
      try {
        const locale = parseLang(langOf(tag) ?? '');
        const text = textOf(page, tag);
        return text === undefined ? [] : [{ locale, report, strings: parseStrings(text, report) }];
      } catch (error) {
        report((error as Error).message);
        return [];
      }
    });
  const keys = stringsOf(root);
  for (const { locale, report } of tables) {
    if (source && likeness(source, locale)) continue;
    const used = tables.filter((table) => serves(table.locale, locale));
    for (const key of keys)
      if (!used.some(({ strings }) => Object.hasOwn(strings, key)))
        report(`It has no translation of "${key}".`);
  }
  return findings;
}

/** Undefined for a file on another host, which is not fetched. */
function textOf(page: Page, { attributes, children }: SourceTag): string | undefined {
  const src = attributes.get('src');
  if (!src?.trim()) return children.find(({ name }) => name === 'script')?.text ?? '';
  if (!localFile(src)) return undefined;
  const file = fileAt(page, src);
  if (!file) throw new Error(`There is no file ${src}. Check the path.`);
  return decode(readFileSync(file));
}
