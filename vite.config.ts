import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin, type UserConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { stageflow } from './src/tools/vite.js';

const here = (path: string): string => join(import.meta.dirname, path);
const sourceOf = (built: string): string => here(built.replace(/^\.\/dist\/(.*)\.js$/, '$1.ts'));

/** Each of the package's named entries, and its source file. */
const entries = Object.entries(manifest.exports).flatMap(([name, target]) =>
  typeof target === 'string' || name.includes('*')
    ? []
    : [{ find: new RegExp(`^stageflow${name.slice(1)}$`), replacement: sourceOf(target.default) }],
);

const pages = readdirSync(here('demo'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.html') && !/^(dist|public)/.test(file))
  .map((file) => here(`demo/${file}`));

/** A folder's page finds its files only from an address that ends in a slash, which static hosts add too. */
const folders: Plugin = {
  name: 'folders',
  configureServer({ middlewares }) {
    middlewares.use(({ url = '' }: { url?: string }, response, next) =>
      pages.includes(here(`demo${url}/index.html`)) && !url.endsWith('/')
        ? response.writeHead(301, { location: `${url}/` }).end()
        : next(),
    );
  },
};

/** The demo, which imports the kit by its package name and gets the source. */
const demo: UserConfig = {
  root: here('demo'),
  base: './',
  appType: 'mpa',
  plugins: [stageflow(), folders],
  build: {
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: pages },
  },
  optimizeDeps: { entries: ['**/*.{html,ts}'] },
  cacheDir: here('node_modules/.vite'),
  server: { host: '127.0.0.1' },
  resolve: {
    alias: [...entries, { find: 'stageflow/theme.css', replacement: here('components/theme.css') }],
  },
};

/** Minifiers leave the inside of a template literal alone, so no game's build would take the indentation out of these. */
const templates: Plugin = {
  name: 'templates',
  enforce: 'pre',
  transform: (code) =>
    code.replace(/\bcss`[^`]*`/g, (styles) =>
      styles.replace(/\n\s*/g, '\n').replace(/ ?([{};,])\n|(:) /g, '$1$2'),
    ),
};

/** One module for each source file, so that `sideEffects` can tell elements from the rest. */
const modules: UserConfig = {
  plugins: [
    templates,
    {
      name: 'assets',
      generateBundle() {
        this.emitFile({
          type: 'asset',
          fileName: 'theme.css',
          source: readFileSync(here('components/theme.css')),
        });
        for (const folder of ['cli/starter', 'cli/pages']) {
          for (const file of readdirSync(here(folder)))
            this.emitFile({
              type: 'asset',
              fileName: `${folder}/${file}`,
              source: readFileSync(here(`${folder}/${file}`)),
            });
        }
      },
    },
  ],
  build: {
    target: 'es2022',
    minify: false,
    lib: {
      formats: ['es'],
      entry: [
        ...entries.map(({ replacement }) => replacement),
        here('cli/main.ts'),
        here('cli/stand-in/panel.ts'),
        ...readdirSync(here('components')).flatMap((file) =>
          file.startsWith('flow-') ? here(`components/${file}`) : [],
        ),
      ],
    },
    rolldownOptions: {
      external: /^[^./]/,
      // It would leave bare imports behind, of which other bundlers warn.
      optimization: { inlineConst: false },
      output: { preserveModules: true, preserveModulesRoot: here('.'), entryFileNames: '[name].js' },
    },
  },
};

/** One classic script with Lit and the theme inside. */
const script: UserConfig = {
  plugins: [
    templates,
    {
      // A classic script is read in the page's encoding, which a hand-written page may not declare.
      name: 'ascii',
      generateBundle(_, bundle) {
        for (const file of Object.values(bundle)) {
          if (file.type !== 'chunk') continue;
          file.code = file.code.replace(
            /[\u0080-\uffff]/g,
            (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
          );
        }
      },
    },
  ],
  build: {
    target: 'es2022',
    emptyOutDir: false,
    lib: {
      formats: ['iife'],
      name: 'Stageflow',
      entry: here('components/standalone.ts'),
      fileName: () => 'stageflow.min.js',
    },
  },
};

export default defineConfig(({ mode }) =>
  mode === 'package'
    ? { ...modules, logLevel: 'warn' }
    : mode === 'script'
      ? { ...script, logLevel: 'warn' }
      : demo,
);
