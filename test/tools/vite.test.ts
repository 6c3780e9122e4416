import { expect } from 'chai';
import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, it } from 'node:test';
import { build, createLogger, createServer } from 'vite';
import { stageflow } from '../../src/tools/vite.js';
import { write } from '../support/consumer.js';
import { atEnd, open, scratchFolder, serveFolder } from '../support/site.js';

const stage = (text) =>
  `export default { enter(_: unknown, visit: { element: Element }): void { visit.element.prepend('${text}'); } };`;

function game(target = 'second') {
  const root = write(scratchFolder(), {
    'index.html': `<!doctype html>\r\n<meta charset="utf-8"><script type="module">import 'stageflow';</script>\r\n<flow-root>
      <!-- <flow-stage name="old" src="./gone.js"> -->
      <FLOW-STAGE name=first SRC = stages/first.ts><button data-flow-to="${target}">On</button></FLOW-STAGE>
      <flow-stage src=' ./stages/sécond stage.ts ' name="second"></flow-stage>
      <flow-loading></flow-loading></flow-root>`,
    'stages/first.ts': stage('In the first'),
    'stages/sécond stage.ts': `import './second.css'; ${stage('In the second')}`,
    'stages/second.css': '[name=second] { color: rgb(1, 2, 3) }',
  });
  const alias = { stageflow: resolve('dist/components/index.js') };
  return {
    root,
    configFile: false,
    base: './',
    logLevel: 'silent',
    plugins: [stageflow()],
    resolve: { alias },
  };
}

async function develop(config) {
  const server = await createServer({
    ...config,
    server: { host: '127.0.0.1', port: 0, fs: { allow: [config.root, resolve('.')] } },
  });
  atEnd(() => server.close());
  return (await server.listen()).resolvedUrls.local[0];
}

async function play(url) {
  const page = await open(url);
  await page.getByText('In the first').waitFor();
  await page.keyboard.press('Enter');
  await expectSecond(page);
}

async function expectSecond(page) {
  expect(
    await page.getByText('In the second').evaluate((element) => getComputedStyle(element).color),
  ).to.equal('rgb(1, 2, 3)');
}

