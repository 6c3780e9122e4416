import { expect } from 'chai';
import { describe, it } from 'node:test';
import {
  control,
  keyboardPlayer,
  padPlayer,
  plugPad,
  skippableClock,
  skipTime,
  touchPlayer,
} from '../support/e2e-players.js';
import { arrive, DESKTOP, inspect, open, PHONE, serveDemo } from '../support/site.js';

const url = await serveDemo();
const flowData = (page) => page.evaluate(() => document.querySelector('flow-root').flow.snapshot.data);
const prepare =
  (...steps) =>
  (page) =>
    Promise.all([skippableClock, ...steps].map((step) => step(page)));

describe('the showcase is played through, options included', () => {
  for (const [device, playerOf, options] of [
    ['keyboard', keyboardPlayer, { ...DESKTOP, prepare: prepare() }],
    ['pad', padPlayer, { viewport: { width: 640, height: 360 }, prepare: prepare(plugPad) }],
    ['touch', touchPlayer, { ...PHONE, prepare: prepare() }],
  ]) {
    it(`by ${device} alone`, async () => {
      const page = await open(url, options);
      const { press, choose, raise } = playerOf(page);
      const see = (layers) =>
        arrive(page, layers).then(() => inspect(page, `${device}-${layers.split('/').at(-1)}`));
      const go = (name, layers) => choose(name).then(() => see(layers));

      await arrive(page, 'splash');
      await press('confirm');
      await see('title');
      await go('Options', 'title/options');
      await raise('Music');
      await choose('Screen shake');
      await go('Controls', 'title/options/controls');
      const rebound = {
        keyboard: { 'flow.keys.special': ['KeyH', 'KeyX'] },
        pad: { 'flow.pad.special': ['north'] },
      }[device];
      if (rebound)
        await choose(device === 'pad' ? 'Special, Pad: X' : 'Special: G').then(() => press('other'));
      await press('back');
      await arrive(page, 'title/options');
      await press('back');
      const { values } = JSON.parse(
        await page.evaluate(() => localStorage.getItem('stageflow:lantern-brawl')),
      );
      expect(values).to.eql({ music: 0.6, shake: false, ...rebound });

      await arrive(page, 'title');
      await go('Play', 'mode');
      await go('Versus computer', 'select');
      await choose('Gale');
      await choose('Wick');
      await arrive(page, 'fight');
      await skipTime(page, 3);
      await press('attack');
      await see('fight');
      await press('pause');
      await see('fight/pause');
      await go('Give up', 'fight/pause/flow-confirm');
      await choose('Cancel');
      await arrive(page, 'fight/pause');
      await choose('Resume');
      await skipTime(page, 200);
      await see('results');
      expect(await flowData(page)).to.include({
        exitType: 'regular',
        winner: 1,
        headline: 'Wick wins',
        score: '0–2',
      });

      await choose('Rematch');
      await arrive(page, 'fight');
      expect((await flowData(page)).seats.map(({ pick }) => pick)).to.eql(['gale', 'wick']);
      await press('pause');
      await arrive(page, 'fight/pause');
      await choose('Give up');
      await choose('OK');
      await arrive(page, 'title');
      await choose('Credits');
      await page.locator('flow-credits').evaluate(({ shadowRoot }) => {
        const [roll] = shadowRoot.getAnimations();
        roll.currentTime = roll.effect.getTiming().duration * 0.45;
      });
      await see('credits');
      await press('confirm');
      await arrive(page, 'title');
      await choose('Quit');
      await choose('OK');
      await page.getByText('Thanks for playing!').waitFor();
      await see('');
    });
  }
});

describe('the showcase', () => {
  it('gives two players a cursor each, and the one who fights wins', async () => {
    const page = await open(`${url}?stage=title`, { prepare: prepare(plugPad) });
    const [first, second] = [keyboardPlayer(page), padPlayer(page)];
    await first.choose('Play');
    await first.choose('Two players');
    await arrive(page, 'versus');
    await first.press('confirm');
    await second.press('confirm');
    await inspect(page, 'versus-select');
    await second.press('confirm');
    await first.press('confirm');
    await arrive(page, 'fight');
    expect((await flowData(page)).seats).to.eql([
      { pick: 'wick', device: 'keyboard' },
      { pick: 'gale', device: 'pad0' },
    ]);
    await page.keyboard.down('d');
    for (let i = 0; i < 400 && (await flowData(page)).seats; i++)
      await first.press('attack').then(() => skipTime(page, 0.3));
    expect(await flowData(page)).to.include({ winner: 0, by: 'knockout' });
  });

  it('trains against a dummy that is set up from the pause menu, in the second skin', async () => {
    const page = await open(`${url}?stage=title`, { prepare: prepare() });
    const { choose, raise, press } = keyboardPlayer(page);
    await choose('Options');
    await raise('Skin');
    await inspect(page, 'paper-options');
    await press('back');
    await inspect(page, 'paper-title');
    for (const name of ['Play', 'Training', 'Moss', 'Gale']) await choose(name);
    await arrive(page, 'training');
    await press('pause');
    await raise('Dummy');
    await raise('Dummy');
    await raise('Dummy');
    await arrive(page, 'training/dojo');
    await inspect(page, 'paper-dojo');
    expect(await control(page, 'Dummy').locator('select').inputValue()).to.equal('fight');
    await press('back');
    await skipTime(page, 90);
    await arrive(page, 'training');
    await inspect(page, 'paper-training');
  });

  it('is legible in forced colours', async () => {
    const page = await open(`${url}?stage=title`, { forcedColors: 'active' });
    await keyboardPlayer(page).choose('Options');
    await arrive(page, 'title/options');
    await inspect(page, 'forced-options');
    expect(await control(page, 'Music').evaluate((label) => getComputedStyle(label).outlineStyle)).to.equal(
      'solid',
    );
  });
});
