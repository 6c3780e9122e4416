import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';

/** Lets a test in the browser build a small game with Vite and the kit's plugin. It gets the text of each file that comes out. */
export function vitePlugin() {
  return {
    name: 'vite',
    async executeCommand({ command, payload }) {
      if (command !== 'vite-build') return undefined;
      const { stageflow } = await import('stageflow/vite');
      const root = mkdtempSync(join(tmpdir(), 'stageflow-'));
      for (const [name, text] of Object.entries(payload)) writeFileSync(join(root, name), text);
      const options = { root, configFile: false, base: './', logLevel: 'silent', build: { write: false } };
      const { output } = await build({ ...options, plugins: [stageflow()] }).finally(() =>
        rmSync(root, { recursive: true }),
      );
      return Object.fromEntries(
        output.map(({ fileName, code, source }) => [fileName, code ?? String(source)]),
      );
    },
  };
}
