import { expect } from 'chai';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { PORTALS } from '../../cli/portals.js';
import { brokenRules, gameIn, previewOf } from '../support/command.js';
import {
  control,
  keyboardPlayer,
  padPlayer,
  PLAYERS,
  plugPad,
  skippableClock,
  skipTime,
  touchPlayer,
} from '../support/e2e-players.js';
import { coloursOf } from '../support/sight.js';
import { arrive, buildDemo, inspect, open, PHONE, scratchFolder, serveFolder } from '../support/site.js';

const folder = await buildDemo();
const url = await serveFolder(folder);
const flowData = (page) => page.evaluate(() => document.querySelector('flow-root').flow.snapshot.data);
const stageOf = (page) => page.evaluate(() => document.querySelector('flow-root').flow.stage);
const start = (query, { prepare, ...options } = {}) =>
  open(url + query, { ...options, prepare: (page) => Promise.all([skippableClock(page), prepare?.(page)]) });
const healths = (page) =>
  page
    .locator('.side')
    .evaluateAll((sides) => sides.map(({ style }) => Number(style.getPropertyValue('--health'))));

/** Walks at the foe and attacks, by pad, until the fight is over. */
async function brawl(page) {
  await arrive(page, 'fight');
  await page.evaluate(async () => {
    const { flow } = document.querySelector('flow-root');
    window.pad.axes[0] = 1;
    for (let i = 0; flow.stage === 'fight'; i++) {
      window.pad.buttons[0] = { pressed: i % 2 > 0, value: i % 2 };
      window.skipFrame();
      if (i % 50 === 0) await new Promise(requestAnimationFrame);
    }
    window.pad.axes[0] = 0;
    window.pad.buttons[0] = { pressed: false, value: 0 };
  });
  // A button that was being mashed has to rest.
  await skipTime(page, 1);
}

describe('the showcase is played through, with changed options and a reload,', () => {
  for (const { device, size, playerOf, options } of PLAYERS) {
    it(`by ${device} alone at ${size}`, async () => {
      const page = await start('', options);
      const { press, choose, raise, tab } = playerOf(page);
      const see = (layers, name = layers.split('/').at(-1)) =>
        arrive(page, layers).then(() => inspect(page, `showcase-${device}-${size}-${name}`));
      const go = (name, ...place) => choose(name).then(() => see(...place));

      await arrive(page, 'splash');
      await press('confirm');
      await see('title');
      await go('Options', 'title/options');
      await raise('Skin');
      await choose('Screen shake');
      await tab('Sound');
      await raise('Music');
      expect(await page.locator('output').allTextContents()).to.eql(['0.6', '0.8']);
      await see('title/options', 'sound');
      await tab('Controls');
      await see('title/options', 'controls');
      const rebound = {
        keyboard: { 'flow.keys.special': ['KeyH', 'KeyX'] },
        pad: { 'flow.pad.special': ['north'] },
      }[device];
      if (rebound)
        await choose(device === 'pad' ? 'Special, Pad: X' : 'Special: G').then(() => press('other'));
      const [status, panel] = await Promise.all(
        ['flow-rebind [role=status]', '[part=panel]'].map((part) => page.locator(part).boundingBox()),
      );
      expect(status.y + status.height).to.be.at.most(panel.y + panel.height + 1);
      await press('back');
      await arrive(page, 'title');

      await page.reload();
      const { values } = JSON.parse(
        await page.evaluate(() => localStorage.getItem('stageflow:lantern-brawl')),
      );
      expect(values).to.eql({ skin: 'paper', music: 0.6, shake: false, ...rebound });
      await see('title', 'title-again');
      expect(await page.locator('[slot=backdrop] canvas').evaluate(coloursOf)).to.be.above(20);
      expect(await page.locator('lantern-figure canvas').first().evaluate(coloursOf)).to.be.above(20);
      await go('Play', 'mode');
      await go('Versus computer', 'select');
      await choose('Wick');
      await arrive(page, 'fight');
      await skipTime(page, 3);
      if (device !== 'mouse') await press('attack');
      await see('fight');
      await press('pause');
      await see('fight/pause');
      await go('Leave', 'fight/pause/flow-confirm');
      await choose('Cancel');
      await arrive(page, 'fight/pause');
      await choose('Resume');
      await skipTime(page, 200);
      await see('results');
      expect(await flowData(page)).to.include({ lost: true, score: '0–2' });

      await choose('Rematch');
      await arrive(page, 'fight');
      expect((await flowData(page)).seats.map(({ pick }) => pick)).to.eql(['wick']);
      await press('pause');
      await arrive(page, 'fight/pause');
      await choose('Leave');
      await choose('OK');
      await arrive(page, 'title');
      await go('Best times', 'times');
      await choose('Title');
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
      await see('', 'quit');
    });
  }
});

