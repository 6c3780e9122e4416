// Prints the benchmark as a Markdown table. An argument keeps only the parts, or the browser's rows, that match it.
import { build } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { chromium } from 'playwright-core';
import { CHROMIUM_FLAGS, findChromium } from '../support/find-chromium.js';
import { Table } from './growth.js';
import { BUNDLES, OWN_ELEMENT, PEERS, sizeOf } from './sizes.js';

const wanted = new RegExp(process.argv[2] ?? '', 'i');
const args = [...CHROMIUM_FLAGS, '--js-flags=--expose-gc', '--enable-precise-memory-info'];
const browser = await chromium.launch({ executablePath: findChromium(), args });
const bundle = async (part, options) => {
  const define = { 'process.env.NODE_ENV': '"production"' };
  return (
    await build({
      entryPoints: [`${import.meta.dirname}/${part}.ts`],
      bundle: true,
      write: false,
      define,
      ...options,
    })
  ).outputFiles[0].text;
};

console.log(
  `${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}, Chromium ${browser.version()}\n`,
);
console.log('| Work | stageflow | Peer, and how many times more it takes | Growth |\n|---|---|---|---|');
const table = new Table();

if (wanted.test('sizes')) {
  const root = BUNDLES['root, stage, substage and menu'];
  table.add(
    `| Size: an element of your own, beside the root | ${((await sizeOf(root + OWN_ELEMENT)) - (await sizeOf(root))).toFixed(1)} kB |  |`,
  );
}
for (const [name, contents] of wanted.test('sizes') ? Object.entries(BUNDLES) : []) {
  const [ours, [peer, theirs] = []] = [await sizeOf(contents), PEERS[name]];
  const size = peer && (await sizeOf(theirs));
  table.add(
    `| Size: ${name} | ${ours.toFixed(1)} kB | ${peer ? `${peer} ${size.toFixed(1)} kB, ${(size / ours).toFixed(2)}×` : ''} |`,
  );
}

// Each in a process of its own, so that one part's shapes do not slow another's code.
for (const part of ['flow', 'actors', 'match', 'tools'].filter((name) => wanted.test(name))) {
  const input = await bundle(part, { platform: 'node', format: 'esm' });
  const printed = execFileSync(process.execPath, ['--expose-gc', '--input-type=module'], {
    input,
    encoding: 'utf8',
  });
  for (const line of printed.trim().split('\n')) table.add(line);
}

const page = await browser.newPage();
page.on(
  'console',
  (message) => message.type() === 'error' && (console.error(message.text()), (process.exitCode = 1)),
);
// An origin, for localStorage. The request is answered here.
// Isolated, for a finer clock.
const headers = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};
await page.route('**', (route) => {
  const body = route.request().url().includes('game.html')
    ? readFileSync(`${import.meta.dirname}/game.html`)
    : '<!doctype html><body>';
  return route.fulfill({ contentType: 'text/html', headers, body });
});
await page.goto('http://127.0.0.1/');
await page.addScriptTag({ content: await bundle('screens') });
for (const title of await page.evaluate('Object.keys(rows)')) {
  if (wanted.test(title)) table.add(await page.evaluate(`rows[${JSON.stringify(title)}]()`));
}
table.finish();
await browser.close();
