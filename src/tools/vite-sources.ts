// Hands the `src` of a page's stages to Vite, which would not follow them.
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import type { HtmlTagDescriptor, ResolvedConfig } from 'vite';
import { parseHtml, type SourceTag } from './html.js';
import { descendants, isLayer, localFile } from './markup.js';

/** A `src` that names a file of the project. */
export interface LocalSource {
  readonly tag: SourceTag;
  readonly attribute: string;
  /** From the project's root, with a leading slash. */
  readonly path: string;
  /** The query and fragment, as they were written. */
  readonly suffix: string;
  /** A file in `public/` is copied as it is. */
  readonly isPublic: boolean;
}

/** `page` is the page's path from the project's root. Roots in templates count too. */
export function localSources(
  html: string,
  page: string,
  { publicDir }: ResolvedConfig,
  attributesOf = (tag: SourceTag): string[] => (isLayer(tag) ? ['src'] : []),
): LocalSource[] {
  const places = (descendants(parseHtml(html)) as SourceTag[]).flatMap((tag) =>
    attributesOf(tag).map((attribute) => ({ tag, attribute })),
  );
  return places.flatMap(({ tag, attribute }) => {
    const file = localFile(tag.attributes.get(attribute)?.replace(/^\s*%BASE_URL%\/?/, '/'));
    if (!file) return [];
    const { path: written, suffix } = file;
    // Not resolved, so that a path which leads out of the project's root still does.
    const path = written.startsWith('/') ? written : `/${posix.join(posix.dirname(page).slice(1), written)}`;
    return {
      tag,
      attribute,
      path,
      suffix,
      isPublic: !!publicDir && !path.includes('../') && existsSync(publicDir + path),
    };
  });
}

/** Why Vite cannot bundle the file, if it cannot. */
export function obstacleTo({ tag, path }: LocalSource): string | undefined {
  if (!path.includes('%')) return undefined;
  return `<${tag.name} name="${tag.attributes.get('name')}">: Its src has a "%" in the file's name, which Vite cannot serve. Rename the file.`;
}

/** The pages that `flow-embed` shows and that the development server would find, though they are not in `public/`. */
export function uncopiedPages(html: string, page: string, config: ResolvedConfig): LocalSource[] {
  return localSources(html, page, config, ({ name }) => (name === 'flow-embed' ? ['src'] : [])).filter(
    ({ path, isPublic }) => !isPublic && existsSync(config.root + path),
  );
}

/** The attributes that name a file which the page fetches as it is. */
const ASSETS: Record<string, string[]> = {
  'flow-strings': ['src'],
  'flow-music': ['src'],
  'flow-sounds': ['move', 'confirm', 'back'],
};

export function localAssets(html: string, page: string, config: ResolvedConfig): LocalSource[] {
  return localSources(html, page, config, ({ name }) => ASSETS[name] ?? []);
}

/** Lists each bundled file in `stageflowModules`, as an `import()`, and points each `src` at its entry or its public file. */
export function importSources(
  html: string,
  page: string,
  sources: readonly LocalSource[],
  { base, root }: ResolvedConfig,
): { html: string; tags: HtmlTagDescriptor[] } {
  const fromPage = (path: string): string => `./${posix.relative(root + posix.dirname(page), root + path)}`;
  const srcOf = ({ path, suffix, isPublic }: LocalSource): string =>
    encodeURI(isPublic && base !== './' ? base + path.slice(1) : fromPage(path)).replace(
      /[?#]/g,
      encodeURIComponent,
    ) + suffix.replaceAll('"', '%22');
  const quoted = (text: string): string => JSON.stringify(text).replaceAll('<', '\\u003c');

  const startOf = ({ tag, attribute }: LocalSource): number => tag.spans[attribute]?.startOffset ?? 0;
  const rewritten = sources
    .toSorted((a, b) => startOf(a) - startOf(b))
    .reduceRight((text, source) => {
      const span = source.tag.spans[source.attribute];
      return `${text.slice(0, span?.startOffset)}${source.attribute}="${srcOf(source).replaceAll('&', '&amp;')}"${text.slice(span?.endOffset)}`;
    }, html);
  const lines = sources
    .filter(({ isPublic, tag }) => !isPublic && isLayer(tag))
    .map(
      (source) =>
        `add(${quoted(srcOf(source))}, () => import(${quoted(fromPage(source.path) + source.suffix)}));`,
    );
  const children = [ADD, ...lines].join('\n');
  return {
    html: rewritten,
    tags: lines.length
      ? [{ tag: 'script', attrs: { type: 'module' }, children, injectTo: 'head-prepend' }]
      : [],
  };
}

/** A retry needs the chunk's address, and only the bundled `import()` knows that. A chunk that it picks from will not do. */
const ADD = String.raw`const add = (src, load) => {
  const [, file] = /import\(\s*["'${'`'}]([^"'${'`'}]+).\s*\)(?!\.then)/.exec(load) ?? [];
  (globalThis.stageflowModules ??= {})[src] = { load, url: file && new URL(file, import.meta.url).href };
};`;
