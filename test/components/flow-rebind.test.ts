import { expect } from 'chai';
import * as fc from 'fast-check';
import { kindsBeside } from '../../src/input/binding.js';
import { Bindings } from '../../src/input/bindings.js';
import { planRebinding, planRestore } from '../../components/rebind/plan.js';
import { Settings } from '../../src/storage/settings.js';
import { mountGame } from '../support/game.js';
import { plugPad } from '../support/pad.js';
import { expectError, focused, nextTask, stage, substage } from '../support/page.js';
import { click, doubleClick, press } from '../support/player.js';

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
    expect([keys('jump'), keys('fire'), status()]).to.eql([
      ['KeyF'],
      ['Space'],
      'F was taken from Fire. Fire now has Space',
    ]);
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

  it('leaves the menus their default keys, which then do nothing else there', async () => {
    const { root, flow, keys } = await rebinder('down left');
    await press('Enter', 'e', 'ArrowDown', 'Enter', 'ArrowDown');
    expect([keys('down')[0], keys('left')[0]]).to.eql(['KeyE', 'ArrowDown']);
    flow.restart('title');
    for (const [key, reached] of [
      ['ArrowDown', 'Other'],
      ['e', 'Play'],
    ]) {
      await press(key);
      expect(focused().textContent).to.equal(reached);
    }
    expect(root.input.bindings.actionsOn(false, 'keys', 'ArrowDown')).to.eql(['down']);
  });

  it("gives a stage's own action, or a later release's, what the player's choice has freed", async () => {
    const { root, flow, heard } = await mountGame();
    root.settings.set('flow.keys.jump', ['KeyE']);
    root.input.bindings.declare('open', { keys: ['KeyE'] });
    flow.restart();
    await press('e', ' ');
    expect(heard.filter((each) => /^\+(jump|open)/.test(each))).to.eql(['+jump', '+open']);
  });

  it('gives Escape to no other action, and lets Pause choose it again', async () => {
    const { keys, status } = await rebinder('pause left fire');
    await press('Enter', 'f');
    expect([keys('pause'), status()]).to.eql([['Escape'], 'Fire needs F']);
    await press('Enter', 'a');
    expect([keys('pause'), keys('left'), status()]).to.eql([
      ['KeyA'],
      ['ArrowLeft'],
      'A was taken from Left',
    ]);
    await press('Enter', 'Escape');
    expect(keys('pause')).to.eql(['Escape']);
  });

  it('opens on its first row beside a Done, waits through a double click, and binds a modifier as itself', async () => {
    const { flow, root, clock } = await mountGame(
      substage(
        'keys',
        '<flow-rebind actions="jump"></flow-rebind><flow-menu><button>Done</button></flow-menu>',
      ),
    );
    const jump = () => root.input.bindings.controls('jump', 'keys')[0];
    flow.pushSubstage('keys');
    expect(focused().ariaLabel).to.equal('Jump: Space');
    await doubleClick(focused());
    await press('Control');
    expect(jump()).to.equal('ControlLeft');
    await press('Enter');
    // AltGr, as Windows sends it.
    for (const code of ['ControlLeft', 'AltRight'])
      focused().dispatchEvent(new KeyboardEvent('keydown', { code, bubbles: true, composed: true }));
    clock.advance(100);
    expect(jump()).to.equal('AltRight');
  });

  it('has a column for the second player, and swaps between the two', async () => {
    const { flow, root, $ } = await mountGame(
      `<flow-action name="jump" keys2="KeyL"></flow-action>${substage('keys', '<flow-rebind actions="jump"></flow-rebind>')}`,
    );
    flow.pushSubstage('keys');
    await press('ArrowRight', 'ArrowRight');
    expect(focused().ariaLabel).to.equal('Jump, Keyboard 2: L');
    await press('Enter', 'ArrowLeft');
    expect(root.settings.get('flow.keys2.jump')).to.eql(['ArrowLeft']);
    expect($('flow-rebind').shadowRoot.querySelector('[role=status]').textContent).to.equal(
      '← was taken from Left',
    );
  });

  it('never breaks a menu, gives a press two actions, or leaves an action with nothing', async () => {
    const MENUS = {
      up: 'ArrowUp',
      down: 'ArrowDown',
      left: 'ArrowLeft',
      right: 'ArrowRight',
      confirm: 'Enter',
      back: 'Escape',
    };
    const PAD_MENUS = {
      up: 'dpad-up',
      down: 'stick-down',
      left: 'dpad-left',
      right: 'dpad-right',
      confirm: 'south',
      back: 'east',
    };
    const PLAY = ['up', 'down', 'left', 'right', 'pause', 'jump', 'fire', 'open'];
    const CONTROLS = {
      keys: [...Object.values(MENUS), 'Space', 'KeyW', 'KeyE', 'KeyF', 'KeyL', 'KeyP'],
      pad: [...Object.values(PAD_MENUS), 'west', 'north', 'start'],
    };
    const all = [...Object.keys(MENUS), 'pause', 'jump', 'fire'];
    const wish = fc.constantFrom('keys', 'keys2', 'pad').chain((kind) =>
      fc.record({
        kind: fc.constant(kind),
        action: fc.constantFrom(...all),
        slot: fc.nat(1),
        control: fc.constantFrom(...CONTROLS[kind.replace('2', '')]),
      }),
    );
    // A stage's own action comes and goes between the rebindings.
    const step = fc.oneof({ weight: 6, arbitrary: wish }, fc.constantFrom('stage', 'restore'));
    const property = fc.property(
      fc.array(step, { maxLength: 30, size: 'max' }),
      fc.subarray(all),
      (steps, shown) => {
        const bindings = new Bindings(new Settings({ statusChanged() {} }));
        bindings.declare('jump', { keys: ['Space'], keys2: ['KeyL'], pad: ['south'] });
        bindings.declare('fire', { keys: ['KeyF'], pad: ['west'] });
        let leave;
        for (const one of steps) {
          if (one === 'stage')
            leave = leave ? void leave() : bindings.declare('open', { keys: ['KeyE'], pad: ['north'] });
          else if (one === 'restore')
            for (const { action, kind } of planRestore(bindings, 'keys', shown))
              bindings.rebind(action, kind, undefined);
          else
            for (const { action, kind, controls } of planRebinding(bindings, one, shown).changes ?? [])
              bindings.rebind(action, kind, controls);

          for (const [device, defaults] of [
            ['keys', MENUS],
            ['pad', PAD_MENUS],
          ]) {
            const on = (playing, control) =>
              kindsBeside(device).flatMap((kind) =>
                playing || bindings.actionsOf(kind, control).length
                  ? bindings.actionsOn(playing, kind, control)
                  : [],
              );
            for (const control of CONTROLS[device]) {
              expect(
                on(true, control).filter((action) => PLAY.includes(action)).length,
                `${control} in play`,
              ).to.be.below(2);
              expect(
                on(false, control).filter((action) => action in MENUS).length,
                `${control} in menus`,
              ).to.be.below(2);
            }
            for (const [action, control] of Object.entries(defaults))
              for (const kind of kindsBeside(device))
                expect(bindings.actionsOn(false, kind, control)[0]).to.equal(action);
            for (const action of bindings.actions)
              expect(bindings.controls(action, device), action).not.to.eql([]);
          }
        }
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 300 });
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
    await press('d');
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
