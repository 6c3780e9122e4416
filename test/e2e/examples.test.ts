import { expect } from 'chai';
import { describe, it } from 'node:test';
import { createServer } from 'vite';
import { keyboardPlayer, PLAYERS } from '../support/e2e-players.js';
import { coloursOf } from '../support/sight.js';
import { arrive, atEnd, inspect, open, serveDemo } from '../support/site.js';

const url = `${await serveDemo()}examples/`;

/** How each game is started, and then played to its end. A mouse plays only the games that suit it. */
const GAMES = {
  Firefly: {
    start: ['Levels', 'Level 1'],
    async finish({ page, hold, choose }) {
      await hold('right');
      await arrive(page, 'results');
      await hold();
      return () => choose('Title');
    },
  },
  Bricks: {
    start: ['Play'],
    async finish({ page, hold, press, choose }) {
      const game = "document.querySelector('flow-embed').window";
      await hold('left');
      await page.waitForFunction(`${game}.bat === 44`);
      await hold();
      await page.evaluate(`${game}.lives = 1`);
      await press('serve');
      await page.waitForFunction(`${game}.message.startsWith('GAME OVER')`);
      return () => press('pause').then(() => choose('Leave'));
    },
  },
  Comet: {
    start: ['Play hard'],
    async finish({ page, press, choose }) {
      await press('pause');
      await choose('End run');
      await choose('OK');
      await arrive(page, 'results');
      return async () => {
        await choose('Finish');
        await arrive(page, 'credits');
        await press('confirm');
      };
    },
  },
  'Coin Run': {
    start: ['Meadow'],
    async finish({ page, hold }) {
      await hold('right');
      await page.getByText('Level 1 cleared!').waitFor();
      await hold();
    },
  },
  Bubbles: {
    start: ['Play'],
    byMouse: true,
    async finish({ page, device, hold, press }) {
      const { x, y, width, height } = await page.locator('canvas').boundingBox();
      const at = (i) => [
        x + ((130 + (i % 6) * 140) / 960) * width,
        y + height * (0.2 + (Math.floor(i / 6) % 4) * 0.2),
      ];
      const playing = () => page.evaluate("document.querySelector('flow-root').flow.stage === 'game'");
      for (let i = 0; await playing(); i++) {
        if (device === 'mouse') await page.mouse.click(...at(i));
        else if (device === 'touch') await page.touchscreen.tap(...at(i));
        else await hold(Date.now() % 4000 < 2000 ? 'left' : 'right').then(() => press('confirm'));
      }
      await hold?.();
      await page.getByText('All popped').waitFor();
    },
  },
  'The Vault': {
    start: ['Enter'],
    async finish({ page, hold }) {
      for (const [i, ways] of [['up'], ['up', 'left'], ['down', 'right']].entries()) {
        await hold(...ways);
        await arrive(page, 'game/found');
        await hold();
        await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
        await arrive(page, i < 2 ? 'game' : 'ending');
      }
    },
  },
};

for (const { device, size, playerOf, options } of PLAYERS) {
  describe(`by ${device} alone at ${size}, the gallery leads to a game that is paused, finished and left:`, () => {
    for (const [name, { start, finish, byMouse }] of Object.entries(GAMES)) {
      it(name, async () => {
        const page = await open(url, options);
        const player = playerOf(page);
        const { press, choose } = player;
        const see = (screen) => inspect(page, `${name.replace(' ', '-')}-${device}-${size}-${screen}`);
        const play = async () => {
          for (const item of start) await choose(item);
          await arrive(page, 'game');
          await page.waitForFunction("!document.querySelector('flow-root').flow.snapshot.loading");
        };
        await arrive(page, 'gallery');
        await choose(name);
        await arrive(page, 'title');
        expect(await page.locator('small').first().innerText()).to.match(/arrows or the stick.*pauses/s);
        await see('title');
        await play();
        const canvas = (name === 'Bricks' ? page.frameLocator('flow-embed iframe') : page).locator('canvas');
        while ((await canvas.evaluate(coloursOf)) < 3);
        await see('game');
        // With the mouse held by the game, the browser takes Escape and lets the mouse go.
        if (await page.evaluate('!!document.pointerLockElement'))
          await page.evaluate('document.exitPointerLock()');
        else await press('pause');
        await arrive(page, 'game/pause');
        await see('pause');
        await choose('Resume');
        await arrive(page, 'game');
        if (device === 'mouse' && !byMouse) return;

        const leave = await finish({ page, device, ...player });
        await see('end');
        await leave?.();
        // Any sooner, and it would rightly count as mashing, or as half of the browser's double tap.
        await page.waitForTimeout(600);
        await choose('More examples');
        await arrive(page, 'gallery');
      });
    }
  });
}

