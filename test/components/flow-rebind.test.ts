import { expect } from 'chai';
import fc from 'fast-check';
import { Bindings } from '../../src/input/bindings.js';
import { planRebinding } from '../../components/rebind/plan.js';
import { Settings } from '../../src/storage/settings.js';
import { mountGame } from '../support/game.js';
import { plugPad } from '../support/pad.js';
import { expectError, focused, nextTask, stage, substage } from '../support/page.js';
import { click, press } from '../support/player.js';

async function rebinder(actions = 'jump fire left') {
  const page = await mountGame(
    `<flow-action name="fire" keys="KeyF" pad="west" label="Fire"></flow-action>${substage('keys', `<flow-rebind actions="${actions}"></flow-rebind>`)}`,
  );
  page.flow.pushSubstage('keys');
  await nextTask();
  const { shadowRoot } = page.$('flow-rebind');
  return {
    ...page,
    keys: (action, kind = 'keys') => page.root.input.bindings.controls(action, kind),
    status: () => shadowRoot.querySelector('[role=status]').textContent,
    reset: () => click(shadowRoot.querySelector('[part~=reset]')),
  };
}

describe('flow-rebind', () => {
  it('rebinds a key, which the game then hears', async () => {
    const { status, heard } = await rebinder();
    expect(focused().ariaLabel).to.equal('Jump: Space');
    await press('Enter');
    expect(status()).to.equal('Press a key for Jump');
    await press('j');
    expect([focused().ariaLabel, localStorage.getItem('stageflow:test')]).to.eql([
      'Jump: J',
      '{"version":1,"values":{"flow.keys.jump":["KeyJ"]}}',
    ]);
    await press('Escape', 'j');
    expect(heard).to.eql(['+jump', '-jump']);
  });

  it('swaps a control that is taken, and restores the defaults', async () => {
    const { keys, status, reset } = await rebinder();
    await press('Enter', 'f');
    expect([keys('jump'), keys('fire'), status()]).to.eql([['KeyF'], ['Space'], 'F was taken from Fire']);
    await reset();
    expect([keys('jump'), keys('fire')]).to.eql([['Space'], ['KeyF']]);
  });

  it('rebinds a pad button by pad alone, and refuses the last control of an action that it does not list', async () => {
    const { keys, clock, status, at } = await rebinder();
    const pad = plugPad(clock);
    await nextTask();
    pad.press('dpad-right', 'dpad-right', 'south', 'start');
    await nextTask();
    expect([status(), keys('jump', 'pad')]).to.eql(['Pause needs Menu', ['south']]);
    pad.press('south', 'east');
    expect([keys('jump', 'pad'), at()]).to.eql([['east'], 'game/keys']);
  });

  for (const [way, cancel] of Object.entries({
    Escape: () => press('Escape'),
    'a click': () => click([700, 400]),
    'another device': ({ clock }) => plugPad(clock).press('east'),
    waiting: ({ clock }) => clock.advance(5000),
  })) {
    it(`is cancelled by ${way}`, async () => {
      const page = await rebinder();
      await press('Enter');
      await cancel(page);
      await press('x');
      expect([page.keys('jump'), page.status(), page.at()]).to.eql([['Space'], '', 'game/keys']);
    });
  }

  it('leaves confirm more than the number pad, restores what it took from that, and leaves actions that it does not show', async () => {
    const { keys, status, reset, root } = await rebinder('left right');
    await press('Enter', 'Enter', 'ArrowDown', ' ', ' ');
    expect([keys('confirm'), status()]).to.eql([['Space', 'NumpadEnter'], 'Confirm needs Space']);
    root.settings.set('flow.keys.horn', ['KeyH']);
    await reset();
    expect(JSON.parse(localStorage.getItem('stageflow:test')).values).to.eql({ 'flow.keys.horn': ['KeyH'] });
  });

  it("restores one player's keys and not another's, unless that would give a key two actions", async () => {
    const { keys, reset, root } = await rebinder('jump');
    const { bindings } = root.input;
    bindings.rebind('jump', 'keys', ['KeyJ']);
    bindings.rebind('left', 'keys', ['KeyZ']);
    bindings.rebind('fire', 'keys', ['Space']);
    await reset();
    expect(['jump', 'left', 'fire'].map((action) => keys(action))).to.eql([['Space'], ['KeyZ'], ['KeyF']]);
  });

  it('gives a key back that it took from an action that it does not list, and has since let go of', async () => {
    const { keys, reset } = await rebinder('jump');
    await press('Enter', 'w', 'Enter', 'j');
    expect(keys('up')).to.eql(['ArrowUp']);
    await reset();
    expect(keys('up')).to.eql(['ArrowUp', 'KeyW']);
  });

  it('names an action that it does not know', async () => {
    await rebinder('jump fier');
    expectError('<flow-rebind', 'mean "fire"');
  });

  it('never leaves a menu action without a control of its own', () => {
    const MENUS = ['up', 'down', 'left', 'right', 'confirm', 'back'];
    const all = [...MENUS, 'pause', 'jump'];
    const controls = 'south east west start dpad-up dpad-down dpad-left stick-up stick-left'.split(' ');
    const wish = fc.record({
      action: fc.constantFrom(...all),
      slot: fc.nat(1),
      control: fc.constantFrom(...controls),
    });
    const property = fc.property(
      fc.array(wish, { maxLength: 40, size: 'max' }),
      fc.subarray(all),
      (wishes, shown) => {
        const settings = new Settings({ statusChanged() {} });
        const bindings = new Bindings(settings);
        bindings.declare('jump', { pad: ['south'] });
        for (const one of wishes) {
          const { changes = [] } = planRebinding(bindings, { ...one, kind: 'pad' }, shown);
          for (const [action, list] of changes) bindings.rebind(action, 'pad', list);
          const used = MENUS.flatMap((action) => bindings.controls(action, 'pad'));
          expect(new Set(used).size).to.equal(used.length);
          expect([...changes].every(([, list]) => list.length)).to.equal(true);
        }
      },
    );
    fc.assert(property, { seed: 4 });
  });
});

