import { expect } from 'chai';
import { mountGame } from '../support/game.js';
import { plugPad } from '../support/pad.js';
import { focusedText, hasState, mount, nextTask, stage, substage } from '../support/page.js';
import { click, press } from '../support/player.js';

const LIST = stage(
  'list',
  `<flow-menu>${[...'abcdefgh'].map((name) => `<button>${name}</button>`).join('')}</flow-menu>`,
);

describe('pads', () => {
  it('are each their own device, with analogue sticks', async () => {
    const { clock, input, heard, root } = await mountGame();
    const [first, second] = [plugPad(clock), plugPad(clock, { slot: 2 })];
    first.tilt(-1, 0);
    second.tilt(0.65, 0);
    expect(input().for('pad0').axis('left', 'right')).to.equal(-1);
    expect(input().for('pad2').axis('left', 'right')).to.be.closeTo(0.5, 0.01);
    expect([heard, root.input.device, hasState(root, 'pad')]).to.eql([
      ['+left pad0', '+right pad2'],
      'pad2',
      true,
    ]);
  });

  it('are polled only while one is connected: an idle menu has no frames and no timers', async () => {
    const { clock } = await mount(LIST);
    await press('ArrowDown');
    expect(clock.pending).to.eql({ timers: 0, frames: 0 });
    const pad = plugPad(clock);
    expect(clock.pending.frames).to.equal(1);
    pad.unplug();
    expect(clock.pending).to.eql({ timers: 0, frames: 0 });
  });

  it('resume without a jump, and a button held across a change activates nothing', async () => {
    const { clock, at, seen, flow, input } = await mountGame();
    const pad = plugPad(clock);
    pad.press('start');
    expect(at()).to.equal('game/pause');
    pad.hold('south');
    clock.frames(60);
    expect([at(), seen.steps, input().held('jump')]).to.eql(['game', 0, false]);
    flow.transition('title');
    clock.frames(60);
    pad.release('south');
    expect(at()).to.equal('title');
  });

  it('unplugged in mid-hold release, pause, and come back in another slot', async () => {
    const { clock, at, input } = await mountGame();
    const pad = plugPad(clock);
    pad.hold('dpad-right');
    pad.unplug();
    expect(at()).to.equal('game/pause');
    plugPad(clock, { slot: 3 }).press('start');
    expect([at(), input().held('right')]).to.eql(['game', false]);
  });

  it('lost under a countdown or during a load pause the game when it would start', async () => {
    const { clock, at, flow, layer } = await mountGame(substage('countdown'));
    const lose = () => {
      const pad = plugPad(clock);
      pad.press('north');
      pad.unplug();
    };
    flow.pushSubstage('countdown');
    lose();
    flow.popSubstage();
    expect(at()).to.equal('game/pause');
    await nextTask();
    flow.restart('title');
    layer('game').hooks = { load: async () => {} };
    const loading = flow.transition('game');
    lose();
    await loading;
    expect(at()).to.equal('game/pause');
  });

  it('that nobody used do not pause the game when they go', async () => {
    const { clock, at } = await mountGame();
    plugPad(clock).unplug();
    expect(at()).to.equal('game');
  });

  for (const [fault, getGamepads] of Object.entries({
    throws: () => expect.fail('forbidden'),
    'is missing': undefined,
  })) {
    it(`break nothing when getGamepads ${fault}`, async () => {
      navigator.getGamepads = getGamepads;
      const { at } = await mountGame();
      window.dispatchEvent(new Event('gamepadconnected'));
      await press('Escape');
      expect(at()).to.equal('game/pause');
    });
  }

  for (const [fault, pad] of Object.entries({
    worn: { axes: [0.25, -0.25, 0, 0] },
    'non-standard': { mapping: '', axes: [-1, 3.29, -1, -1] },
  })) {
    it(`that are ${fault} move nothing and skip nothing at rest`, async () => {
      const { clock, at, flow } = await mount(
        stage('splash', '<flow-splash next="list"></flow-splash>') + LIST,
      );
      plugPad(clock, pad);
      clock.frames(30);
      expect(at()).to.equal('splash');
      flow.transition('list');
      clock.frames(60);
      expect(focusedText()).to.equal('a');
    });
  }

  it('step once when a stick is held, wait, and then repeat up to the end', async () => {
    const { clock } = await mount(LIST);
    plugPad(clock).tilt(0.5, 0.9);
    clock.frames(22);
    expect(focusedText()).to.equal('b');
    clock.frames(10);
    expect(focusedText()).to.equal('d');
    clock.frames(120);
    expect(focusedText()).to.equal('h');
  });

  it('skip a cutscene with any button', async () => {
    const { clock, at } = await mount(stage('splash', '<flow-splash next="list"></flow-splash>') + LIST);
    plugPad(clock).press('north');
    expect(at()).to.equal('list');
  });

  it('drive the root that was focused last', async () => {
    const small = (name) =>
      `<flow-root style="height: 250px">${stage('a', `<button data-flow-to="b">${name}</button><p>Text</p>`)}${stage('b')}</flow-root>`;
    const first = await mount(small('first'));
    const second = await mount(small('second'), { clock: first.clock });
    const pad = plugPad(first.clock);
    await click(second.$('p'));
    pad.press('south');
    expect([first.at(), second.at()]).to.eql(['a', 'b']);
  });
});
