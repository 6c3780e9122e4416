import { expect } from 'chai';
import { mountGame } from '../support/game.js';
import { expectError, nextTask, stage, substage, until } from '../support/page.js';
import { finger, itWith, press, tap } from '../support/player.js';

async function touchGame(attributes = '', extra = '') {
  const page = await mountGame(`${extra}<flow-touch ${attributes}></flow-touch>`);
  const { shadowRoot } = page.$('flow-touch');
  const shown = async () => {
    await nextTask();
    return [...shadowRoot.querySelectorAll('[part~=control]')].map(
      (button) => button.ariaLabel ?? button.textContent.trim(),
    );
  };
  expect(await shown()).to.eql([]);
  await tap([400, 100]);
  await shown();
  return { ...page, shown, part: (name) => shadowRoot.querySelector(`[part~=${name}]`) };
}

describe('flow-touch', () => {
  itWith('touch input', 'shows only to a touch player, who can always pause and go back', async () => {
    const { shown, part, at } = await touchGame();
    expect(await shown()).to.eql(['Move', 'Jump', 'Pause']);
    await tap(part('pause'));
    expect([at(), await shown()]).to.eql(['game/pause', ['Back']]);
    await tap(part('back'));
    expect(at()).to.equal('game');
    await press('d');
    expect(await shown()).to.eql([]);
  });

  itWith('touch input', 'has room for a long label', async () => {
    const { part } = await touchGame(
      'buttons="dash"',
      '<flow-action name="dash" keys="KeyX" label="Wegspringen"></flow-action>',
    );
    expect(part('action').scrollWidth).to.equal(part('action').clientWidth);
  });

  itWith('touch input', 'stays while an added device, such as tilt, is used beside it', async () => {
    const { shown, root } = await touchGame();
    root.input.addDevice('tilt').press('left');
    expect([await shown(), root.matches(':state(touch)')]).to.eql([['Move', 'Jump', 'Pause'], true]);
  });

  itWith('touch input', 'takes the stick and a button at once', async () => {
    const { part, input, clock, seen } = await touchGame();
    const thumb = await finger(part('stick'));
    await thumb.moveTo([400, part('stick').getBoundingClientRect().top + 70]);
    await until(() => input().held('right'));
    const other = await finger(part('action'));
    clock.frames(2);
    expect(input().for('touch').axis('left', 'right')).to.be.above(0.9);
    expect([input().held('jump'), input().held('up'), input().pointer.held, seen.steps]).to.eql([
      true,
      false,
      false,
      1,
    ]);
    await other.lift();
    expect([input().held('jump'), input().held('right')]).to.eql([false, true]);
    await thumb.lift();
    expect(input().held('right')).to.equal(false);
  });

  itWith('touch input', 'leaves nothing held when a control goes from under the finger', async () => {
    const { part, input, flow, shown } = await touchGame();
    const held = await finger(part('action'));
    flow.pushSubstage('pause');
    await shown();
    await held.lift();
    flow.popSubstage();
    expect(input().held('jump')).to.equal(false);
  });

  itWith('touch input', 'takes its controls from its attributes, and names an unknown action', async () => {
    const { shown } = await touchGame('stick="none" buttons="left, right jumb"');
    expect(await shown()).to.eql(['Left', 'Right', 'Pause']);
    expectError('<flow-touch', 'mean "jump"');
  });
});

describe('a finger', () => {
  itWith(
    'touch input',
    'that calls up the controls, and is lifted over one, leaves focus in the game',
    async () => {
      const { $ } = await mountGame('<flow-touch></flow-touch>');
      const held = await finger([90, 360]);
      await until(() => $('flow-touch').shadowRoot.querySelector('button'));
      await held.lift();
      expect(document.activeElement.name).to.equal('game');
    },
  );

  itWith('touch input', 'lifted over a button that appeared beneath it activates nothing', async () => {
    const { flow, at } = await mountGame(
      substage('offer', '<button data-flow-pop style="width: 100%; height: 100%">OK</button>'),
    );
    const held = await finger([200, 200]);
    flow.pushSubstage('offer');
    await held.lift();
    await nextTask();
    expect(at()).to.equal('game/offer');
  });

  itWith('touch input', 'skips a cutscene, whose hint says so', async () => {
    const { flow, at, $ } = await mountGame(stage('splash', '<flow-splash next="title"></flow-splash>'));
    await tap([400, 300]);
    await flow.transition('splash');
    await nextTask();
    expect($('flow-splash').shadowRoot.textContent).to.contain('Tap to skip');
    await tap([200, 200]);
    await until(() => at() === 'title');
  });
});
