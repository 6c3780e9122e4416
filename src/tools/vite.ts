import { normalizePath, type HtmlTagDescriptor, type Plugin } from 'vite';
import { checkFlow } from './check.js';
import { parseHtml, type SourceTag } from './html.js';
import { descendants, isLayer } from './markup.js';

/** Bundles and code-splits the `src` of each stage, and checks the flow. A mistake in the markup fails the build. */
export function stageflow(): Plugin {
  const pages = new Map<string, string>();
  const scripts = new Map<string, string>();
  let root = '';

  /** The game's scripts may add stages, so a page is checked once they have been seen. */
  const problemsIn = (file: string): { text: string; fatal: boolean }[] =>
    checkFlow(pages.get(file) ?? '', { scripts: [...scripts.values()] }).map(({ code, line, message }) => ({
      text: `${normalizePath(file).replace(`${root}/`, '')}:${line} ${message}`,
      fatal: code !== 'no-way-out',
    }));

  return {
    name: 'stageflow',
    configResolved(config) {
      root = config.root;
    },
    transform(code, id) {
      if (!id.includes('node_modules') && !id.startsWith('\0')) scripts.set(id, code);
    },
    transformIndexHtml: {
      order: 'pre',
      handler(html, { filename, path, server }) {
        pages.set(filename, html);
        // Vite reloads the page when it first meets a dependency, which must not happen in mid-game.
        for (const layer of localLayers(html))
          void server?.warmupRequest(decodeURI(new URL(sourceOf(layer), `file://${path}`).pathname));
        void server?.waitForRequestsIdle().then(() => {
          for (const { text } of problemsIn(filename)) server.config.logger.warn(`[stageflow] ${text}`);
        });
        return importSources(html);
      },
    },
    generateBundle() {
      const problems = [...pages.keys()].flatMap(problemsIn);
      for (const { text, fatal } of problems) if (!fatal) this.warn(text);
      const errors = problems.filter(({ fatal }) => fatal).map(({ text }) => text);
      if (errors.length) this.error(errors.join('\n'));
    },
  };
}

export default stageflow;

function sourceOf(tag: SourceTag): string {
  return decodeURI(tag.attributes.get('src')?.trim() ?? '');
}

function localLayers(html: string): SourceTag[] {
  return (descendants(parseHtml(html), ({ name }) => name === 'template') as SourceTag[]).filter(
    (tag) => isLayer(tag) && sourceOf(tag) && !/^([a-z][\w+.-]*:|\/\/)/i.test(sourceOf(tag)),
  );
}

/** Turns each local `src` into an `import()`, which a bundler does follow. */
function importSources(html: string): { html: string; tags: HtmlTagDescriptor[] } {
  const layers = localLayers(html);
  const marked = layers.reduceRight(
    (text, { spans: { src } }, i) =>
      `${text.slice(0, src?.startOffset)}data-flow-module="${i}" ${text.slice(src?.endOffset)}`,
    html,
  );
  const lines = layers.map((tag, i) => {
    const path = JSON.stringify(sourceOf(tag).replace(/^(?!\.{0,2}\/)/, './')).replaceAll('<', '\\u003c');
    return `document.querySelector('[data-flow-module="${i}"]').hooks ??= () => import(${path});`;
  });
  return {
    html: marked,
    tags: lines.length
      ? [{ tag: 'script', attrs: { type: 'module' }, children: lines.join('\n'), injectTo: 'head-prepend' }]
      : [],
  };
}
