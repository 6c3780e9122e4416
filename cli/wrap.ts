import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { cleanName, parsePixels } from '../src/shell/markup/attributes.js';
import { parseHtml, type SourceTag } from '../src/tools/html.js';
import { descendants } from '../src/tools/markup.js';
import { escapeHtml, fill, isInside, megabytes, packageFile, quoted, UsageError, warn } from './common.js';
import { filesIn, totalSize, type FileEntry } from './files.js';
import { limitsPassed, portalNamed } from './portals.js';
import { progressOf } from './progress.js';
import { readPage } from './read-page.js';
import { DEFAULT_KEYS, parseKeys, stickOf } from './wrap/keys.js';
import { requestWarnings } from './wrap/requests.js';
import { writeZip } from './zip.js';

interface Options {
  readonly out?: string;
  readonly keys?: string;
  readonly size?: string;
  readonly portal?: string;
}

const PAGE = /\.html?$/i;

export async function wrap(game: string, options: Options): Promise<void> {
  const portal = portalNamed(options.portal);
  const actions = parseKeys(options.keys ?? DEFAULT_KEYS);
  const size = sizeOf(options.size);
  const stats = statSync(game, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`There is no ${game}. Give the game's folder, or its page.`);
  if (stats.isFile() && !PAGE.test(game))
    throw new UsageError(`${game} is not a page. Give the game's folder, unzipped, or its HTML file.`);
  const folder = realpathSync(stats.isFile() ? dirname(game) : game);
  const out = outFolder(options.out, folder);
  const files = filesIn(folder, warn);
  const page = pageOf(files, game, stats.isFile());

  const attributes = (values: object): string =>
    Object.entries(values as Record<string, string | undefined>)
      .map(([name, value]) => (value ? ` ${name}="${escapeHtml(value)}"` : ''))
      .join('');
  // With `keys`, a direction loses its second default key, which the game may have a use for.
  const declared = actions.map(({ name, sends, pad, label }) => ({ name, keys: sends, pad, sends, label }));
  const pause = actions.some(({ sends }) => sends === 'Escape') ? [{ name: 'pause', keys: 'Backquote' }] : [];
  const html = fill(readFileSync(packageFile('dist/cli/pages/wrap.html'), 'utf8'), {
    title: escapeHtml(titleOf(page, folder)),
    script: portal.script ? `<script src="${portal.script}"></script>` : '',
    actions: [...declared, ...pause]
      .map((action) => `<flow-action${attributes(action)}></flow-action>`)
      .join('\n'),
    embed: attributes({ src: `game/${page.name.split('/').map(encodeURIComponent).join('/')}`, ...size }),
    rebind: escapeHtml(actions.map(({ name }) => name).join(' ')),
    stick: stickOf(actions),
  });
  (await requestWarnings(files, page, portal)).forEach(warn);
  const written = await write(out, html, files);
  limitsPassed(portal, written.files).forEach(warn);

  const where = quoted(relative('.', out));
  const flag = portal.script ? ` --portal ${portal.name}` : '';
  console.log(
    `Wrote ${out} and ${out}.zip: ${written.files.length} files, ${megabytes(written.size)} zipped.`,
  );
  if (!size)
    console.log(
      'The game fills the window. If it has a size of its own, give that with --size, or phones cut it off.',
    );
  if (pause.length) console.log('The game has Escape, so the key to pause is `.');
  console.log(`\nPlay it:              npx stageflow preview ${where}${flag}`);
  console.log(`Edit index.html, and: npx stageflow zip ${where}${flag}`);
}

function sizeOf(text: string | undefined): { width: string; height: string } | undefined {
  if (text === undefined) return undefined;
  const [, width, height] = /^\s*(\d+)\s*[x×*,]\s*(\d+)\s*(?:px)?\s*$/i.exec(text) ?? [];
  try {
    if (parsePixels(width, 'width') && parsePixels(height, 'height'))
      return { width: width as string, height: height as string };
  } catch {
    // The same remedy serves.
  }
  throw new UsageError(
    `--size cannot be "${text}". Give a width and a height in pixels, as in --size 800x600.`,
  );
}

