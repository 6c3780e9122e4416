import { expect } from 'chai';
import { audio } from '../../src/engines/audio.js';
import { pauseOnBlur } from '../../src/shell/element/index.js';
import { mountGame } from '../support/game.js';
import { silence } from '../support/media.js';
import { plugPad } from '../support/pad.js';
import {
  expectError,
  focusedText,
  hasState,
  mount,
  nextEvent,
  nextTask,
  place,
  stage,
  until,
} from '../support/page.js';
import { click, hideTab, hold, itWith, press, release, repeat, showTab } from '../support/player.js';

/** Gives the window's focus to a frame outside the root, as an ad does. */
async function showAd() {
  const frame = place('<iframe></iframe>').firstChild;
  const blurred = nextEvent(window, 'blur');
  frame.contentWindow.focus();
  await blurred;
  return frame;
}

describe('root.suspend', () => {
  it('pauses until each suspension has ended, whatever else uses its reason', async () => {
    const { root, flow, layer } = await mountGame();
    const [first, second] = [root.suspend('ad'), root.suspend('ad')];
    flow.resume('ad');
    first();
    first();
    expect([[...flow.pauseReasons], hasState(root, 'suspended')]).to.eql([['ad'], true]);
    flow.pause('ad');
    second();
    expect([layer('game').visit.pauseReason, hasState(root, 'suspended')]).to.eql(['ad', false]);
    flow.resume('ad');
    expect(layer('game').visit.paused).to.equal(false);
  });

  it('keeps every device from the menus, and gives focus back afterwards', async () => {
    const { root, at, $, clock } = await mountGame(
      '<button id="home" data-flow-to="title" style="position: absolute; top: 200px">Home</button>',
    );
    await press('Escape', 'ArrowDown');
    const [pad, wheel] = [plugPad(clock), root.input.addDevice('wheel')];
    const end = root.suspend('ad');
    await press('Enter', ' ', 'ArrowUp', 'Escape');
    pad.press('south', 'east', 'start');
    wheel.press('back');
    await click($('[data-flow-pop]'));
    await click($('#home'));
    $('#home').click();
    expect(at()).to.equal('game/pause');
    end();
    expect(focusedText()).to.equal('Options');
    await press('Enter');
    expect(at()).to.equal('game/pause/options');
  });

  it("keeps keys from the game's own listeners, and leaves none held", async () => {
    const { root, layer, input, heard } = await mountGame();
    const raw = [];
    for (const type of ['keydown', 'keyup'])
      layer('game').visit.on(document, type, ({ code }) => raw.push(`${type} ${code}`));
    await hold('d');
    const end = root.suspend('ad');
    await hold('a');
    expect(raw).to.eql(['keydown KeyD', 'keyup KeyD']);
    end();
    await repeat('a', 2);
    expect([input().held('right'), input().held('left'), heard]).to.eql([false, false, ['+right', '-right']]);
    await release('a');
  });

  it('opens no pause menu when an ad takes focus, and takes the keyboard back', async () => {
    const { root, at, input } = await mountGame();
    const end = root.suspend('ad');
    await showAd();
    end();
    await hold('d');
    expect([at(), input().held('right')]).to.eql(['game', true]);
  });

  itWith(
    'a second tab',
    'opens it afterwards if the player has left meanwhile, and not if they are back',
    async () => {
      const { root, at, flow } = await mountGame();
      let end = root.suspend('ad');
      await hideTab();
      await showTab();
      await until(() => document.hasFocus());
      await nextTask();
      end();
      expect(at()).to.equal('game');
      end = root.suspend('ad');
      await hideTab();
      expect(flow.substages).to.eql([]);
      end();
      expect(at()).to.equal('game/pause');
    },
  );

  it('leaves a modal dialog in the root usable, for an ad of your own', async () => {
    const { root, $ } = await mountGame(
      '<dialog><form method="dialog"><button>Close</button></form></dialog>',
    );
    await press('x');
    root.suspend('ad');
    $('dialog').showModal();
    await press('Enter');
    expect($('dialog').open).to.equal(false);
  });

  it('outlasts a quit and a new start', async () => {
    const { root } = await mountGame();
    const end = root.suspend('ad');
    await root.controller.quit();
    await root.start();
    expect([hasState(root, 'suspended'), [...root.flow.pauseReasons]]).to.eql([true, ['ad']]);
    end();
    expect([hasState(root, 'suspended'), [...root.flow.pauseReasons]]).to.eql([false, []]);
  });

  it('keeps silent a sound that the game plays meanwhile', async () => {
    const { root, flow } = await mountGame();
    const music = new Audio(silence(1));
    flow.lifetime.add(audio(music));
    const end = root.suspend('ad');
    expect([music.paused, music.muted]).to.eql([true, true]);
    end();
    expect(music.muted).to.equal(false);
  });
});

