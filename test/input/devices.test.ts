// What real keyboards, pads and fingers do.
import { expect } from 'chai';
import { padLabel, padFamily } from '../../components/bindings/labels.js';
import { mountGame } from '../support/game.js';
import { plugPad } from '../support/pad.js';
import { focusedText, mount, nextEvent, nextTask, place, stage, substage, until } from '../support/page.js';
import { click, doubleClick, finger, hold, itWith, moveTo, press, tap } from '../support/player.js';

const LIST = stage(
  'list',
  `<flow-menu>${[...'abcd'].map((name) => `<button>${name}</button>`).join('')}</flow-menu>`,
);
const RESULTS = stage(
  'results',
  '<flow-menu><button data-flow-to="game" style="height: 400px">Rematch</button></flow-menu>',
);

describe('keys', () => {
  it('are let go of when a context menu opens, unless the game has cancelled that', async () => {
    const { input, $ } = await mountGame();
    const open = () =>
      $('canvas').dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, cancelable: true }));
    await hold('d');
    window.addEventListener('contextmenu', (event) => event.preventDefault(), { once: true });
    open();
    expect(input().held('right')).to.equal(true);
    open();
    expect(input().held('right')).to.equal(false);
  });

  it('with no code, as on a remote control, work', async () => {
    const { at, flow } = await mountGame();
    const remote = (init) =>
      ['keydown', 'keyup'].forEach((type) =>
        document.activeElement.dispatchEvent(
          new KeyboardEvent(type, { ...init, bubbles: true, cancelable: true, composed: true }),
        ),
      );
    remote({ key: 'GoBack' });
    remote({ key: 'ArrowDown' });
    remote({ key: 'Enter' });
    expect(at()).to.equal('game/pause/options');
    remote({ key: 'Unidentified', keyCode: 10009 });
    expect(flow.substages).to.eql(['pause']);
  });

  it('pause the game that they take out of fullscreen', async () => {
    const { root, at } = await mountGame();
    root.addEventListener('click', () => root.requestFullscreen(), { once: true });
    const entered = nextEvent(document, 'fullscreenchange');
    await click([100, 100]);
    await entered;
    expect(at()).to.equal('game');
    await document.exitFullscreen();
    await until(() => at() === 'game/pause');
  });

  it('of the second player are the device keyboard2, and are taken from the first', async () => {
    const { heard, input } = await mountGame('<flow-action name="left" keys2="ArrowLeft"></flow-action>');
    await hold('ArrowLeft');
    expect(['keyboard', 'keyboard2'].map((device) => input().for(device).held('left'))).to.eql([false, true]);
    await press('a');
    expect(heard).to.eql(['+left keyboard2', '+left', '-left']);
  });
});

describe('what the browser has open', () => {
  const POPUPS = '<dialog><button>Yes</button><br><button>No</button></dialog><p popover>Help</p>';

  for (const [name, open] of Object.entries({
    dialog: (each) => each.showModal(),
    '[popover]': (each) => each.showPopover(),
  }))
    it(`a ${name}, is all that Escape or east closes, in a menu and in play`, async () => {
      const { $, flow, at, clock } = await mountGame(
        substage('bag', `<flow-menu><button>Use</button></flow-menu>${POPUPS}`) +
          stage('board', POPUPS, 'pause-menu="pause"'),
      );
      const pad = plugPad(clock);
      for (const [go, there] of [
        [() => flow.pushSubstage('bag'), 'game/bag'],
        [() => flow.restart('board'), 'board'],
      ]) {
        await go();
        for (const close of [() => press('Escape'), async () => pad.press('east')]) {
          open($(name));
          await close();
          expect([at(), $(name).checkVisibility()]).to.eql([there, false]);
        }
      }
    });

  it('a modal dialog, is worked by pad, keeps input from the game, and closes with a kept layer', async () => {
    const { $, flow, clock, layer } = await mount(
      `<flow-stage name="a"><flow-menu><button>Use</button></flow-menu>${POPUPS}</flow-stage>${stage('b')}`,
    );
    const heard = [];
    layer('a').visit.add({ input: (event) => void heard.push(event) });
    $('dialog').showModal();
    plugPad(clock).press('dpad-down');
    expect([focusedText(), heard]).to.eql(['No', []]);
    await flow.transition('b');
    expect($('dialog').open).to.equal(false);
  });
});

