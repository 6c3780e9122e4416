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

  for (const [change, control, value, valid] of [
    ['narrows a range', '<input type="range" name="x" max="1" step="0.1" value="0.8">', 75, 0.8],
    ['coarsens a range', '<input type="range" name="x" max="1" step="0.25" value="1">', 0.3, 0.25],
    ['expects a number', '<input type="range" name="x" value="8">', 'loud', 8],
    ['narrows a number', '<input type="number" name="x" max="9" value="3">', 12, 3],
    ['drops an option', '<select name="x"><option>a<option selected>b</select>', 'c', 'b'],
    ['drops one of several', '<select name="x" multiple><option>a<option>b</select>', ['b', 'c'], ['b']],
    ['makes a checkbox a select', '<select name="x"><option>off<option>on</select>', true, 'off'],
    ['makes a select a checkbox', '<input type="checkbox" name="x" checked>', 'off', true],
    ['shortens a name', '<input name="x" maxlength="3" value="Ace">', 'Alexandra', 'Ace'],
    ['fills a list by script', '<select name="x"></select>', 'mic', 'mic'],
  ]) {
    it(`agrees with the game, and keeps what is stored, when a release ${change}`, async () => {
      localStorage.setItem('stageflow:test', JSON.stringify({ version: 1, values: { x: value } }));
      const { root, flow, $ } = await mount(
        stage('a') + substage('o', `<flow-settings>${control}</flow-settings>`),
      );
      expect(root.settings.get('x')).to.eql(valid);
      flow.pushSubstage('o');
      $('select:empty')?.append(new Option('default'), new Option('mic'));
      root.settings.set('other', 1);
      await nextTask();
      const field = $('[name=x]');
      const shown = field.type === 'checkbox' ? field.checked : field.value;
      expect([String(shown), root.settings.get('x'), stored().values.x]).to.eql([
        String(valid),
        valid,
        value,
      ]);
    });
  }

  it("keeps a default from the game's code over the markup's", async () => {
    const { root, flow, $ } = await mount(
      `<flow-root name="test" manual>${stage('a')}${OPTIONS}</flow-root>`,
    );
    root.settings.setDefault('size', 's');
    await root.start();
    flow.pushSubstage('options');
    expect([root.settings.get('size'), $('select').value]).to.eql(['s', 's']);
  });

  it('takes what is typed into a number box that shares its name with a slider', async () => {
    const { root, $ } = await mount(
      stage(
        'a',
        '<flow-settings><input type="range" name="fov" min="60" max="120" step="20" value="80"><input type="number" name="fov" min="60" max="120"><button>Done</button></flow-settings>',
      ),
    );
    expect($('[type=number]').value).to.equal('80');
    $('[type=number]').focus();
    $('[type=number]').select();
    await press('1', '1', '0', 'Tab');
    expect([root.settings.get('fov'), $('[type=number]').value, $('[type=range]').value]).to.eql([
      110,
      '110',
      '120',
    ]);
  });

  it('leaves a name that is half typed, whatever is written or added meanwhile', async () => {
    const { root, $ } = await mount(
      stage('a', '<flow-settings><input name="who" pattern=".{3,}"></flow-settings>'),
    );
    await press('a', 'b');
    root.settings.set('music', 1);
    root.settings.set('who', 'Elsewhere');
    $('input').after(Object.assign(document.createElement('input'), { name: 'late' }));
    await nextTask();
    await press('c');
    expect([$('input').value, root.settings.get('who')]).to.eql(['abc', 'abc']);
  });

  it('resets only the form that the button is in, and no save', async () => {
    const form = (name) =>
      `<form><input name="${name}" value="default"><button type="reset">Defaults</button></form>`;
    const { root, $ } = await mount(
      stage('a', `<flow-settings>${form('sound')}${form('who')}</flow-settings>`),
    );
    for (const name of ['sound', 'who', 'unseen']) root.settings.set(name, 'mine');
    await root.saves.set('sound', 'mine');
    await click($('button'));
    expect([stored().values, $('input').value, root.saves.get('sound')]).to.eql([
      { who: 'mine', unseen: 'mine' },
      'default',
      'mine',
    ]);
  });

  it('never stores or wipes a password that is being shown', async () => {
    const { $ } = await mount(
      stage('a', '<flow-settings><input type="password" name="pin"></flow-settings>'),
    );
    await press('a');
    $('input').type = 'text';
    await nextTask();
    $('input').setSelectionRange(1, 1);
    await press('b');
    expect([$('input').value, stored()]).to.eql(['ab', null]);
  });

  it('keeps a value that one of its screens allows, and shows no other in its place', async () => {
    const quality = (name, ...levels) =>
      substage(
        name,
        `<flow-settings><select name="q">${levels.map((level) => `<option>${level}`).join('')}</select></flow-settings>`,
      );
    const { root, flow, $ } = await mount(
      stage('a') + quality('full', 'low', 'mid', 'high') + quality('quick', 'low', 'high'),
    );
    root.settings.set('q', 'mid');
    flow.pushSubstage('quick');
    expect([root.settings.get('q'), $('select').value]).to.eql(['mid', '']);
  });

  it('is reset by the button of a form around it', async () => {
    const { root, $ } = await mount(
      stage(
        'a',
        '<form><flow-settings><input name="who" value="Ace"></flow-settings><button type="reset">Reset</button></form>',
      ),
    );
    root.settings.set('who', 'Bo');
    await click($('button'));
    expect([root.settings.get('who'), $('input').value]).to.eql(['Ace', 'Ace']);
  });

  it('does not keep the start of a number that turns out too big', async () => {
    const { root, $ } = await mount(
      stage(
        'a',
        '<flow-settings><input type="number" name="fov" max="120" value="90"><button>Done</button></flow-settings>',
      ),
    );
    $('input').select();
    await press('1', '3', '0');
    await click($('button'));
    expect([root.settings.get('fov'), $('input').value, root.settings.names]).to.eql([90, '90', []]);
  });

  it('in a root with no name is a mistake', async () => {
    const { flow } = await mount(`<flow-root>${stage('a')}${OPTIONS}</flow-root>`);
    flow.pushSubstage('options');
    expectError('<flow-settings>', 'name="my-game"');
  });
});
