import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

/** The minified and gzipped size of a bundle of this module, in kB, with all that it imports. */
export async function sizeOf(contents, resolveDir = process.cwd()) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000;
}

export const BUNDLES = {
  'root, stage, substage and menu': "import 'stageflow/components/flow-root.js';",
  'all of stageflow': "export * from 'stageflow';",
  'stageflow/core': "export * from 'stageflow/core';",
  'stageflow/actors': "export * from 'stageflow/actors';",
  'stageflow/match': "export * from 'stageflow/match';",
};

export const OWN_ELEMENT = `import { define, FlowElement } from 'stageflow/element';
  define('pause-button', class extends FlowElement {
    static observedState = ['canPause'];
    join({ visit, shell, signal }) { visit.on(this, 'click', () => shell.pause(), { signal }); }
    updated() { this.hidden = !this.shell?.canPause; }
  });`;

const STACK =
  "export { LitElement, html, css } from 'lit'; export { createMachine, createActor } from 'xstate'; export * from 'focus-trap'; export * from '@bbc/tv-lrud-spatial';";
const MORE = ['nipplejs', 'howler', 'i18next', 'alpinejs', 'simple-keyboard', 'timeweb'];

export const PEERS = {
  'root, stage, substage and menu': ['Lit, XState, focus-trap and BBC LRUD', STACK],
  'all of stageflow': [
    'those four, nipplejs, Howler, i18next, Alpine, simple-keyboard and timeweb',
    STACK + MORE.map((name, i) => `export * as library${i} from '${name}';`).join(''),
  ],
  'stageflow/core': ['XState', "export { createMachine, createActor } from 'xstate';"],
};