it('a pad works a modal dialog in play, behind which the game hears no key', async () => {
  const { $, clock, layer } = await mount(
    stage('a', '<dialog><button>Yes</button><button>No</button></dialog>', 'play'),
  );
  const heard = [];
  const hear = ({ key }) => heard.push(key);
  addEventListener('keydown', hear);
  $('dialog').showModal();
  plugPad(clock).press('dpad-right');
  expect(focusedText()).to.equal('No');
  await hold('d');
  removeEventListener('keydown', hear);
  expect([focusedText(), heard, layer('a').visit.input.held('right')]).to.eql(['Yes', [], false]);
});

describe('a pad', () => {
  it('whose east the player has given to Jump does not leave a play stage by it', async () => {
    const { clock, at, flow, root } = await mountGame(stage('board', '', 'play backtracks'));
    root.input.bindings.rebind('jump', 'pad', ['east']);
    flow.transition('board');
    plugPad(clock).press('east');
    expect(at()).to.equal('board');
  });

  const raw = (id, buttons, axes) => ({ id, mapping: '', axes, count: buttons });

  it('with its d-pad on a hat works it', async () => {
    const { clock, heard } = await mountGame();
    const pad = plugPad(clock, raw('USB Gamepad', 12, [0, 0, 0, 0, 0, 0, 0, 0, 0, 9 / 7]));
    for (const position of [-1, -5 / 7, 1 / 7, 1, 9 / 7]) pad.axis(9, position);
    expect(heard.join().replaceAll(' pad0', '')).to.equal(
      '+up,+right,-up,-right,+down,+up,-down,+left,-up,-left',
    );
  });

  it('that is a raw Xbox pad on Linux has its d-pad and Start, and a stick click does not pause', async () => {
    const { clock, heard, at } = await mountGame();
    const pad = plugPad(clock, raw('45e-28e-Microsoft X-Box 360 pad', 11, [0, 0, -1, 0, 0, -1, 0, 0]));
    pad.axis(6, -1);
    pad.press(9);
    expect([heard, at()]).to.eql([['+left pad0'], 'game']);
    pad.press(7);
    pad.axis(7, 1);
    expect([at(), focusedText()]).to.eql(['game/pause', 'Options']);
  });

  it("has labels by Firefox's ids too, and for controls that nobody knows", () => {
    expect(['54c-9cc-Wireless Controller', '57e-2009-Controller'].map((id) => padFamily(id))).to.eql([
      'playstation',
      'nintendo',
    ]);
    expect(['button18', 'wheel-in', 'home'].map((control) => padLabel(control, 'xbox'))).to.eql([
      'Button 18',
      'Wheel-in',
      'Home',
    ]);
  });

  for (const lag of [0, 1])
    it(`that shows as two, ${lag} frames apart, acts once`, async () => {
      const { clock, at, seen, flow } = await mountGame(LIST);
      const pads = [plugPad(clock, { slot: 1 }), plugPad(clock)];
      const both = (name) => {
        for (const value of [1, 0]) {
          for (const pad of pads) pad.set(name, value, lag);
          clock.frames(5);
        }
      };
      both('start');
      expect(at()).to.equal('game/pause');
      both('south');
      expect([at(), seen.steps]).to.eql(['game', 0]);
      flow.transition('list');
      both('dpad-down');
      expect(focusedText()).to.equal('b');
    });

  it('is not heard while another window has focus', async () => {
    const { clock, at } = await mountGame();
    const pad = plugPad(clock);
    // A machine that runs tests has no other window.
    document.hasFocus = () => false;
    window.dispatchEvent(new Event('blur'));
    pad.press('south');
    delete document.hasFocus;
    expect(at()).to.equal('game/pause');
    pad.press('south');
    expect(at()).to.equal('game');
  });

  it('reads its true angle at speed 1, and a slight lean holds nothing', async () => {
    const { clock, input } = await mountGame();
    const pad = plugPad(clock);
    for (const degrees of [5, 23, 45, 80, 200]) {
      const angle = (degrees * Math.PI) / 180;
      pad.tilt(Math.cos(angle), Math.sin(angle));
      expect(input().axis('left', 'right')).to.be.closeTo(Math.cos(angle), 1e-6);
      expect(input().axis('up', 'down')).to.be.closeTo(Math.sin(angle), 1e-6);
      expect(input().held('down'), `${degrees}°`).to.equal(degrees === 45 || degrees === 80);
    }
  });

  it('keeps its name when it comes back in another slot', async () => {
    const { clock, root } = await mountGame();
    const [first] = [plugPad(clock, { id: 'One' }), plugPad(clock, { id: 'Two', slot: 1 })];
    first.unplug();
    plugPad(clock, { id: 'One', slot: 3 });
    plugPad(clock, { id: 'Three', slot: 0 });
    expect(Object.fromEntries(root.input.pads)).to.eql({ pad0: 'One', pad1: 'Two', pad2: 'Three' });
  });
});

