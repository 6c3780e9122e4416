import { expect } from 'chai';
import { Match } from '../../src/match/index.js';
import { mountGame } from '../support/game.js';
import { focusedText, hasState, nextTask } from '../support/page.js';

describe('a device that is added', () => {
  it('holds actions by degrees, under its own name', async () => {
    const { root, input, heard } = await mountGame();
    const paddle = root.input.addDevice('paddle');
    const axis = () => input().for('paddle').axis('left', 'right');
    const values = [0.25, 7, 0].map((value) => (paddle.press('right', value), axis()));
    expect([values, heard]).to.eql([
      [0.25, 1, 0],
      ['+right paddle', '-right paddle'],
    ]);
    expect([root.input.device, hasState(root, 'pad'), input().for('keyboard').held('right')]).to.eql([
      'paddle',
      false,
      false,
    ]);
  });

  it('works the menus, and its press belongs to the screen on which it began', async () => {
    const { root, at, input } = await mountGame();
    const wheel = root.input.addDevice('wheel');
    for (const action of ['pause', 'down', 'up']) {
      wheel.press(action);
      wheel.release(action);
    }
    expect([at(), focusedText()]).to.eql(['game/pause', 'Resume']);
    wheel.press('confirm');
    wheel.press('confirm');
    expect([at(), input().held('confirm')]).to.eql(['game', false]);
  });

  it("is a match's player, and is shown in prompts", async () => {
    const { root, layer, clock, $ } = await mountGame('<flow-prompt action="jump"></flow-prompt>');
    const jumper = { step: (self, _, input) => (self.up = input.held('jump')) };
    const match = new Match(
      { players: [{ input: 'mat', entities: [{ script: 'jumper' }] }] },
      { scripts: { jumper } },
    );
    layer('game').visit.add(match);
    root.input.addDevice('mat').press('jump');
    clock.frames(1);
    await nextTask();
    expect([match.state.entities[0].up, $('flow-prompt').shadowRoot.textContent]).to.eql([true, 'Jump']);
  });

  it('holds nothing once removed, and its name can be added again', async () => {
    const { root, input } = await mountGame();
    const wheel = root.input.addDevice('wheel');
    wheel.press('left');
    expect(() => root.input.addDevice('wheel')).to.throw('already a device "wheel"');
    wheel.remove();
    wheel.press('right');
    expect([input().for('wheel').axis('left', 'right'), root.input.device]).to.eql([0, 'keyboard']);
    root.input.addDevice('wheel').press('right');
    wheel.release('right');
    expect(input().held('right')).to.equal(true);
  });

  it('is refused a name that is, or looks, built in, and an action that is not declared', async () => {
    const { root } = await mountGame();
    for (const name of ['keyboard', 'pad0', 'gamepad', 'Touch', 'any', '', undefined])
      expect(() => root.input.addDevice(name)).to.throw(`cannot be added as "${name}"`);
    expect(() => root.input.addDevice('wheel').press('jmup')).to.throw('mean "jump"');
  });
});