describe('the gallery', () => {
  async function example(folder, options) {
    const page = await open(`${url}${folder}/`, { viewport: { width: 960, height: 540 }, ...options });
    await arrive(page, 'title');
    return { page, ...keyboardPlayer(page) };
  }

  for (const { device, size, options } of PLAYERS) {
    it(`has a picture of each game, by ${device} at ${size}`, async () => {
      const page = await open(url, options);
      await arrive(page, 'gallery');
      const widths = await page
        .locator('a img')
        .evaluateAll((all) => all.map(({ naturalWidth }) => naturalWidth));
      expect(widths).to.eql(Array(Object.keys(GAMES).length + 1).fill(480));
      await inspect(page, `gallery-${device}-${size}`);
    });
  }

  it('is found with no slash at the end', async () => {
    const server = await createServer({
      logLevel: 'warn',
      server: { port: 0 },
      optimizeDeps: { noDiscovery: true },
    });
    atEnd(() => server.close());
    const [home] = (await server.listen()).resolvedUrls.local;
    const response = await fetch(`${home}examples`);
    expect([response.url, /<title>(.*?)</.exec(await response.text())[1]]).to.eql([
      `${home}examples/`,
      'stageflow examples',
    ]);
  });

  it('Phaser: levels restart and change on one long-lived game', async () => {
    const { page, press, choose, hold } = await example('phaser');
    await choose('Stairs');
    for (const name of ['Restart', 'Leave']) {
      await arrive(page, 'game');
      await press('pause');
      await choose(name);
    }
    await choose('Meadow');
    await arrive(page, 'game');
    await hold('right');
    await page.getByText('Level 1 cleared!').waitFor();
    expect(await page.locator('canvas').count()).to.equal(1);
  });

  it('PixiJS: a loading bar shows how much has come', async () => {
    let deliver;
    const held = new Promise((resolve) => (deliver = resolve));
    const prepare = (tab) => tab.context().route('**/sky*.svg', (route) => held.then(() => route.continue()));
    const { page, choose } = await example('pixi', { prepare });
    await choose('Play');
    await page.locator('[role=progressbar][aria-valuenow="67"]').waitFor();
    await page.waitForFunction(() => !document.getAnimations().length);
    await inspect(page, 'pixi-loading');
    deliver();
    await arrive(page, 'game');
  });

  it('PixiJS: a renderer that cannot be fetched is told to the player', async () => {
    const prepare = (tab) => tab.route('**/WebGLRenderer-*.js', (route) => route.fulfill({ status: 503 }));
    const { page, choose, press } = await example('pixi', { prepare, expected: /503|fetch dynamically/ });
    await choose('Play');
    await page.getByRole('button', { name: 'Retry' }).click();
    await page.getByRole('button', { name: 'Reload' }).waitFor();
    await press('back');
    await arrive(page, 'title');
  });

  it('three.js: pointer lock, a cutscene and a live inventory', async () => {
    const { page, press } = await example('three');
    await page.getByRole('button', { name: 'Enter' }).click();
    await page.waitForFunction(() => document.pointerLockElement);
    await inspect(page, 'three-game');
    await page.keyboard.down('w');
    await arrive(page, 'game/found');
    await page.keyboard.up('w');
    await page.keyboard.down('x');
    await arrive(page, 'game');
    await page.keyboard.press('e');
    await arrive(page, 'game/inventory');
    await inspect(page, 'three-inventory');
    const seen = () =>
      page.evaluate(() => [
        document.querySelector('[data-flow-text=gems]')?.textContent,
        document.querySelector('[name=game]').visit.paused,
      ]);
    expect(await seen()).to.eql(['ruby', false]);
    await press('confirm');
    await page.waitForFunction(() => document.pointerLockElement);
  });
});