describe('a press that was meant for the screen before', () => {
  for (const [device, hit] of Object.entries({
    key: () => press(' '),
    button: (pad) => pad.press('south'),
    click: (_, i) => click([300 + i * 20, 200]),
  }))
    it(`a ${device} that is tapped as the round ends, leaves the results until a deliberate one`, async () => {
      const { flow, clock, at } = await mountGame(RESULTS);
      const pad = plugPad(clock);
      for (let i = 0; i < 8; i++) {
        if (i === 3) flow.transition('results');
        await hit(pad, i);
        clock.advance(200);
      }
      expect(at()).to.equal('results');
      clock.advance(400);
      await hit(pad, 9);
      expect(at()).to.equal('game');
    });

  it('is not typed into a field, though a name that has its letter is', async () => {
    const { flow, clock, $ } = await mountGame(
      `${stage('results', '<flow-menu><input aria-label="Name"></flow-menu>')}<flow-action name="fire" keys="KeyF"></flow-action>`,
    );
    await press('f', 'f');
    await flow.transition('results');
    for (const key of 'ffalf') await press(key).then(() => clock.advance(200));
    expect($('input').value).to.equal('alf');
  });

  it('is also one of another button of the game, but not those that follow the one press that opened a dialogue', async () => {
    const { flow, clock, at } = await mountGame(
      `${RESULTS}<flow-action name="fire" pad="west"></flow-action>`,
    );
    const pad = plugPad(clock);
    pad.press('west', 'west');
    flow.transition('results');
    pad.press('south');
    expect(at()).to.equal('results');
    flow.transition('game');
    clock.advance(600);
    pad.press('south');
    flow.pushSubstage('pause');
    for (let i = 0; i < 2; i++) {
      clock.advance(300);
      pad.press('south');
    }
    expect(at()).to.equal('game');
  });

  it('half of a double click on Resume, does not reach the game', async () => {
    const { $, at, layer } = await mountGame();
    const heard = [];
    for (const type of ['pointerdown', 'mousedown', 'click'])
      layer('game').addEventListener(type, () => heard.push(type));
    await press('Escape');
    await doubleClick($('[data-flow-pop]'));
    expect([at(), heard]).to.eql(['game', []]);
  });
});