describe('root.muted', () => {
  it('never unmutes in between, which before a gesture would stop a video', async () => {
    const { flow, $ } = await mount(stage('a') + stage('b') + '<video></video>', { muted: true });
    const given = [];
    Object.defineProperty($('video'), 'muted', {
      get: () => true,
      set(value) {
        given.push(value);
      },
    });
    flow.transition('b');
    expect(given).not.to.include(false);
  });

  it("mutes the root's media, later stages' too, and leaves what the game muted itself", async () => {
    const { root, flow, $ } = await mount(
      stage('a') + stage('b', '<video></video>') + '<audio></audio><audio id="own"></audio>',
    );
    $('#own').muted = true;
    root.muted = true;
    flow.transition('b');
    const muted = () => ['audio', 'video', '#own'].map((selector) => $(selector).muted);
    expect(muted()).to.eql([true, true, true]);
    root.muted = false;
    expect(muted()).to.eql([false, false, true]);
  });
});

describe('root.pauseSources', () => {
  it('can be replaced at any time', async () => {
    const host = new EventTarget();
    const fromHost = (shell, signal) => host.addEventListener('away', () => shell.interrupt(), { signal });
    const { root, at, flow } = await mountGame('', { pauseSources: [fromHost] });
    await showAd();
    expect(at()).to.equal('game');
    host.dispatchEvent(new Event('away'));
    expect(at()).to.equal('game/pause');
    await click([500, 300]);
    flow.popSubstage();
    root.pauseSources = [pauseOnBlur];
    host.dispatchEvent(new Event('away'));
    expect(at()).to.equal('game');
    await showAd();
    expect(at()).to.equal('game/pause');
    await click([500, 300]);
  });

  it("once replaced, with the language, leave the page's visibility and the browser's language unread", async () => {
    const read = [];
    const spied = [
      [document, 'hidden'],
      [document, 'visibilityState'],
      [navigator, 'language'],
    ];
    for (const [owner, name] of spied)
      Object.defineProperty(owner, name, { get: () => read.push(name), configurable: true });
    try {
      const { root, flow } = await mountGame('<flow-touch></flow-touch><flow-loading></flow-loading>', {
        pauseSources: [],
        language: 'fr',
      });
      flow.transition('title');
      expect([root.controller.language, read]).to.eql(['fr', []]);
    } finally {
      for (const [owner, name] of spied) delete owner[name];
    }
  });
});

describe('shell.delayStart', () => {
  customElements.define(
    'slow-start',
    class extends HTMLElement {
      static beforeStart = (_, shell) => shell.delayStart(shell.root.context.work(shell));
    },
  );
  const markup = stage('a') + '<slow-start></slow-start>';

  it('holds the first stage, for an element that replaces the storage', async () => {
    const work = async ({ root }) => {
      await nextTask();
      root.storage = { getItem: async () => '{"version":1,"values":{"best":9}}', setItem() {} };
    };
    const enter = (_, { context, element }) => (context.best = element.parentNode.settings.get('best'));
    const { root } = await mount(markup, { context: { work }, hooks: { a: { enter } } });
    expect(root.context.best).to.equal(9);
  });

  it('does not hold it for good, nor after a failure', async () => {
    const hangs = ({ clock }) => (setTimeout(() => clock.advance(10_000)), Promise.withResolvers().promise);
    expect((await mount(markup, { context: { work: hangs } })).at()).to.equal('a');
    expect(
      (await mount(markup, { context: { work: () => Promise.reject(new Error('blocked')) } })).at(),
    ).to.equal('a');
    expectError('blocked');
  });
});
