import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import send from 'send';
import { build } from 'vite';

/** Serves a build of the showcase and the gallery under /built/. */
export function demo() {
  let building;
  async function buildOnce() {
    const outDir = mkdtempSync(join(tmpdir(), 'stageflow-'));
    process.on('exit', () => rmSync(outDir, { recursive: true }));
    await build({ logLevel: 'warn', build: { outDir, emptyOutDir: true } });
    return outDir;
  }
  return async (context, next) => {
    if (!context.path.startsWith('/built/')) return next();
    const root = await (building ??= buildOnce());
    // Past the dev server, which would rewrite the pages.
    context.respond = false;
    context.status = 200;
    return void send(context.req, context.path.slice('/built'.length), { root }).pipe(context.res);
  };
}
