import { expect } from 'chai';
import { mountGame } from '../support/game.js';
import {
  expectError,
  focusedText,
  mount,
  nextEvent,
  nextTask,
  place,
  stage,
  substage,
} from '../support/page.js';
import {
  click,
  hideTab,
  hold,
  itWith,
  mouseDown,
  mouseUp,
  moveTo,
  press,
  release,
  repeat,
  showTab,
} from '../support/player.js';

describe('actions', () => {
  it('are held, pressed and released, and make an axis', async () => {
    const { input, clock, heard } = await mountGame();
    await hold('d');
    await hold('ArrowRight');
    clock.frames(1);
    expect([input().held('right'), input().pressed('right'), input().axis('left', 'right')]).to.eql([
      true,
      true,
      1,
    ]);
    expect([input().for('keyboard').held('right'), input().for('pad0').held('right')]).to.eql([true, false]);
    await release('d');
    clock.frames(1);
    expect([input().held('right'), input().pressed('right'), input().released('right')]).to.eql([
      true,
      false,
      false,
    ]);
    await release('ArrowRight');
    clock.frames(1);
    expect([input().held('right'), input().released('right'), heard]).to.eql([
      false,
      true,
      ['+right', '-right'],
    ]);
  });

  for (const hz of [30, 60, 144]) {
    it(`show a tap in exactly one step and one frame at ${hz} Hz`, async () => {
      const { clock, seen } = await mountGame();
      for (let taps = 1; taps <= 3; taps++) {
        await press(' ');
        clock.frames(4, hz);
        expect(seen).to.eql({ steps: taps, frames: taps });
      }
    });
  }

  it('go by the place of a key, whatever it types', async () => {
    const { heard } = await mountGame();
    // No test driver can change the layout. This is what the W key's place sends on AZERTY, and then on Dvorak.
    for (const key of ['z', ',']) {
      for (const type of ['keydown', 'keyup'])
        document.activeElement.dispatchEvent(new KeyboardEvent(type, { key, code: 'KeyW', bubbles: true }));
    }
    expect(heard).to.eql(['+up', '-up', '+up', '-up']);
  });

  it('can be consumed by a system before pause acts', async () => {
    const { layer, at } = await mountGame();
    const remove = layer('game').visit.add({ input: ({ action }) => action === 'pause' });
    await press('Escape');
    expect(at()).to.equal('game');
    remove();
    await press('Escape');
    expect(at()).to.equal('game/pause');
  });

  it('are declared as people type them, and replace built-in bindings', async () => {
    const { root } = await mountGame(
      '<flow-action name=" pause " keys="p, esc SHIFT up 1" /><flow-action name="fire" pad="RT" />',
    );
    const { bindings } = root.input;
    expect(bindings.controls('pause', 'keys')).to.eql([
      'KeyP',
      'Escape',
      'ShiftLeft',
      'ShiftRight',
      'ArrowUp',
      'Digit1',
    ]);
    expect([bindings.controls('pause', 'pad'), bindings.controls('fire', 'pad')]).to.eql([['start'], ['rt']]);
  });

  it('declared in a stage last for its visit', async () => {
    const { root, flow } = await mountGame(
      stage('car', '<flow-action name="horn" keys="KeyH"></flow-action>'),
    );
    flow.transition('car');
    expect(root.input.bindings.actions).to.include('horn');
    flow.transition('game');
    expect(root.input.bindings.actions).not.to.include('horn');
  });

  it('that are misspelt get a clear error', async () => {
    const { input } = await mountGame('<flow-action name="fire" keys="Spcae"></flow-action>');
    expectError('<flow-action name="fire"', 'mean "Space"');
    await mountGame('<flow-action name="fire" pad="A"></flow-action>');
    expectError('by place', 'south');
    expect(() => input().held('jmup')).to.throw('mean "jump"');
    expect(() => input().for('gamepad')).to.throw('"pad0"');
  });
});

