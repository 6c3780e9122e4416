import { expect } from 'chai';
import '../../components/index.js';
import { plugPad } from '../support/pad.js';
import { expectError, mount, nextFrame, nextTask, stage, substage, until } from '../support/page.js';
import { click, finger, itWith, press, tap } from '../support/player.js';

const CHOICES = ['ant', 'bee', 'cat']
  .map((name) => `<button value="${name}">${name.toUpperCase()}</button>`)
  .join('');

async function seats(attributes = 'min="2"', actions = '') {
  const page = await mount(
    actions +
      stage('title') +
      stage(
        'select',
        `<flow-seats next="fight" ${attributes}>${CHOICES}</flow-seats><flow-menu><button data-flow-backtrack>Back</button></flow-menu>`,
        'backtracks',
      ) +
      stage('fight', '', 'pause-menu="pause"') +
      substage('pause'),
  );
  await page.flow.transition('select', { mode: 'versus' });
  const { shadowRoot } = page.$('flow-seats');
  return {
    ...page,
    data: () => page.flow.snapshot.data,
    status: () => nextTask().then(() => shadowRoot.querySelector('[role=status]').textContent),
    cursors: () => nextTask().then(() => [...shadowRoot.querySelectorAll('[part~=cursor]')]),
    plug: (options) => plugPad(page.clock, options),
  };
}