describe('the showcase', () => {
  it('has a ladder that goes on after a reload, unlocks Moss, and takes a name by pad', async () => {
    const page = await start('?stage=title', { viewport: { width: 640, height: 360 }, prepare: plugPad });
    const { choose, press } = padPlayer(page);
    const see = (name) => arrive(page, name).then(() => inspect(page, `ladder-${name}`));
    const beatFoe = async () => {
      await brawl(page);
      while ((await flowData(page)).lost) await choose('Rematch').then(() => brawl(page));
    };
    await choose('Play');
    await choose('Ladder');
    await see('select');
    expect(await control(page, 'Moss').isDisabled()).to.equal(true);
    await choose('Wick');
    await beatFoe();
    await see('results');

    await page.reload();
    await see('title');
    await choose('Continue');
    await arrive(page, 'fight');
    expect(await flowData(page)).to.include({ rung: 1 });
    await beatFoe();
    await choose('Next foe');
    await beatFoe();
    await page.getByRole('status').getByText('You can now play as Moss').waitFor();
    await see('champion');
    await page.reload();
    await arrive(page, 'title');
    await choose('Save time');
    await arrive(page, 'champion');
    await press('confirm');
    await page.getByRole('dialog', { name: 'Your name' }).waitFor();
    for (const action of ['confirm', 'right', 'confirm']) await press(action);
    await inspect(page, 'ladder-keyboard');
    await press('done');
    await choose('Save time');
    await see('times');

    await page.reload();
    await arrive(page, 'title');
    expect(await control(page, 'Continue').isVisible()).to.equal(false);
    await choose('Best times');
    await arrive(page, 'times');
    expect(await page.locator('li').innerText()).to.match(/^AB\s+[\d.]+ s$/);
    for (const name of ['Title', 'Play', 'Training']) await choose(name);
    await arrive(page, 'select');
    expect(await control(page, 'Moss').isDisabled()).to.equal(false);
  });

  it('gives two players a cursor each, and in a mirror match says which of them won', async () => {
    const page = await start('?stage=title', { prepare: plugPad });
    const [first, second] = [keyboardPlayer(page), padPlayer(page)];
    await first.choose('Play');
    await first.choose('Two players');
    await arrive(page, 'select');
    await first.press('confirm');
    await second.press('confirm');
    await inspect(page, 'versus-select');
    await second.press('left');
    await second.press('confirm');
    await first.press('confirm');
    await arrive(page, 'fight');
    expect((await flowData(page)).seats).to.eql([
      { pick: 'wick', device: 'keyboard' },
      { pick: 'wick', device: 'pad0' },
    ]);
    await skipTime(page, 2);
    await inspect(page, 'versus-fight');
    await first.hold('right');
    while ((await stageOf(page)) === 'fight') await first.press('attack').then(() => skipTime(page, 0.3));
    await page.getByRole('heading', { name: 'Player 1 wins' }).waitFor();
  });

  it('explains a drawn round', async () => {
    const seats = ['keyboard', 'keyboard2'].map((device) => ({ pick: 'gale', device }));
    const page = await start('?stage=title');
    await arrive(page, 'title');
    await page.evaluate((plan) => document.querySelector('flow-root').flow.transition('fight', plan), {
      mode: 'versus',
      seats,
    });
    await arrive(page, 'fight');
    const note = page.getByText('A draw, so the round counts for both');
    await skipTime(page, 55);
    while (!(await note.isVisible())) await skipTime(page, 0.5);
    await skipTime(page, 70);
    await page.getByRole('heading', { name: 'A draw' }).waitFor();
  });

  it('trains against a dummy that is set up from the pause menu, and never tires of blocking', async () => {
    const page = await start('?stage=title');
    const { choose, raise, press, hold } = keyboardPlayer(page);
    for (const name of ['Play', 'Training', 'Wick']) await choose(name);
    await arrive(page, 'fight');
    await press('pause');
    await raise('Dummy');
    await arrive(page, 'fight/pause');
    await inspect(page, 'training-pause');
    await press('back');
    await hold('right');
    for (let i = 0; i < 60; i++) await press('attack').then(() => skipTime(page, 0.4));
    expect(await healths(page)).to.eql([100, 100]);
    await hold();
    await press('pause');
    await raise('Dummy');
    await raise('Dummy');
    await press('back');
    while ((await healths(page))[0] === 100) await skipTime(page, 1);
    await skipTime(page, 90);
    await arrive(page, 'fight');
  });

  it('takes no data from a link that starts a fight, and has lanterns to change to afterwards', async () => {
    const page = await start('?stage=fight&data={"mode":"ladder"}');
    const { choose } = keyboardPlayer(page);
    await arrive(page, 'fight');
    await skipTime(page, 200);
    await choose('Change lanterns');
    await arrive(page, 'select');
    await choose('Wick');
    await arrive(page, 'fight');
  });

  for (const viewport of [PHONE.viewport, { width: 640, height: 360 }]) {
    it(`fits in French at ${viewport.width}x${viewport.height}`, async () => {
      const page = await start('?stage=title', { ...PHONE, viewport, locale: 'fr' });
      const { choose, press, tab } = touchPlayer(page);
      const see = (layers, name = layers) =>
        arrive(page, layers).then(() => inspect(page, `french-${viewport.width}-${name}`));
      await see('title');
      await choose('Options');
      for (const name of ['Son', 'Commandes', 'Jeu']) await tab(name).then(() => see('title/options', name));
      await press('Retour');
      await choose('Jouer').then(() => see('mode'));
      await choose('Deux joueurs').then(() => see('select', 'two'));
      await choose('Wick');
      await page.getByText('En attente d’un autre joueur').waitFor();
      await choose('Retour').then(() => arrive(page, 'mode'));
      await choose('Tournoi').then(() => see('select'));
      await choose('Gale').then(() => see('fight'));
      await skipTime(page, 100).then(() => see('results'));
    });
  }

  it('keeps the keyboard after a tap at the edge, which the browser aims at a button beyond it', async () => {
    const page = await start('?stage=title', { viewport: { width: 553, height: 255 }, hasTouch: true });
    for (const name of ['Play', 'Two players']) await keyboardPlayer(page).choose(name);
    await arrive(page, 'select');
    await page.touchscreen.tap(205, 250);
    await page.keyboard.press('Escape');
    await arrive(page, 'mode');
  });

  it('is legible in forced colours', async () => {
    const page = await open(`${url}?stage=title`, { forcedColors: 'active' });
    await keyboardPlayer(page).choose('Options');
    await keyboardPlayer(page).choose('Screen shake');
    await arrive(page, 'title/options');
    await inspect(page, 'forced-options');
    expect(
      await page.locator('label:focus-within').evaluate((label) => getComputedStyle(label).outlineStyle),
    ).to.equal('solid');
  });

  for (const { name: portal, script } of PORTALS) {
    it(`breaks no rule of the stand-in for ${portal}`, async () => {
      const build = scratchFolder();
      cpSync(folder, build, { recursive: true });
      const html = readFileSync(join(build, 'index.html'), 'utf8');
      if (script)
        writeFileSync(
          join(build, 'index.html'),
          html.replace('<title>', `<script src="${script}"></script>$&`),
        );
      const page = await open(await previewOf(build, portal));
      const game = await gameIn(page);
      const choose = (name) => control(game, name).click();
      await arrive(game, 'title');
      for (const name of ['Play', 'Ladder', 'Wick']) await choose(name);
      await arrive(game, 'fight');
      await page.keyboard.press('Escape');
      for (const name of ['Options', 'Done', 'Leave', 'OK', 'Continue']) await choose(name);
      await arrive(game, 'fight');
      await page.keyboard.press('Escape');
      await arrive(game, 'fight/pause');
      expect(await brokenRules(page)).to.eql([]);
    });
  }
});