describe('one press, one screen', () => {
  it('Escape held through 30 repeats opens pause once, and each press then removes one layer', async () => {
    const { at, log } = await mountGame();
    await hold('Escape');
    await repeat('Escape', 30);
    await release('Escape');
    expect(log).to.eql(['+game', '+pause']);
    await press('ArrowDown', 'Enter', 'Enter');
    for (const layers of ['game/pause/options', 'game/pause', 'game']) {
      await hold('Escape');
      await repeat('Escape', 3);
      await release('Escape');
      expect(at()).to.equal(layers);
    }
  });

  for (const [name, key] of [
    ['Enter', 'Enter'],
    ['Space', ' '],
  ]) {
    it(`${name} held while a menu opens, or a splash is skipped, activates nothing there`, async () => {
      const { flow, at } = await mountGame(stage('splash', '<flow-splash next="title"></flow-splash>'));
      for (const [before, during, then] of [
        [() => {}, () => flow.pushSubstage('pause'), 'game/pause'],
        [() => flow.restart('splash'), () => {}, 'title'],
      ]) {
        before();
        await hold(key);
        during();
        await repeat(key, 5);
        await release(key);
        expect(at()).to.equal(then);
      }
    });

    it(`${name} clicks a button once`, async () => {
      const { $ } = await mount(stage('a', '<button>A</button>'));
      let clicks = 0;
      $('button').onclick = () => clicks++;
      await hold(key);
      await repeat(key, 3);
      await release(key);
      expect(clicks).to.equal(1);
    });
  }

  it('resuming with Space is no jump, for the kit or for an engine on the window', async () => {
    const { at, clock, seen, heard, input, layer } = await mountGame();
    await press('Escape');
    const engine = [];
    layer('game').visit.on(window, 'keydown', ({ code }) => engine.push(code));
    heard.length = 0;
    await hold(' ');
    await repeat(' ', 3);
    clock.frames(2);
    expect([at(), seen.steps, input().held('jump'), heard, engine]).to.eql(['game', 0, false, [], []]);
  });

  it('Right released during a pause is up on resume, for the kit and the engine', async () => {
    const { input, heard, layer } = await mountGame();
    const engine = [];
    for (const type of ['keydown', 'keyup']) {
      layer('game').visit.on(
        window,
        type,
        (event) => event.code === 'ArrowRight' && engine.push([type, event.defaultPrevented]),
      );
    }
    await hold('ArrowRight');
    await press('Escape');
    expect([input().held('right'), engine.length]).to.eql([false, 2]);
    await release('ArrowRight');
    await press('Escape');
    expect([input().held('right'), heard.filter((event) => event.includes('right'))]).to.eql([
      false,
      ['+right', '-right'],
    ]);
    expect(engine).to.eql([
      ['keydown', false],
      ['keyup', false],
    ]);
  });

  it('losing the window releases everything and opens pause', async () => {
    const { input, at, flow } = await mountGame();
    const frame = place('<iframe></iframe>').firstChild;
    await hold('d');
    const blurred = nextEvent(window, 'blur');
    frame.contentWindow.focus();
    await blurred;
    expect(at()).to.equal('game/pause');
    flow.popSubstage();
    expect(input().held('right')).to.equal(false);
    await click([5, 5]);
  });

  it('a mouse button that went down on one screen clicks nothing on the next', async () => {
    const { flow, at } = await mountGame(
      substage('offer', '<button data-flow-pop style="width: 100%; height: 100%">OK</button>'),
    );
    await moveTo([200, 200]);
    await mouseDown();
    flow.pushSubstage('offer');
    await mouseUp();
    expect(at()).to.equal('game/offer');
  });

  itWith('key repeat', 'Enter held from before the root started activates nothing', async () => {
    await hold('Enter');
    const { at } = await mount(stage('a', '<button data-flow-to="b">Go</button>') + stage('b'));
    await repeat('Enter', 3);
    expect(at()).to.equal('a');
  });

  it('a pause menu that has to load stops play at once', async () => {
    const code = Promise.withResolvers();
    const { layer, at, flow } = await mountGame();
    layer('pause').hooks = () => code.promise;
    await press('Escape', 'Escape');
    expect([at(), layer('game').visit.paused]).to.eql(['game', true]);
    code.resolve({});
    await nextTask();
    expect([at(), flow.pauseReasons.size]).to.eql(['game/pause', 0]);
  });

  it('a live overlay takes the input, and the game runs on', async () => {
    const { flow, heard, layer } = await mountGame(substage('map', '', 'live'));
    flow.pushSubstage('map');
    await hold('d');
    expect([heard, layer('game').visit.paused, layer('map').visit.input.held('right')]).to.eql([
      [],
      false,
      true,
    ]);
  });
});

describe('typing', () => {
  it('makes no action, and composing takes even Escape', async () => {
    const { flow, $, layer, at } = await mountGame();
    flow.pushSubstage('options');
    const heard = [];
    layer('options').visit.add({ input: (event) => void heard.push(event) });
    await press('ArrowDown');
    heard.length = 0;
    await press('w', 'a', 's', 'd', ' ', 'ArrowLeft', 'x', 'Enter');
    $('input').dispatchEvent(
      new KeyboardEvent('keydown', { code: 'Escape', isComposing: true, bubbles: true }),
    );
    expect([$('input').value, heard, at()]).to.eql(['wasdx ', [], 'game/options']);
    await press('ArrowUp');
    expect(focusedText()).to.equal('Quit');
  });

  itWith('key repeat', 'repeats, also in a field that stops its events', async () => {
    const { $ } = await mount(
      stage('a', '<input value="abcdefgh" onkeydown="event.key === \'x\' && event.stopPropagation()">'),
    );
    $('input').setSelectionRange(8, 8);
    for (const key of ['Backspace', 'x']) {
      await hold(key);
      await repeat(key, 2);
      await release(key);
    }
    expect($('input').value).to.equal('abcdexxx');
  });

  it('a clicked button on a play screen does not catch the Space that follows', async () => {
    const { layer, heard } = await mountGame();
    let clicks = 0;
    const button = Object.assign(document.createElement('button'), {
      textContent: 'Mute',
      onclick: () => clicks++,
    });
    layer('game').append(button);
    await click(button);
    await press(' ');
    expect([clicks, heard.includes('+jump')]).to.eql([1, true]);
  });
});

describe('a hidden tab', () => {
  itWith('a second tab', 'pauses, opens the pause menu once, and leaves it open on return', async () => {
    const { flow, log } = await mountGame();
    await hideTab();
    expect([...flow.pauseReasons]).to.eql(['hidden']);
    await showTab();
    expect([[...flow.pauseReasons], log]).to.eql([[], ['+game', '+pause']]);
  });

  itWith('a second tab', "never undoes the player's own pause, and nor does an ad", async () => {
    const { flow, layer } = await mountGame();
    await press('Escape');
    flow.pause('ad');
    await hideTab();
    await showTab();
    flow.resume('ad');
    expect([flow.substages, layer('game').visit.paused]).to.eql([['pause'], true]);
  });
});
