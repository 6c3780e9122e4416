// A game in the page that reads keys itself.
import { expect } from 'chai';
import '../../components/index.js';
import { plugPad } from '../support/pad.js';
import { expectError, focusedText, mount, nextTask, stage, substage, takeErrors } from '../support/page.js';
import { finger, hold, itWith, press, release, repeat, tap } from '../support/player.js';

let listening;
beforeEach(() => (listening = new AbortController()));
afterEach(() => listening.abort());

const PAUSE = substage(
  'pause',
  '<flow-menu><button data-flow-pop>Resume</button><button>Options</button><input id="name"></flow-menu>',
);
const GAME = stage('game', '<flow-canvas></flow-canvas>', 'pause-menu="pause"');
const SIGNS = { keydown: '+', keypress: '=', keyup: '-' };

function listen(target, options, react) {
  const heard = [];
  for (const [type, sign] of Object.entries(SIGNS)) {
    const listener = (event) => {
      if (event.keyCode) heard.push(sign + event.code + (event.repeat ? '*' : ''));
      react?.(event);
    };
    target.addEventListener(type, listener, { ...options, signal: listening.signal });
  }
  return heard;
}

describe("a game's own key listeners", () => {
  const greedy = (event) => (event.preventDefault(), event.stopImmediatePropagation());

  for (const [place, target] of Object.entries({ window, document, body: document.body }))
    for (const capture of [false, true])
      it(`on the ${place}${capture ? ', capturing,' : ''} neither break the menus nor hear through them`, async () => {
        const { at, $ } = await mount(GAME + PAUSE);
        const heard = listen(target, { capture }, greedy);
        await press('ArrowLeft', 'Escape', 'ArrowDown');
        expect([at(), focusedText()]).to.eql(['game/pause', 'Options']);
        await press('x', 'ArrowDown', 'h', ' ', 'i');
        expect($('input').value).to.equal('h i');
        await press('ArrowUp', 'ArrowUp', 'Enter', 'ArrowRight');
        expect([at(), heard]).to.eql(['game', ['+ArrowLeft', '-ArrowLeft', '+ArrowRight', '-ArrowRight']]);
      });

  it('on its canvas cannot keep the player from pausing', async () => {
    const { at, $ } = await mount(GAME + PAUSE);
    const canvas = Object.assign($('canvas'), { tabIndex: 0 });
    const heard = listen(canvas, {}, greedy);
    canvas.focus();
    await press('x', 'Escape');
    expect([at(), heard]).to.eql(['game/pause', ['+KeyX', '-KeyX']]);
  });

  it('that were there before the root, and cancel everything, leave the title menu working', async () => {
    listen(window, { capture: true }, (event) => event.preventDefault());
    const heard = listen(document, {}, greedy);
    const { at } = await mount(
      stage('title', '<flow-menu><button>A</button><button data-flow-to="game">Play</button></flow-menu>') +
        GAME +
        PAUSE,
    );
    await press('x', 'ArrowDown', ' ');
    expect([at(), heard]).to.eql(['game', []]);
  });

  it('hear nothing under an overlay that has no controls', async () => {
    const { flow } = await mount(GAME + substage('pause', 'Paused'));
    const heard = listen(document);
    flow.pushSubstage('pause');
    await press('x', 'ArrowLeft');
    expect(heard).to.eql([]);
  });

  it("leave a menu's keys to its elements, to a framework's container, and to its own visit and the lifetime", async () => {
    const { flow, root, layer, $ } = await mount(GAME + PAUSE);
    flow.pushSubstage('pause');
    const heard = [];
    for (const [name, visit] of Object.entries({
      game: layer('game').visit,
      pause: layer('pause').visit,
      lifetime: flow.lifetime,
    }))
      visit.on(window, 'keydown', ({ key }) => heard.push(name + key));
    const elements = [$('button'), root.parentNode].map((target) => listen(target));
    await press('x');
    expect(heard).to.eql(['pausex', 'lifetimex']);
    for (const each of elements) expect(each).to.eql(['+KeyX', '=KeyX', '-KeyX']);
  });
});

