import { existsSync, readFileSync } from 'node:fs';
import { normalizePath, type Plugin, type ResolvedConfig } from 'vite';
import { checkFlow } from './check.js';
import { importSources, localAssets, localSources, obstacleTo, uncopiedPages } from './vite-sources.js';

/** Bundles and code-splits the `src` of each stage, copies strings and sounds, and checks the flow. A mistake in the markup fails the build. */
export function stageflow(): Plugin {
  const pages = new Map<string, string>();
  const scripts = new Map<string, string>();
  let config: ResolvedConfig;

  const pathOf = (file: string): string => normalizePath(file).replace(config.root, '');

  /** The game's scripts may add stages, so a page is checked once they have been seen. */
  const problemsIn = (file: string): { text: string; fatal: boolean }[] => {
    const html = pages.get(file) ?? '';
    const inFlow = checkFlow(html, { scripts: [...scripts.values()] });
    const inSources = localSources(html, pathOf(file), config).flatMap((source) => {
      const message = obstacleTo(source);
      return message ? { code: 'bad-src', line: source.tag.line, message } : [];
    });
    return [...inFlow, ...inSources].map(({ code, line, message }) => ({
      text: `${pathOf(file).slice(1)}:${line} ${message}`,
      fatal: code !== 'no-way-out',
    }));
  };

  return {
    name: 'stageflow',
    configResolved(resolved) {
      config = resolved;
    },
    transform(code, id) {
      if (!id.includes('node_modules') && !id.startsWith('\0')) scripts.set(id, code);
    },
    transformIndexHtml: {
      order: 'pre',
      handler(html, { filename, server }) {
        pages.set(filename, html);
        const page = pathOf(filename);
        const sources = localSources(html, page, config).filter((source) => !obstacleTo(source));
        // Vite reloads the page when it first meets a dependency, which must not happen in mid-game.
        for (const { path, isPublic } of sources) if (!isPublic) void server?.warmupRequest(path);
        void server?.waitForRequestsIdle().then(() => {
          for (const { text } of problemsIn(filename)) server.config.logger.warn(`[stageflow] ${text}`);
        });
        return importSources(html, page, [...sources, ...localAssets(html, page, config)], config);
      },
    },
    generateBundle() {
      const problems = [...pages.keys()].flatMap(problemsIn);
      for (const { text, fatal } of problems) if (!fatal) this.warn(text);
      const copied = new Set<string>();
      for (const [file, html] of pages) {
        for (const { tag, path, isPublic } of localAssets(html, pathOf(file), config)) {
          if (isPublic || copied.has(path)) continue;
          copied.add(path);
          if (existsSync(config.root + path) && !path.includes('../'))
            this.emitFile({
              type: 'asset',
              fileName: path.slice(1),
              source: readFileSync(config.root + path),
            });
          else
            this.warn(
              `${pathOf(file).slice(1)}:${tag.line} <${tag.name}>: ${path.slice(1)} is not in the project, and so not in the build. Check the path.`,
            );
        }
        for (const { tag, path } of uncopiedPages(html, pathOf(file), config))
          if (!pages.has(config.root + path))
            this.warn(
              `${pathOf(file).slice(1)}:${tag.line} <flow-embed>: ${path.slice(1)} is not in the build. Move the game's folder into public/.`,
            );
      }
      const errors = problems.filter(({ fatal }) => fatal).map(({ text }) => text);
      if (errors.length) this.error(errors.join('\n'));
    },
  };
}

export default stageflow;