describe('flow-seats', () => {
  it('gives each device a cursor, says who picked what, and goes on when all are ready', async () => {
    const { plug, status, cursors, at, data, $ } = await seats();
    const pad = plug();
    await press('Enter', 'Enter');
    expect([at(), await status()]).to.eql(['select', 'Player 1 picked ANT']);
    pad.press('north', 'dpad-right');
    const [first, second] = await cursors();
    const middle = (element) =>
      Math.round(element.getBoundingClientRect().x + element.getBoundingClientRect().width / 2);
    expect([first.part.value, second.part.value]).to.eql(['cursor player-1 picked', 'cursor player-2']);
    expect(middle(second)).to.be.closeTo(middle($('[value=cat]')), 1);
    pad.press('south');
    expect([at(), data()]).to.eql([
      'fight',
      {
        mode: 'versus',
        seats: [
          { device: 'keyboard', pick: 'ant' },
          { device: 'pad0', pick: 'cat' },
        ],
      },
    ]);
  });

  it('undoes a pick, then gives up the seat, and then leaves', async () => {
    const { status, at } = await seats();
    await press('Enter', 'Enter');
    const seen = [];
    for (let i = 0; i < 2; i++) seen.push(await press('Escape').then(status));
    await press('Escape');
    expect([...seen, at()]).to.eql(['Player 1 is picking again', 'Player 1 left', 'title']);
  });

  it("seats no more than max, frees an unplugged pad's seat, and lets a cursor reach the screen's other buttons", async () => {
    const { plug, cursors, at } = await seats('max="2"');
    const [first, second] = [plug(), plug({ slot: 1 })];
    await press('Enter');
    first.press('south');
    second.press('south', 'south');
    expect([at(), (await cursors()).length]).to.eql(['select', 2]);
    first.unplug();
    second.press('south', 'dpad-down', 'south');
    expect(at()).to.equal('title');
  });

  it('with one seat acts on the first press, as a menu does, whichever device it is from', async () => {
    const { plug, at, data, flow } = await seats('max="1"');
    const pad = plug();
    await press('ArrowRight');
    pad.press('south');
    expect(data().seats).to.eql([{ device: 'pad0', pick: 'bee' }]);
    await flow.transition('title');
    await flow.transition('select');
    await press('ArrowRight', 'Escape');
    expect(at()).to.equal('title');
  });

  it('takes a second keyboard that has no confirm', async () => {
    const { data } = await seats(
      'min="2"',
      '<flow-action name="right" keys2="KeyL"></flow-action><flow-action name="hit" keys="KeyF" keys2="KeyO"></flow-action>',
    );
    await press('o', 'l', 'o', 'Enter', 'ArrowLeft', 'Enter');
    expect(data().seats).to.eql([
      { device: 'keyboard2', pick: 'bee' },
      { device: 'keyboard', pick: 'ant' },
    ]);
  });

  const ARROWS =
    '<flow-action name="left" keys2="ArrowLeft"></flow-action><flow-action name="right" keys2="ArrowRight"></flow-action>';

  it("lets Escape clear a second keyboard's stray seat, and one player alone use the arrows and Enter", async () => {
    const { data, status } = await seats('', ARROWS);
    await press('ArrowRight', 'Escape');
    expect(await status()).to.equal('Player 1 left');
    await press('ArrowRight', 'ArrowRight', 'Enter');
    expect(data().seats).to.eql([{ device: 'keyboard2', pick: 'bee' }]);
  });

  it('picks what Tab has gone to, and goes on when the last undecided pad is unplugged', async () => {
    const { data, plug } = await seats('');
    const pad = plug();
    await press('Enter', 'Tab', 'Tab');
    pad.press('south');
    await press('Enter');
    pad.unplug();
    expect(data().seats).to.eql([{ device: 'keyboard', pick: 'cat' }]);
  });

  it("gives a missing pad's seat to a spare that was there all along, and until then starts a rematch paused", async () => {
    const { plug, flow, at, root, layer } = await seats('');
    const [spare, seated] = [plug(), plug({ slot: 1 })];
    seated.press('south', 'south');
    seated.unplug();
    await press('x');
    await flow.restart();
    expect([at(), root.matches(':state(pad-missing)')]).to.eql(['fight/pause', true]);
    await nextTask();
    spare.press('start');
    spare.hold('dpad-left');
    expect([layer('fight').visit.input.for('pad1').held('left'), root.matches(':state(pad-missing)')]).to.eql(
      [true, false],
    );
  });

  it('misses a pad no more once a spare has its seat, though the menu stays open', async () => {
    const { plug, root } = await seats('');
    const [spare, seated] = [plug(), plug({ slot: 1 })];
    seated.press('south', 'south');
    seated.unplug();
    await nextTask();
    expect(root.matches(':state(pad-missing)')).to.equal(true);
    spare.press('north');
    expect(root.matches(':state(pad-missing)')).to.equal(false);
  });

  itWith('touch input', 'leaves a touch player the controls while a pad plays beside them', async () => {
    const { plug, $, layer } = await seats('min="2"', '<flow-touch></flow-touch>');
    const pad = plug();
    await tap($('[value=cat]'));
    await until(() => $('flow-seats').shadowRoot.querySelector('[part~=picked]'));
    pad.press('south', 'south');
    await until(() => $('flow-touch').shadowRoot.querySelector('[part=zone]'));
    await nextFrame().then(nextFrame);
    const thumb = await finger([200, 200]);
    await thumb.moveTo([300, 200]);
    await until(() => layer('fight').visit.input.for('touch').held('right'));
    pad.press('dpad-left');
    expect(layer('fight').visit.input.for('touch').held('right')).to.equal(true);
  });

  for (const [device, choose, feature] of [
    ['keyboard', click, 'a mouse'],
    ['touch', tap, 'touch input'],
  ])
    itWith(feature, `works for one player by ${feature}`, async () => {
      const { $, data } = await seats('');
      await choose($('[value=bee]'));
      await until(() => data().seats);
      expect(data().seats).to.eql([{ device, pick: 'bee' }]);
    });

  it('pauses for a seated pad that goes before its first press, which has its seat again in another slot', async () => {
    const { plug, at, layer } = await seats();
    const pad = plug({ slot: 1 });
    pad.press('south', 'south');
    await press('Enter', 'Enter');
    pad.unplug();
    expect(at()).to.equal('fight/pause');
    const back = plug({ slot: 2, id: 'The same, by cable' });
    back.press('start');
    back.hold('dpad-left');
    expect(layer('fight').visit.input.for('pad1').held('left')).to.equal(true);
  });

  it('has the players pick again if the next stage does not load', async () => {
    const { layer, cursors } = await seats('');
    layer('fight').hooks = { load: () => Promise.reject(new Error('offline')) };
    await press('Enter', 'Enter');
    expectError('offline');
    expect((await cursors())[0].part.contains('picked')).to.equal(false);
  });

  it('names a mistake in its attributes', async () => {
    await seats('min="3" max="2"');
    expectError('<flow-seats', 'above its max');
    await mount(stage('a', '<flow-seats></flow-seats>'));
    expectError('<flow-seats', 'next=');
  });
});
