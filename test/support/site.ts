import { expect } from 'chai';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach } from 'node:test';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';
import { CHROMIUM_FLAGS, findChromium } from './find-chromium.js';
import { blockedControls } from './sight.js';

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = {
  viewport: { width: 390, height: 780 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 1.5,
};

const faults = [];
const contexts = [];
const cleanups = [];
let browser;

afterEach(async () => {
  for (const context of contexts.splice(0)) await context.close();
  expect(faults.splice(0), 'errors on the page').to.eql([]);
});

after(async () => {
  await browser?.close();
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

export const atEnd = (cleanup) => cleanups.push(cleanup);

/** An empty folder outside the checkout, until the tests of this file end. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'stageflow-'));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Serves a folder from a path beneath the origin, as portals do, and gives its URL. */
export async function serveFolder(outDir, headers) {
  const server = await preview({
    configFile: false,
    base: '/html/1234/',
    appType: 'mpa',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0, headers },
  });
  atEnd(() => server.close());
  return server.resolvedUrls.local[0];
}

export async function buildDemo() {
  const outDir = scratchFolder();
  await build({ logLevel: 'warn', build: { outDir, emptyOutDir: true } });
  return outDir;
}

export const serveDemo = async () => serveFolder(await buildDemo());

/** Opens a page in Chromium. An uncaught or logged error on it fails the test, unless it matches `expected`. */
export async function open(url, { prepare, expected, ...options } = {}) {
  browser ??= await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  const context = await browser.newContext({ ...DESKTOP, ...options });
  contexts.push(context);
  const page = await context.newPage();
  const note = (text) => expected?.test(text) || faults.push(text);
  page.setDefaultTimeout(Number(process.env.TIMEOUT ?? 60_000));
  page.on('pageerror', (error) => note(error.stack));
  page.on(
    'console',
    (message) =>
      message.type() === 'error' && !message.location().url.endsWith('favicon.ico') && note(message.text()),
  );
  // The TypeScript loader wraps functions in this, those sent to the page too.
  await page.addInitScript('globalThis.__name = (value) => value');
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** Waits until the stage and its substages are these, as in "game/pause", and their effects have ended. */
export async function arrive(page, layers) {
  const where = () => {
    const { flow } = document.querySelector('flow-root') ?? {};
    return (
      flow &&
      !document.querySelector(':state(entering),:state(leaving)') &&
      [flow.stage, ...flow.substages].join('/')
    );
  };
  await page
    .waitForFunction(`(${where})() === ${JSON.stringify(layers)}`)
    .catch(async () => expect(await page.evaluate(where)).to.equal(layers));
}

/** Fails on a control that is cut off or covered, and on anything that axe-core finds. With SHOTS set to a folder, also saves a picture there. */
export async function inspect(page, name) {
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
  expect(await page.evaluate(blockedControls), name).to.eql([]);
  if (!(await page.evaluate('!!window.axe')))
    await page.evaluate(readFileSync('node_modules/axe-core/axe.min.js', 'utf8'));
  // A game's screens are no document, and need no outline of headings.
  const rules = { 'page-has-heading-one': { enabled: false } };
  const { violations } = await page.evaluate((options) => window.axe.run(options), { rules });
  expect(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join()}`),
    name,
  ).to.eql([]);
}
