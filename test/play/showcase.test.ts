import { expect } from 'chai';
import { builtGame } from '../support/built-game.js';
import { until } from '../support/page.js';
import { hold, press, release } from '../support/player.js';

describe('the built showcase', () => {
  it('is seen and heard from its title to the end of a fight, and is still and silent in a pause', async () => {
    const { see, seeDrawn, choose, click, find, sounds, hearSilence } = await builtGame('?stage=title');
    const picture = () => find('[name=fight] canvas').toDataURL();
    await see('title');
    await seeDrawn();
    await click('Play');
    await see('mode');
    await choose('Ladder');
    await see('select');
    await choose('Gale');
    await see('fight');
    await seeDrawn();
    await until(sounds);

    await press('Escape');
    await see('fight/pause');
    const paused = picture();
    await hearSilence();
    expect(picture() === paused).to.equal(true);
    await choose('Resume');
    await until(() => sounds() && picture() !== paused);

    // One blow then ends it, however slowly this browser draws.
    for (const side of find('.hud').querySelectorAll('.side'))
      find('flow-root').controller.valueAt(side, 'side.fighter').health = 1;
    await hold('ArrowRight');
    while (!find('[name=results]:state(active)')) await press('f');
    await release('ArrowRight');
    await see('results');
  });

  it('keeps its options, its scenery and a place on the ladder through a reload', async () => {
    const { see, seeDrawn, choose, reach, find, reload } = await builtGame('?stage=title');
    await see('title');
    for (const name of ['Play', 'Ladder', 'Wick']) await choose(name);
    await see('fight');
    await press('Escape');
    await choose('Options');
    await see('fight/pause/options');
    for (const name of ['Skin', 'Language']) await reach(name).then(() => press('ArrowRight'));
    await until(() => find('[name=options]').textContent.includes('Langue'));
    for (let tabs = 0; tabs < 2; tabs++) await press('e').then(() => see('fight/pause/options'));

    await reload();
    await see('title');
    await seeDrawn();
    expect(find('flow-root').dataset.skin).to.equal('paper');
    await choose('Continuer');
    await see('fight');
  });
});