describe('sends', () => {
  const ACTIONS = `<flow-action name="left" sends="ArrowLeft"></flow-action>
    <flow-action name="fire" pad="south" sends="x" label="Fire"></flow-action>`;

  async function start(more = '') {
    const page = await mount(ACTIONS + more + GAME + PAUSE);
    return { ...page, heard: listen(document) };
  }

  it('types the key once for any of the keys of its action, and leaves other keys alone', async () => {
    const { heard } = await start();
    const trusted = [];
    listen(window, {}, ({ code, isTrusted }) => isTrusted && trusted.push(code));
    await press('ArrowLeft');
    await hold('a');
    await press('ArrowLeft');
    expect(heard.splice(0)).to.eql(['+ArrowLeft', '-ArrowLeft', '+ArrowLeft']);
    await release('a');
    await press('x', 'q');
    expect(heard).to.eql(['-ArrowLeft', '+KeyX', '=KeyX', '-KeyX', '+KeyQ', '=KeyQ', '-KeyQ']);
    expect(trusted).to.eql(['KeyQ', 'KeyQ', 'KeyQ']);
  });

  it('gives what a real key gives', async () => {
    const keys = {
      ' ': 'Space',
      Enter: 'Enter',
      z: 'KeyZ',
      7: 'Digit7',
      ',': 'Comma',
      '[': 'BracketLeft',
      ArrowUp: 'ArrowUp',
      Shift: 'ShiftLeft',
    };
    const { root } = await mount(GAME + PAUSE);
    const seen = [];
    listen(window, {}, ({ type, key, code, keyCode, which, charCode, location, shiftKey }) =>
      seen.push([type, key, code, keyCode, which, charCode, location, shiftKey].join()),
    );
    for (const code of Object.values(keys))
      root.insertAdjacentHTML(
        'beforeend',
        `<flow-action name="${code}" keys="" sends="${code}"></flow-action>`,
      );
    await nextTask();
    const device = root.input.addDevice('wheel');
    for (const code of Object.values(keys)) [1, 0].forEach((value) => device.press(code, value));
    const sent = seen.splice(0);
    for (const action of root.querySelectorAll('flow-action')) action.remove();
    root.input.bindings.declare('confirm', { keys: [] });
    await press(...Object.keys(keys));
    // The shell cancels a real Space, which would scroll, and so that makes no keypress.
    expect(sent.filter((line) => !line.startsWith('keypress, '))).to.eql(seen);
  });

  it('works from a pad, with repeats, and lets go in a pause', async () => {
    const { heard, clock, at } = await start();
    const pad = plugPad(clock);
    pad.tilt(-1, 0);
    clock.advance(450);
    expect(heard.splice(0)).to.eql(['+ArrowLeft', '+ArrowLeft*', '+ArrowLeft*']);
    pad.press('start');
    pad.tilt(0, 0);
    clock.advance(1000);
    expect([at(), heard.filter((each) => !each.endsWith('*'))]).to.eql(['game/pause', ['-ArrowLeft']]);
    heard.length = 0;
    pad.press('dpad-left', 'south');
    expect([at(), heard]).to.eql(['game', []]);
  });

  itWith('touch input', 'works from the touch controls', async () => {
    const { heard, $ } = await start('<flow-touch></flow-touch>');
    await tap([400, 100]);
    const thumb = await finger($('flow-touch').shadowRoot.querySelector('[part~=action]'));
    expect(heard).to.eql(['+KeyX', '=KeyX']);
    await thumb.lift();
    expect(heard.at(-1)).to.equal('-KeyX');
  });

  itWith('key repeat', 'repeats with the real key, also one that was held through a pause', async () => {
    const { heard } = await start();
    await hold('a');
    await repeat('a');
    await press('Escape', 'Escape');
    await repeat('a', 2);
    await release('a');
    expect(heard.join(' ')).to.equal('+ArrowLeft +ArrowLeft* -ArrowLeft +ArrowLeft +ArrowLeft* -ArrowLeft');
  });

  it('follows a rebinding, after which the old key does nothing, and so does its prompt', async () => {
    const { heard, root, $ } = await start('<flow-prompt action="fire"></flow-prompt>');
    const prompt = async () => (await nextTask(), $('flow-prompt').shadowRoot.textContent.trim());
    expect(await prompt()).to.equal('X');
    root.input.bindings.rebind('fire', 'keys', ['KeyJ']);
    await press('x', 'j');
    expect([heard, await prompt()]).to.eql([['+KeyX', '=KeyX', '-KeyX'], 'J']);
  });

  it('takes a key that it sends from the defaults of another action that sends', async () => {
    const { heard, root } = await start('<flow-action name="attack" sends="KeyA"></flow-action>');
    await press('a');
    expect([heard, root.input.bindings.controls('left', 'keys')]).to.eql([
      ['+KeyA', '=KeyA', '-KeyA'],
      ['ArrowLeft'],
    ]);
  });

  it('carries a Shift that the player holds', async () => {
    await start();
    const keys = [];
    listen(document, {}, ({ type, key, shiftKey }) => type === 'keydown' && keys.push([key, shiftKey]));
    await hold('Shift');
    await press('X');
    expect(keys.at(-1)).to.eql(['X', true]);
  });

  it('lets go of its key as the stage ends', async () => {
    const { heard, flow } = await start();
    await hold('ArrowLeft');
    await flow.restart();
    await release('ArrowLeft');
    expect(heard).to.eql(['+ArrowLeft', '-ArrowLeft']);
  });

  it('names what is no key, and the action works without it', async () => {
    const { root } = await start('<flow-action name="jump" keys="KeyJ" sends="Spcae"></flow-action>');
    expectError('<flow-action name="jump"', 'no key "Spcae"', '"Space"');
    for (const sends of ['a b', ' ', '37'])
      root.insertAdjacentHTML('beforeend', `<flow-action name="b" sends="${sends}"></flow-action>`);
    await nextTask();
    expect(takeErrors().join()).to.match(/takes one key.*as in "Space".*no key "37"/);
    expect(root.input.bindings.controls('jump', 'keys')).to.eql(['KeyJ']);
  });
});