function outFolder(written: string | undefined, game: string): string {
  if (!written?.trim()) throw new UsageError('wrap needs a folder to write to, as in --out release.');
  const out = resolve(written.replace(/\.zip$/i, ''));
  const exists = (path: string): boolean => !!lstatSync(path, { throwIfNoEntry: false });
  let parent = out;
  while (!exists(parent)) parent = dirname(parent);
  if (isInside(game, realpathSync(parent)))
    throw new UsageError(
      `${out} is inside the game's folder, which is never changed. Choose one outside, as in --out ../release.`,
    );
  const taken = [out, `${out}.zip`].find(exists);
  if (taken)
    throw new UsageError(
      `${taken} is there already, and nothing is overwritten. Remove it, or choose another --out.`,
    );
  return out;
}

/** The page that was named, or else the only one among those nearest the top, where an index.html wins. */
function pageOf(files: readonly FileEntry[], game: string, named: boolean): FileEntry {
  const depthOf = ({ name }: FileEntry): number => name.split('/').length;
  const pages = files.filter(({ name }) => (named ? name === basename(game) : PAGE.test(name)));
  const least = pages.reduce((depth, page) => Math.min(depth, depthOf(page)), Infinity);
  const nearest = pages.filter((page) => depthOf(page) === least);
  const indexes = nearest.filter(({ name }) => /(^|\/)index\.html?$/i.test(name));
  const [page, another] = indexes.length ? indexes : nearest;
  if (!page)
    throw new UsageError(
      `There is no HTML page in ${game}. Build or export the game for the web, and give that folder.`,
    );
  if (!another) return page;
  const names = nearest.slice(0, 5).map(({ name }) => name);
  throw new UsageError(
    `${game} has several pages: ${names.join(', ')}. Name one, as in: stageflow wrap ${quoted(join(game, page.name))}`,
  );
}

function titleOf(page: FileEntry, folder: string): string {
  const html = readPage(page.path).replace(/<!--.*?-->|<svg\b.*?<\/svg>/gis, '');
  // Only the title is parsed: an old page may leave more tags open than the flow check can read.
  const tags = descendants(parseHtml(/<title\b.*?<\/title>/is.exec(html)?.[0] ?? '')) as SourceTag[];
  if (/<flow-root[\s>]/i.test(html))
    throw new UsageError(`${page.name} has a shell already. To zip it, run: stageflow zip ${quoted(folder)}`);
  const name = /^(dist|build|export|public|www|html5?|web)$/i.test(basename(folder))
    ? dirname(folder)
    : folder;
  // It is also what the game is stored under, which an editor's default title would share with other games.
  const title = cleanName(tags.find((tag) => tag.name === 'title')?.text).replace(
    /^(document|untitled.*|index|title|game|vite\b.*)$/i,
    '',
  );
  return title || cleanName(basename(name)) || 'Game';
}

/** If it fails, nothing is left behind. */
async function write(
  out: string,
  html: string,
  game: readonly FileEntry[],
): Promise<{ files: FileEntry[]; size: number }> {
  mkdirSync(dirname(out), { recursive: true });
  mkdirSync(out);
  try {
    writeFileSync(join(out, 'index.html'), html);
    copyFileSync(packageFile('dist/stageflow.min.js'), join(out, 'stageflow.min.js'));
    const advance = progressOf('Copying', totalSize(game));
    for (const { name, path, size } of game) {
      const target = join(out, 'game', name);
      mkdirSync(dirname(target), { recursive: true });
      copyFileSync(path, target, constants.COPYFILE_EXCL);
      advance(size);
    }
    const files = filesIn(realpathSync(out), warn);
    return { files, size: await writeZip(files, `${out}.zip`) };
  } catch (error) {
    rmSync(out, { recursive: true, force: true });
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') rmSync(`${out}.zip`, { force: true });
    throw error;
  }
}
