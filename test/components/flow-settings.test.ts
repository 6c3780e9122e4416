import { expect } from 'chai';
import '../../components/index.js';
import { expectError, framed, mount, nextTask, serve, stage, substage, until } from '../support/page.js';
import { click, press } from '../support/player.js';

const OPTIONS = substage(
  'options',
  `<flow-settings><flow-menu>
    <label><input type="range" name="volume" max="1" step="0.1" value="0.8"><output name="volume"></output></label>
    <label><input type="checkbox" name="shake" checked></label>
    <label><input type="radio" name="mode" value="easy"></label><label><input type="radio" name="mode" value="hard" checked></label>
    <label><select name="size"><option>s<option selected>l</select></label>
    <label><input name="player" value="Ace"></label>
    <button type="reset">Reset</button>
  </flow-menu></flow-settings>`,
);
const DEFAULTS = { volume: 0.8, shake: true, mode: 'hard', size: 'l', player: 'Ace' };
const values = ({ settings }) =>
  Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, settings.get(name)]));
const stored = () => JSON.parse(localStorage.getItem('stageflow:test'));

describe('flow-settings', () => {
  it('gives typed defaults from the markup before it is ever shown, and stores none', async () => {
    const { root } = await mount(stage('a') + OPTIONS);
    expect([values(root), stored()]).to.eql([DEFAULTS, null]);
  });

  it("stores the player's changes, shows them on the next run, and resets", async () => {
    const first = await mount(stage('a') + OPTIONS);
    const volumes = [];
    first.root.settings.subscribe('volume', (volume) => volumes.push(volume));
    first.flow.pushSubstage('options');
    await press('ArrowLeft', 'ArrowDown', 'Enter', 'ArrowDown', 'Enter');
    expect([volumes, stored()]).to.eql([
      [0.8, 0.7],
      { version: 1, values: { volume: 0.7, shake: false, mode: 'easy' } },
    ]);
    first.root.remove();
    await nextTask();

    const { flow, $, root } = await mount(stage('a') + OPTIONS);
    flow.pushSubstage('options');
    expect([$('output').value, $('[name=shake]').checked, $('[value=easy]').checked]).to.eql([
      '0.7',
      false,
      true,
    ]);
    await click($('button'));
    expect([values(root), $('[name=shake]').checked, stored().values]).to.eql([DEFAULTS, true, {}]);
  });

  it('shows the default for a stored value that its control cannot hold, and keeps that value', async () => {
    localStorage.setItem('stageflow:test', '{"version":1,"values":{"size":"xl","volume":"loud"}}');
    const { flow, $ } = await mount(stage('a') + OPTIONS);
    flow.pushSubstage('options');
    expect([$('select').value, $('[name=volume]').value, stored().values.size]).to.eql(['l', '0.8', 'xl']);
  });

  it('follows a change made in another tab', async () => {
    const { flow, $ } = await mount(stage('a') + OPTIONS);
    flow.pushSubstage('options');
    await framed(
      await serve(
        'tab.html',
        `<script>localStorage.setItem('stageflow:test', '{"version":1,"values":{"size":"s"}}')</script>`,
      ),
    );
    await until(() => $('select').value === 's');
  });

  it("has an async storage's values by the first stage", async () => {
    const storage = {
      getItem: () =>
        nextTask()
          .then(nextTask)
          .then(() => '{"version":1,"values":{"best":1200}}'),
      setItem() {},
    };
    let best;
    await mount(stage('a'), {
      storage,
      hooks: { a: { enter: (_, { element }) => (best = element.parentNode.settings.get('best')) } },
    });
    expect(best).to.equal(1200);
  });

  it('in a root with no name is a mistake', async () => {
    const { flow } = await mount(`<flow-root>${stage('a')}${OPTIONS}</flow-root>`);
    flow.pushSubstage('options');
    expectError('<flow-settings>', 'name="my-game"');
  });
});
