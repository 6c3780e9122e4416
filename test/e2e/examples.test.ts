import { expect } from 'chai';
import { describe, it } from 'node:test';
import { keyboardPlayer } from '../support/e2e-players.js';
import { arrive, inspect, open, serveDemo } from '../support/site.js';

const url = `${await serveDemo()}examples/`;
const SMALL = { viewport: { width: 960, height: 540 } };

async function example(name, options) {
  const page = await open(url, { ...SMALL, ...options });
  await arrive(page, 'gallery');
  await keyboardPlayer(page).choose(name);
  await page.waitForURL((at) => at.href !== url);
  return { page, ...keyboardPlayer(page) };
}

describe('the gallery', () => {
  it('2D canvas: splash, title, game, pause, confirm, results, credits, quit', async () => {
    const { page, press, choose } = await example('Comet');
    await arrive(page, 'splash');
    await page.waitForFunction(
      () => document.querySelector('flow-splash').shadowRoot.getAnimations().length === 0,
    );
    await inspect(page, 'comet-splash');
    await arrive(page, 'title');
    await choose('Play');
    await arrive(page, 'game');
    await press('pause');
    await choose('End run');
    await arrive(page, 'game/pause/flow-confirm');
    await choose('OK');
    await arrive(page, 'results');
    expect(await page.locator('h2').textContent()).to.match(/^Score: \d+$/);
    await choose('Finish');
    await arrive(page, 'credits');
    await press('confirm');
    await page.getByText('Thanks for playing!').waitFor();
  });

  it("Phaser: level select, the game's own keys, and restart, on one long-lived game", async () => {
    const { page, press, choose } = await example('Coin Run');
    await arrive(page, 'title');
    await choose('Stairs');
    await arrive(page, 'game');
    await press('pause');
    await choose('Restart');
    await arrive(page, 'game');
    await inspect(page, 'phaser-game');
    await press('pause');
    await choose('Leave');
    await choose('Meadow');
    await arrive(page, 'game');
    await page.keyboard.down('ArrowRight');
    await page.getByText('Level 1 cleared!').waitFor();
    expect(await page.locator('canvas').count()).to.equal(1);
  });

  it('PixiJS: a loading bar, and then bubbles to pop', async () => {
    let deliver;
    const held = new Promise((resolve) => (deliver = resolve));
    const prepare = (tab) => tab.context().route('**/sky*.svg', (route) => held.then(() => route.continue()));
    const { page, choose } = await example('Bubbles', { prepare });
    await choose('Play');
    await page.locator('[role=progressbar][aria-valuenow="67"]').waitFor();
    await page.waitForFunction(() => !document.getAnimations().length);
    await inspect(page, 'pixi-loading');
    deliver();
    await arrive(page, 'game');
    await inspect(page, 'pixi-game');
    const done = page.getByText('All popped');
    for (let i = 0; i < 600 && !(await done.count()); i++)
      await page.mouse.click(130 + (i % 6) * 140, 110 + (Math.floor(i / 6) % 4) * 105);
    expect(await done.count()).to.equal(1);
  });

  it('three.js: pointer lock, a cutscene and a live inventory', async () => {
    const { page, press } = await example('The Vault');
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

describe('flow-devtools', () => {
  it('never stores a password field, even where code passes it on', async () => {
    const page = await open(`${url}canvas/`);
    await page.locator('flow-devtools').waitFor({ state: 'attached' });
    await page.evaluate(async () => {
      const root = document.querySelector('flow-root');
      await root.ready;
      const form =
        '<form data-flow-to="results"><input name="who" value="Ace"><input name="pin" type="password"></form>';
      root.insertAdjacentHTML(
        'beforeend',
        `<flow-stage name="login"><template>${form}</template></flow-stage>`,
      );
      await root.flow.transition('login');
    });
    await page.locator('[name=pin]').fill('hunter2');
    await page.keyboard.press('Enter');
    await arrive(page, 'results');
    const stored = await page.evaluate(async () => {
      const { flow } = document.querySelector('flow-root');
      await flow.transition('title', { account: { secret: flow.snapshot.data.pin } });
      return JSON.stringify(localStorage);
    });
    expect(stored).to.contain('Ace').and.to.contain('account').and.not.to.contain('hunter2');
  });

  it('draws the flow, shows why it is paused, jumps, and keeps launches', async () => {
    const page = await open(`${url}canvas/`, { viewport: { width: 1280, height: 900 } });
    const tools = page.locator('flow-devtools');
    const button = (name) => tools.getByRole('button', { name, exact: true }).first();
    await button('Flow').click();
    await button('Rock storm').click();
    await page.waitForFunction(() => document.querySelector('flow-root').flow.stage === 'game');
    await page.keyboard.press('Escape');
    await arrive(page, 'game/pause');
    expect(await tools.locator('g.open text').allTextContents()).to.eql(['game', 'pause']);
    expect(await tools.locator('.status').textContent()).to.equal('Paused by: substage');
    expect(await tools.locator('.layer').first().textContent()).to.contain('"level": 8');
    await inspect(page, 'devtools');

    await tools.locator('g', { hasText: 'results' }).click();
    await tools.getByLabel('Data, as JSON').fill('{score: 5}');
    await button('Go').click();
    expect(await tools.getByRole('alert').textContent()).to.contain('not valid JSON');
    await tools.getByLabel('Data, as JSON').fill('{"score": 5}');
    await button('Go').click();
    await page.getByRole('heading', { name: 'Score: 5' }).waitFor();
    await tools.locator('.launch', { hasText: 'results' }).getByText('Pin').click();

    await page.reload();
    await button('Flow').click();
    expect(await tools.locator('h2:text("Pinned") + .launch button').first().textContent()).to.equal(
      'results {"score":5}',
    );
  });
});
