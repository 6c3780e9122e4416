import { expect } from 'chai';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { PAD_BUTTONS } from '../../src/input/pad-layouts.js';
import { padPlayer, plugPad, touchPlayer } from '../support/e2e-players.js';
import { arrive, inspect, open, PHONE, serveDemo } from '../support/site.js';

const FOLDER = 'demo/examples/menus';
const url = `${await serveDemo()}examples/menus/`;

/** Keeps the music that the page makes, and counts its short sounds. */
const listen = (page) =>
  page.addInitScript(() => {
    Object.assign(window, { tracks: [], sounds: 0 });
    window.Audio = new Proxy(Audio, {
      construct: (Kind, args) => (window.tracks[window.tracks.length] = new Kind(...args)),
    });
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      window.sounds++;
      start.call(this);
    };
  });

const hearing = (page, names) =>
  page.waitForFunction(
    (wanted) =>
      window.tracks.flatMap(({ paused, src }) => (paused ? [] : /\w+(?=\.wav)/.exec(src))).join() === wanted,
    names,
  );

const see = (page, text) => page.getByText(text).and(page.locator(':visible')).first().waitFor();

describe('Firefly', () => {
  it('has scripts that touch no DOM but the canvas and a toast', () => {
    const scripts = readdirSync(FOLDER).filter((file) => file.endsWith('.ts'));
    const code = scripts.map((file) => readFileSync(`${FOLDER}/${file}`, 'utf8')).join('\n');
    expect(
      code.match(
        /\b(querySelector\w*|closest|getElement\w+|createElement|textContent|innerHTML)\b(\(.*?\))?/g,
      ),
    ).to.eql(["querySelector('flow-canvas')", "querySelector('flow-toasts')"]);
  });

  it('is played by pad alone: in French, through a reload and Continue, to a high score', async () => {
    const page = await open(url, { prepare: (tab) => plugPad(tab).then(() => listen(tab)) });
    const { press, choose, raise } = padPlayer(page);
    const set = (name, pressed) =>
      page.evaluate(
        (button) =>
          new Promise(
            (done) => (
              (window.pad.buttons[button.index] = button),
              requestAnimationFrame(() => requestAnimationFrame(done))
            ),
          ),
        { index: PAD_BUTTONS.indexOf(name), pressed, value: Number(pressed) },
      );
    const tap = (name) => set(name, true).then(() => set(name, false));
    const items = () => page.locator('flow-stage:state(active) button:visible:enabled').allInnerTexts();

    await arrive(page, 'title');
    expect(await items()).to.eql(['LEVELS', 'HIGH SCORES', 'OPTIONS']);
    await inspect(page, 'firefly-title');
    await choose('Options');
    await hearing(page, 'dusk');
    await inspect(page, 'firefly-sound');
    await tap('rb');
    await raise('Language');
    await see(page, 'Langue');
    await tap('rb');
    await see(page, 'Gauche');
    await inspect(page, 'firefly-controls');
    await press('back');
    await choose('Niveaux');
    await arrive(page, 'levels');
    expect(await items()).to.eql(['NIVEAU 1', 'RETOUR']);
    expect(await page.evaluate('sounds')).to.be.above(3);

    await choose('Niveau 1');
    await see(page, 'Encore 3 lanternes');
    await hearing(page, 'flight');
    await set('dpad-right', true);
    // In the page, so that a slow machine does not fly past the next lantern.
    await page.waitForFunction((right) => {
      if (document.querySelector('[data-flow-text=left]').textContent === '3') return false;
      return (window.pad.buttons[right] = { pressed: false, value: 0 });
    }, PAD_BUTTONS.indexOf('dpad-right'));
    await press('pause');
    await hearing(page, '');
    const score = await page.locator('[data-flow-text="run.score"]').textContent();
    expect(Number(score)).to.be.above(0);

    await page.reload();
    await arrive(page, 'title');
    await choose('Reprendre le niveau 1');
    await arrive(page, 'game');
    await see(page, 'Encore 2 lanternes');
    await see(page, `Score ${score}`);
    await set('dpad-right', true);
    await arrive(page, 'results');
    await set('dpad-right', false);
    await page.getByRole('status').getByText('Niveau 2 débloqué').waitFor();
    await inspect(page, 'firefly-results');

    await press('confirm');
    await page.getByRole('dialog', { name: 'Ton nom' }).waitFor();
    for (const action of ['confirm', 'right', 'confirm', 'confirm', 'down', 'confirm']) await press(action);
    await tap('west');
    await inspect(page, 'firefly-keyboard');
    await tap('start');
    await choose('Enregistrer');
    await arrive(page, 'scores');
    expect(await page.locator('li').innerText()).to.match(/^ABB\s+Niveau 1\s+\d+$/);
    await inspect(page, 'firefly-scores');
    await choose('Accueil');
    await choose('Niveaux');
    await arrive(page, 'levels');
    expect((await items()).join()).to.match(/^NIVEAU 1\s+★+,NIVEAU 2,RETOUR$/);
    await inspect(page, 'firefly-levels');
  });

  it("fits a phone, and starts in the phone's language", async () => {
    const page = await open(url, { ...PHONE, locale: 'fr-CA' });
    const { choose, press } = touchPlayer(page);
    await arrive(page, 'title');
    await choose('Options');
    for (const name of ['Jeu', 'Commandes', 'Son']) {
      await page.getByRole('tab', { name }).tap();
      await inspect(page, `firefly-phone-${name}`);
    }
    await page.getByRole('tab', { name: 'Jeu' }).tap();
    expect(await page.getByLabel('Langue').inputValue()).to.equal('fr');
    await press('Retour');
    await choose('Niveaux');
    await arrive(page, 'levels');
    await inspect(page, 'firefly-phone-levels');
    await choose('Niveau 1');
    await arrive(page, 'game');
    await inspect(page, 'firefly-phone-game');
  });
});