describe('flow-prompt', () => {
  async function prompt(action = 'jump') {
    const page = await mountGame(stage('help', `<flow-prompt action="${action}"></flow-prompt>`));
    page.flow.transition('help');
    return { ...page, shown: () => nextTask().then(() => page.$('flow-prompt').shadowRoot.textContent) };
  }

  it('follows the device last used, its maker and the binding', async () => {
    const { shown, clock, root } = await prompt();
    expect(await shown()).to.equal('Space');
    for (const [slot, id, label] of [
      [0, 'Xbox Wireless Controller (STANDARD GAMEPAD Vendor: 045e Product: 0b13)', 'A'],
      [1, 'Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)', '✕'],
      [2, '057e-2009-Pro Controller', 'B'],
    ]) {
      plugPad(clock, { slot, id }).press('north');
      expect(await shown()).to.equal(label);
    }
    root.settings.set('flow.keys.jump', ['ShiftLeft']);
    await press('x');
    expect(await shown()).to.equal('Left Shift');
  });

  it("shows the key's label in the player's layout, where the browser tells it", async () => {
    const azerty = { getLayoutMap: async () => new Map([['KeyW', 'z']]) };
    Object.defineProperty(navigator, 'keyboard', { value: azerty, configurable: true });
    const { shown, root } = await prompt();
    root.settings.set('flow.keys.jump', ['KeyW']);
    expect(await shown().finally(() => delete navigator.keyboard)).to.equal('Z');
  });

  it('names an action that it does not know', async () => {
    await (await prompt('jumb')).shown();
    expectError('<flow-prompt', 'mean "jump"');
  });
});