describe('fingers', () => {
  async function touching(extra = '') {
    const page = await mountGame(`${extra}<flow-touch></flow-touch>`);
    await tap([600, 100]);
    await nextTask();
    return {
      ...page,
      parts: (name) => [...page.$('flow-touch').shadowRoot.querySelectorAll(`[part~=${name}]`)],
    };
  }

  itWith(
    'touch input',
    'keep their controls through a key that does nothing, and hold nothing once those have gone',
    async () => {
      const { parts, input } = await touching();
      await finger(parts('action')[0]);
      await press('x');
      expect([parts('action').length, input().held('jump')]).to.eql([1, true]);
      await press('d');
      expect([parts('action').length, input().held('jump')]).to.eql([0, false]);
    },
  );

  itWith('touch input', 'that swipe on a play stage stay with the game', async () => {
    const { flow, root } = await mountGame(stage('board', '<p>Board</p>', 'play'));
    place('<div style="height: 3000px"></div>');
    flow.transition('board');
    const heard = [];
    for (const type of ['pointerup', 'pointercancel']) root.addEventListener(type, () => heard.push(type));
    const swipe = await finger([300, 400]);
    for (const y of [350, 300, 200]) await swipe.moveTo([300, y]);
    await swipe.lift();
    expect([heard, scrollY]).to.eql([['pointerup'], 0]);
  });

  itWith('touch input', 'slide from one button onto the next, and an action for menus has none', async () => {
    const { parts, input } = await touching(
      '<flow-action name="run" keys="KeyR"></flow-action><flow-action name="sort" keys="KeyO" menu></flow-action>',
    );
    const [jump, run, ...others] = parts('action');
    const thumb = await finger(run);
    await thumb.moveTo(jump);
    await until(() => input().held('jump'));
    await hold('o');
    expect([input().held('run'), input().held('sort'), others]).to.eql([false, false, []]);
  });

  itWith(
    'touch input',
    'find the stick wherever they land on its side, at its true angle; and a tap there goes through',
    async () => {
      const { parts, input, $ } = await touching();
      const thumb = await finger([300, 120]);
      const { left, top, width } = parts('stick')[0].getBoundingClientRect();
      expect([left + width / 2, top + width / 2, input().axis('left', 'right')].map(Math.round)).to.eql([
        300, 120, 0,
      ]);
      await thumb.moveTo([396, 148]);
      await until(() => input().held('right'));
      expect([
        input().axis('left', 'right').toFixed(2),
        input().axis('up', 'down').toFixed(2),
        input().held('down'),
        input().pointer.held,
      ]).to.eql(['0.96', '0.28', false, false]);
      await thumb.lift();
      const clicked = nextEvent($('canvas'), 'click');
      await tap([200, 150]);
      expect([(await clicked).clientX, input().pointer.x]).to.eql([200, 200]);
    },
  );

  it('are not needed to pause and go back: a mouse gets those two', async () => {
    const { $, at } = await mountGame('<flow-touch></flow-touch>');
    const controls = () => [...$('flow-touch').shadowRoot.querySelectorAll('button')];
    await click([300, 300]);
    expect(controls().map(({ ariaLabel }) => ariaLabel)).to.eql(['Pause']);
    await click(controls()[0]);
    expect(at()).to.equal('game/pause');
    await click(controls()[0]);
    expect(at()).to.equal('game');
  });
});

describe('a root that is turned by 90°', () => {
  async function turned(extra) {
    const page = await mountGame(extra);
    page.root.style.cssText =
      'position: absolute; left: 400px; top: 0; width: 400px; height: 200px; transform-origin: 0 0; rotate: 90deg';
    await until(() => page.$('canvas').width === 400);
    return page;
  }

  it('has a pointer and menus that follow the picture', async () => {
    const { input, flow } = await turned(LIST);
    await moveTo([350, 100]);
    expect([input().pointer.x, input().pointer.y].map(Math.round)).to.eql([100, 50]);
    flow.transition('list');
    await press('ArrowDown');
    expect(focusedText()).to.equal('b');
  });

  itWith('touch input', 'has a stick that does', async () => {
    const { input } = await turned('<flow-touch></flow-touch>');
    await tap([350, 300]);
    const thumb = await finger([350, 150]);
    await thumb.moveTo([350, 250]);
    await until(() => input().axis('left', 'right') > 0.99);
  });
});
