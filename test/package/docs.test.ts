// Runs or checks every example in the docs, so that none can rot.
import { expect } from 'chai';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { checkFlow } from '../../src/tools/check.js';
import { sizeOf } from '../bench/sizes.js';
import { pack, project, run, write } from '../support/consumer.js';
import { keyboardPlayer, padPlayer, plugPad } from '../support/e2e-players.js';
import { reference } from '../support/reference.js';
import { arrive, inspect, open, scratchFolder, serveFolder } from '../support/site.js';

const read = (file) => readFileSync(file, 'utf8');
const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs').flatMap((file) => (file.endsWith('.md') ? `docs/${file}` : [])),
];
const RELEASED = ['readme', 'tutorial', 'guides'].map((name) => `test/package/released/${name}.md`);
const blocksOf = (page) =>
  [...read(page).matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(({ 1: language, 2: code, index }) => ({
    page,
    language,
    code,
    index,
  }));
const blocks = (...languages) =>
  [...PAGES, ...RELEASED].flatMap(blocksOf).filter(({ language }) => languages.includes(language));

const tarball = pack();

/** Saves each file and runs each command that a page gives. */
function follow(page, folder) {
  for (const { language, code, index } of blocksOf(page)) {
    const [, name] =
      [
        ...read(page)
          .slice(0, index)
          .matchAll(/Save this as `(.*?)`/g),
      ].at(-1) ?? [];
    if (language === 'sh') run(folder, code.replace(/path\/to\/\S+/, tarball));
    else if (name?.endsWith(`.${language}`)) write(folder, { [name]: code });
  }
  return folder;
}

describe('the guide to your own elements, from the packed package', () => {
  const folder = follow('docs/custom-elements.md', project(tarball, ['vite']));

  it('builds an element, a device and a loading screen that work', async () => {
    run(folder, 'npx vite build --base ./');
    const page = await open(await serveFolder(join(folder, 'dist')), { expected: /offline/ });
    const button = (name) => page.getByRole('button', { name });
    await arrive(page, 'title');
    await page.evaluate(() => {
      const loads = [() => Promise.reject(new Error('offline')), () => {}];
      document.querySelector('[name=game]').hooks = { load: () => loads.shift()() };
    });
    await page.mouse.move(600, 300);
    await page.mouse.wheel(0, 100);
    await button('Play').and(page.locator(':focus')).waitFor();
    expect([
      await button('Pause').count(),
      await page.evaluate("document.querySelector('flow-root').input.device"),
    ]).to.eql([0, 'wheel']);
    await page.keyboard.press('Enter');
    await button('Retry').and(page.locator(':focus')).waitFor();
    await page.keyboard.press('Enter');
    await arrive(page, 'game');
    await button('Pause').click();
    await arrive(page, 'game/pause');
    await button('Pause').waitFor({ state: 'hidden' });
  });

  it('adds under 1 kB to the root for the element, and for the device', async () => {
    const root = "import 'stageflow/components/flow-root.js';";
    for (const file of ['pause-button.ts', 'wheel-input.ts'])
      expect(
        (await sizeOf(`${root} import './${file}';`, folder)) - (await sizeOf(root, folder)),
        file,
      ).to.be.within(0.01, 1);
  });
});

it('the guide to saved games has Continue, slots, a delete that asks, and a migration', async () => {
  const folder = follow('docs/saves.md', project(tarball, ['vite']));
  run(folder, 'npx vite build --base ./');
  const page = await open(await serveFolder(join(folder, 'dist')));
  const { choose, press } = keyboardPlayer(page);
  const buttons = () => page.locator('flow-stage:state(active) button:visible:enabled').allTextContents();
  await arrive(page, 'title');
  expect(await buttons()).to.eql(['Slots']);
  await page.evaluate(() =>
    localStorage.setItem(
      'stageflow-saves:stairs',
      '{"version":1,"values":{"slot2":{"version":1,"value":7}}}',
    ),
  );
  await page.reload();
  await choose('Slots');
  expect(await buttons()).to.eql(['New game', 'Floor 7', 'Delete', 'New game', 'Back']);
  await choose('Floor 7');
  for (let i = 0; i < 6; i++) await press('confirm');
  await page.reload();
  await choose('Continue');
  await page.getByText('Floor 13').waitFor();
  await choose('Title');
  await choose('Slots');
  for (const [answer, left] of [
    ['Cancel', 5],
    ['OK', 4],
  ]) {
    await page.locator('button:enabled', { hasText: 'Delete' }).click();
    await choose(answer);
    expect(await buttons()).to.have.length(left);
  }
  await page.reload();
  await arrive(page, 'title');
  expect(await buttons()).to.eql(['Slots']);
});

describe('the guide to a game that you already have', () => {
  const GUIDE = 'docs/existing-games.md';
  const [{ code: shell }] = blocksOf(GUIDE);

  /** Jumps by pad, and ends in the options with the volume halved. `inGame` is where the game keeps its counts. */
  async function playByPad(url, inGame) {
    const page = await open(url, { prepare: plugPad });
    const pad = padPlayer(page);
    await arrive(page, 'title');
    await pad.choose('Play');
    await page.waitForFunction(
      `${inGame}?.frames_ > 2 && !document.querySelector('flow-root').flow.snapshot.loading`,
    );
    await pad.press('confirm');
    await page.waitForFunction(`${inGame}.jumps === 1`);
    await pad.press('pause');
    await pad.choose('Options');
    const frames = await page.evaluate(`${inGame}.frames_`);
    await page.getByLabel('Volume').fill('0.5');
    await page.evaluate(() => (document.querySelector('flow-root').role = 'main'));
    await inspect(page, 'existing-game-options');
    expect(await page.evaluate(`${inGame}.frames_`)).to.equal(frames);
    return page;
  }

  it('puts a shell round a page', async () => {
    const folder = write(scratchFolder(), {
      'index.html': shell.replace('<meta', '<html lang="en">$&'),
      'stageflow.min.js': read('dist/stageflow.min.js'),
      'game/index.html': `<script>var frames_ = 0, jumps = 0; setInterval('frames_++', 16);
        document.onkeydown = function (event) { jumps += event.keyCode == 32; };</script>`,
    });
    await playByPad(await serveFolder(folder), "document.querySelector('flow-embed')?.window");
  });

  it('runs a Phaser 3 game with Boot, Preload and Menu scenes', async () => {
    const folder = write(project(tarball, ['vite']), {
      'index.html': shell
        .replace('<meta', '<html lang="en">$&')
        .replace('src="stageflow.min.js"', 'type="module" src="./main.js"')
        .replace(/<flow-embed.*embed>/, '<flow-canvas></flow-canvas>'),
      'main.js': blocksOf(GUIDE).at(-1).code,
      'public/level.txt': '0',
      'scenes.js': `const scene = (key, next, more) => ({ key, create() { this.scene.start(next); }, ...more });
        export const Boot = scene('boot', 'preload'), Menu = scene('menu', 'level');
        export const Preload = scene('preload', 'menu', { preload() { this.load.text('level', 'level.txt'); } });
        export const Level = scene('level', '', {
          create() {
            window.level = { frames_: 0, jumps: Number(this.cache.text.get('level')), sound: this.sound };
            this.input.keyboard.on('keydown-SPACE', () => level.jumps++);
          },
          update: () => level.frames_++,
        });`,
    });
    symlinkSync(resolve('node_modules/phaser-3.90'), join(folder, 'node_modules/phaser'));
    run(folder, 'npx vite build --base ./');
    const page = await playByPad(await serveFolder(join(folder, 'dist')), 'window.level');
    await page.mouse.click(1, 1);
    await page.waitForFunction('level.sound.volume === 0.5');
  });
});

describe('the docs', () => {
  for (const readme of ['README.md', RELEASED[0]])
    it(`have an example that plays from file://, in ${readme}`, async () => {
      const folder = write(scratchFolder(), {
        'game.html': blocksOf(readme)[0].code,
        'stageflow.min.js': read('dist/stageflow.min.js'),
      });
      const page = await open(pathToFileURL(join(folder, 'game.html')).href);
      const { press, choose } = keyboardPlayer(page);
      await arrive(page, 'title');
      await choose('Play');
      await page.keyboard.down('ArrowRight');
      await page.waitForFunction(
        () => document.querySelector('canvas').getContext('2d').getImageData(200, 90, 1, 1).data[0] === 255,
      );
      if (readme === 'README.md') {
        expect(await page.evaluate('document.compatMode')).to.equal('CSS1Compat');
        await page.waitForFunction(
          () => document.querySelector('canvas').getContext('2d').getImageData(319, 90, 1, 1).data[0] === 255,
        );
      }
      await press('pause');
      await choose('Quit');
      await choose('OK');
      await arrive(page, 'title');
    });

  for (const tutorial of ['docs/tutorial.md', RELEASED[1]])
    it(`have a tutorial that, word for word, ends in a zip of a working game, in ${tutorial}`, async () => {
      const folder = follow(tutorial, join(write(scratchFolder(), { 'catch/.DS_Store': '' }), 'catch'));
      expect(readFileSync(join(folder, 'catch.zip'), 'latin1')).to.match(/[^/]index\.html/);
      const page = await open(await serveFolder(join(folder, 'dist')));
      const { choose, raise } = keyboardPlayer(page);
      await arrive(page, 'title');
      await choose('Options');
      await raise('Basket');
      await page.evaluate(() => (document.querySelector('flow-root').role = 'main'));
      await inspect(page, 'tutorial-options');
      await choose('Done');
      await choose('Play');
      await page.getByText('You caught 0').waitFor();
      await choose('Again');
      await page.getByText('You caught 0').waitFor({ state: 'detached' });
    });

  it('have TypeScript that compiles against the built package', () => {
    const folder = write(scratchFolder(), {
      'package.json': JSON.stringify({ ...JSON.parse(read('package.json')), name: 'stageflow' }),
      'game.ts': 'export default {};',
      'around.d.ts': `declare const root: import('stageflow').FlowRoot, visit: import('stageflow').Visit;
        declare const canvas: HTMLCanvasElement, Level: typeof import('phaser').Scene;`,
    });
    for (const name of ['node_modules', 'dist']) symlinkSync(resolve(name), join(folder, name));
    const files = blocks('ts', 'tsx').map(({ page, language, code, index }) => [
      `${page.replace(/\W/g, '-')}-${index}.${language}`,
      `${code}export {};`,
    ]);
    write(folder, Object.fromEntries(files));
    const compilerOptions = {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      jsx: 'react-jsx',
      module: 'preserve',
      target: 'es2022',
      types: ['vite/client'],
    };
    // An example that declares a game's names would hold the others to them.
    for (const declares of [false, true]) {
      const group = files
        .filter(([, code]) => code.includes('declare global') === declares)
        .map(([name]) => name);
      run(
        write(folder, {
          'tsconfig.json': JSON.stringify({ compilerOptions, files: ['around.d.ts', ...group] }),
        }),
        'npx tsc',
      );
    }
    expect(files.length).to.be.above(20);
  });

  it('have markup that passes the flow check, and JSON that parses', () => {
    const whole = (code) =>
      code.includes('<flow-root')
        ? code
        : `<flow-root><flow-stage name="title"></flow-stage>${code}</flow-root>`;
    expect(blocks('html').flatMap(({ code }) => checkFlow(whole(code)))).to.eql([]);
    for (const { code } of blocks('json')) JSON.parse(code);
  });

  it('show the tested recipes as they are, and an element reference that is up to date', () => {
    expect(read('docs/engines.md')).to.contain(read('demo/examples/kaplay/adapter.ts'));
    expect(read(RELEASED[2])).to.contain(read('test/package/released/report-play.ts'));
    expect(read('docs/elements.md'), 'run: npm run docs').to.equal(reference());
  });

  it('link only to what exists', () => {
    const links = PAGES.flatMap((page) =>
      [...read(page).matchAll(/\]\(([^)#]+)#?([^)]*)\)/g)].map(([, path, anchor]) => [
        join(dirname(page), path),
        anchor,
      ]),
    );
    const hasHeading = (file, anchor) =>
      new RegExp(`^#+ ${anchor.replaceAll('-', '.')}$`, 'im').test(read(file).replace(/[',]/g, ''));
    expect(
      links.filter(([file, anchor]) => !existsSync(file) || (anchor && !hasHeading(file, anchor))),
    ).to.eql([]);
  });
});
