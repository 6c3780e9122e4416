import { builtGame } from '../support/built-game.js';
import { until } from '../support/page.js';
import { click, hold, press, release } from '../support/player.js';

/** For each example: how it is started, a key to hold, and the screen that this leads to. */
const GAMES = {
  menus: [['Levels', 'Level 1'], 'ArrowRight', 'results'],
  canvas: [['Play hard']],
  phaser: [['Meadow'], 'ArrowRight', 'title'],
  pixi: [['Play']],
  three: [['Enter']],
  old: [['Play']],
};

describe('the built gallery', () => {
  it('shows every game', async () => (await builtGame('examples/')).see('gallery'));

  for (const [folder, [start, key, end]] of Object.entries(GAMES)) {
    it(`draws, pauses and plays on in ${folder}`, async () => {
      const { see, seeDrawn, choose, find, hearSilence } = await builtGame(`examples/${folder}/`);
      await see('title');
      for (const name of start) {
        await until(() => find('flow-stage:state(active)').textContent.includes(name));
        await choose(name);
      }
      await see('game');
      // WebKit gives a game the mouse only for a click.
      if (find('flow-root').flow.pauseReasons.has('pointer-lock')) await click([320, 180]);
      await seeDrawn(find('flow-embed')?.window.document.querySelector('canvas'));
      await press('Escape');
      await see('game/pause');
      await hearSilence();
      await choose('Resume');
      await see('game');
      if (!key) return;
      await hold(key);
      await see(end);
      await release(key);
    });
  }
});