describe('the Vite plugin', () => {
  it('copies strings and sounds into the build, from wherever they are', async () => {
    const config = game();
    write(config.root, {
      'index.html': `<script type="module">import 'stageflow';</script><flow-root language="fr">
        <flow-strings src="/text/fr é.json" lang="fr"></flow-strings><flow-stage name="a">Play</flow-stage>
        <flow-stage name="b"><flow-sounds back="b.wav#t=1" move="./a.wav?v=2"></flow-sounds><flow-music src="a.wav"></flow-music></flow-stage></flow-root>`,
      'text/fr é.json': '{"Play": "Jouer"}',
      'a.wav': 'a',
      'public/b.wav': 'b',
    });
    await build(config);
    expect(readdirSync(join(config.root, 'dist'))).to.include.members(['a.wav', 'b.wav']);
    expect(readFileSync(join(config.root, 'dist/index.html'), 'utf8'))
      .to.contain('b.wav#t=1"')
      .and.to.contain('a.wav?v=2"');
    await (await open(await serveFolder(join(config.root, 'dist')))).getByText('Jouer').waitFor();
  });

  it('serves each src in development, however the markup is written', async () =>
    play(await develop(game())));

  it('reads each src at once in development, so that a new dependency does not reload the page in mid-game', async () => {
    const config = game();
    const read = new Promise((done) =>
      config.plugins.push({ name: 'spy', transform: (_, id) => void (id.endsWith('stage.ts') && done(id)) }),
    );
    await fetch(await develop(config));
    expect(await read).to.contain('sécond stage.ts');
  });

  it('builds each src as its own chunk, which works beneath any path', async () => {
    const config = game();
    await build(config);
    const assets = join(config.root, 'dist/assets');
    const holders = ['In the first', 'In the second', 'flow-before-change'].map((text) =>
      readdirSync(assets).find((file) => readFileSync(join(assets, file), 'utf8').includes(text)),
    );
    expect(new Set(holders.filter(Boolean)).size).to.equal(3);
    await play(await serveFolder(join(config.root, 'dist')));
  });

  for (const types of [['js'], ['css'], ['js', 'css']]) {
    it(`Retry fetches a chunk whose ${types.join(' and ')} failed to arrive`, async () => {
      const config = game();
      await build(config);
      const page = await open(await serveFolder(join(config.root, 'dist')), {
        expected: /404|Failed to fetch|Unable to preload/,
      });
      await page.getByText('In the first').waitFor();
      const assets = join(config.root, 'dist/assets');
      const files = readdirSync(assets)
        .filter((file) => file.startsWith('sécond') && types.includes(file.split('.').at(-1)))
        .map((file) => join(assets, file));
      for (const file of files) renameSync(file, `${file}.away`);
      await page.keyboard.press('Enter');
      const retry = page.getByRole('button', { name: 'Retry' });
      await retry.waitFor();
      for (const file of files) renameSync(`${file}.away`, file);
      await retry.click();
      await expectSecond(page);
    });
  }

  const page = (src, wrap = (root) => root) =>
    `<!doctype html><meta charset="utf-8"><script type="module">import 'stageflow';</script>` +
    wrap(`<flow-root><flow-stage name="only" src="${src}"></flow-stage></flow-root>`);
  const stamped = (root) =>
    `<template>${root}</template><script>document.body.append(document.querySelector('template').content.cloneNode(true))</script>`;
  const PLAIN = "export default { enter: (_, visit) => visit.element.append('Loaded') }";

  for (const [name, file, html] of [
    ['in public/', 'public/code/a.js', page('/code/a.js')],
    ['in public/, by a relative path', 'public/code/a.js', page('./code/a.js')],
    ['in public/, with %BASE_URL%', 'public/code/a.js', page('%BASE_URL%code/a.js')],
    ['with %BASE_URL%', 'code/a.ts', page('%BASE_URL%code/a.ts')],
    ['with escapes', 'code/a b&c.ts', page('code/a%20b&amp;c.ts')],
    ['in a root that is in a template', 'code/a.ts', page('./code/a.ts', (root) => `<body>${stamped(root)}`)],
  ]) {
    it(`loads a src ${name}, in development and built`, async () => {
      const config = game();
      write(config.root, { 'index.html': html, [file]: PLAIN });
      await (await open(await develop({ ...config, base: '/game/' }))).getByText('Loaded').waitFor();
      await build(config);
      await (await open(await serveFolder(join(config.root, 'dist')))).getByText('Loaded').waitFor();
    });
  }

  it('says that a file with % in its name must be renamed', async () => {
    const config = game();
    write(config.root, { 'index.html': page('./100%.js'), '100%.js': PLAIN });
    const { message } = await build(config).catch((error) => error);
    expect(message).to.contain('index.html:1 <flow-stage name="only">').and.to.contain('Rename the file');
    expect((await fetch(await develop(config))).status).to.equal(200);
  });

  it('fails the build on an unknown target, with file and line', async () => {
    const { message } = await build(game('secnod')).catch((error) => error);
    expect(message).to.contain('index.html:5 <button>').and.to.contain('mean "second"');
  });

  it('builds when a script adds that target', async () => {
    const config = game('bonus');
    write(config.root, {
      'stages/first.ts': 'export default { enter: (_, { flow }) => flow.addStage("bonus", {}) }',
    });
    expect((await build(config)).output).to.have.length.above(2);
  });

  it('warns of an embedded page that the build would leave out', async () => {
    const config = game();
    const embeds =
      '<flow-embed src="old/index.html"></flow-embed><flow-embed src="kept/index.html"></flow-embed>';
    write(config.root, {
      'index.html': `<flow-root><flow-stage name="game">${embeds}</flow-stage></flow-root>`,
      'old/index.html': '',
      'public/kept/index.html': '',
    });
    const warnings = [];
    await build({
      ...config,
      build: { rolldownOptions: { onLog: (_, { message }) => warnings.push(message) } },
      logLevel: 'warn',
    });
    expect(warnings.filter((text) => text.includes('flow-embed')).join()).to.match(
      /^[^,]*old\/index.html is not in the build.*public\/\.$/,
    );
  });

  it('warns of it in development', async () => {
    const customLogger = createLogger('silent');
    const warning = new Promise(
      (done) => (customLogger.warn = (text) => text.includes('[stageflow]') && done(text)),
    );
    await open(await develop({ ...game('secnod'), customLogger }));
    expect(await warning).to.contain('index.html:5');
  });
});
