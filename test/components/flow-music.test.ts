import { expect } from 'chai';
import '../../components/index.js';
import { silence } from '../support/media.js';
import { plugPad } from '../support/pad.js';
import { expectError, mount, nextEvent, nextTask, stage, substage, until } from '../support/page.js';
import { click, hideTab, itWith, press, showTab } from '../support/player.js';

const FILES = { calm: silence(30), fast: silence(31), shop: silence(32) };
const music = (name) => `<flow-music src="${FILES[name]}" volume="music"></flow-music>`;

let made = [];
window.Audio = new Proxy(Audio, { construct: (Kind, args) => (made[made.length] = new Kind(...args)) });

const nameOf = ({ src }) => Object.keys(FILES).find((name) => FILES[name] === src);
const playing = () =>
  made.flatMap((media) => (media.paused ? [] : `${nameOf(media)} ${media.volume.toFixed(1)}`)).join();

async function start(own = '') {
  made = [];
  const page = await mount(
    own +
      stage('title', music('calm')) +
      stage('levels', music('calm')) +
      stage('game', music('fast'), 'pause-menu="pause"') +
      stage('quiet') +
      substage('pause') +
      substage('shop', music('shop')),
  );
  await press('x');
  const after = async (ms) => {
    await nextTask();
    page.clock.advance(ms);
    return playing();
  };
  return { ...page, after };
}

let errorCount = 0;
document.addEventListener('flow-error', () => errorCount++);
beforeEach(() => (errorCount = 0));

describe('flow-music', () => {
  itWith(
    'sound that plays by itself',
    'loops, plays on into a stage that has the same, and crossfades to another',
    async () => {
      const { flow, after, clock } = await start();
      expect([await after(0), made[0].loop, clock.pending]).to.eql([
        'calm 1.0',
        true,
        { timers: 0, frames: 0 },
      ]);
      await flow.transition('levels');
      expect([await after(400), made.length]).to.eql(['calm 1.0', 1]);
      await flow.transition('game');
      expect(await after(400)).to.equal('calm 0.7,fast 0.7');
      expect([await after(500), made[0].hasAttribute('src')]).to.eql(['fast 1.0', false]);
      await flow.transition('quiet');
      expect([await after(900), clock.pending.timers]).to.eql(['', 0]);
    },
  );

  itWith(
    'sound that plays by itself',
    'stands still in a pause of play, whatever is pressed, and not under an overlay of a menu',
    async () => {
      const { flow, after } = await start();
      await flow.pushSubstage('pause');
      expect(await after(900)).to.equal('calm 1.0');
      await flow.transition('game', undefined, { unwind: true });
      await after(900);
      await press('Escape', 'x');
      expect(await after(900)).to.equal('');
      await press('Escape');
      expect(await after(0)).to.equal('fast 1.0');
      await press('Escape');
      await flow.transition('title', undefined, { unwind: true });
      expect(await after(0)).to.equal('calm 1.0');
    },
  );

  itWith(
    'sound that plays by itself',
    "gives way to an overlay's own, and the root's plays where there is none",
    async () => {
      const { flow, after } = await start(music('fast'));
      await flow.pushSubstage('shop');
      expect(await after(900)).to.equal('shop 1.0');
      await flow.popSubstage();
      expect([await after(900), made.filter((media) => nameOf(media) === 'calm').length]).to.eql([
        'calm 1.0',
        1,
      ]);
      await flow.transition('quiet');
      expect(await after(900)).to.equal('fast 1.0');
    },
  );

  itWith(
    'a second tab',
    'follows the volume, the mute, an ad and a hidden tab, and ends with the root',
    async () => {
      const { root, after } = await start();
      root.settings.set('music', 0.3);
      expect(await after(0)).to.equal('calm 0.3');
      root.muted = true;
      expect(made[0].muted).to.equal(true);
      const resume = root.suspend('ad');
      expect(playing()).to.equal('');
      resume();
      await hideTab();
      expect(playing()).to.equal('');
      await showTab();
      expect(await after(0)).to.equal('calm 0.3');
      root.remove();
      await nextTask();
      expect(playing()).to.equal('');
    },
  );

  for (const [volume, part] of [
    ['0.3', 'Name a setting'],
    ['!mute', 'Name a setting'],
    ['musci', 'mean "music"'],
  ])
    it(`reports volume="${volume}"`, async () => {
      await mount(
        stage('a', `<flow-music src="" volume="${volume}"></flow-music>`) +
          substage('p', '<flow-settings><input type="range" name="music"></flow-settings>'),
      );
      expectError('<flow-music', part);
    });

  it('reports a file that does not load, once, and the game goes on', async () => {
    const { flow } = await mount(
      stage('a', '<flow-music src="/served/absent.mp3"></flow-music>') + substage('p'),
    );
    await until(() => errorCount);
    expectError('<flow-music src="/served/absent.mp3"> in <flow-stage name="a">', 'Check the path');
    await flow.pushSubstage('p');
    await nextEvent(made.at(-1), 'error');
  });
});

describe('flow-sounds', () => {
  const heard = [];
  const { start: play } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () {
    heard.push(Math.round(this.buffer.duration));
    play.call(this);
  };
  let decoded = 0;
  const { decodeAudioData } = BaseAudioContext.prototype;
  BaseAudioContext.prototype.decodeAudioData = function (data) {
    return decodeAudioData.call(this, data).finally(() => decoded++);
  };

  async function withSounds() {
    decoded = heard.length = 0;
    const page = await mount(
      `<flow-sounds move="${silence(1)}" confirm="${silence(2)}" back="${silence(3)}" volume="effects"></flow-sounds>` +
        stage('a', '<flow-menu><button>One</button><button data-flow-push="p">Two</button></flow-menu>') +
        substage(
          'p',
          `<flow-sounds back="${silence(4)}"></flow-sounds><flow-menu><button>One</button><button>Two</button></flow-menu>`,
        ),
    );
    await until(() => decoded === 3);
    await nextTask();
    return page;
  }

  it("has one sound for each move, choice and way back, by any device, and a layer's own wins", async () => {
    const { clock, $ } = await withSounds();
    await press('ArrowDown', 'Enter');
    await until(() => decoded === 4);
    await nextTask();
    plugPad(clock).press('dpad-down', 'east');
    expect(heard.splice(0)).to.eql([1, 2, 1, 4]);
    await click($('button'));
    expect(heard.at(-1)).to.equal(2);
  });

  it('plays nothing at no volume, and saves nothing up in a pause', async () => {
    const { root, flow } = await withSounds();
    root.settings.set('effects', 0);
    await press('ArrowDown');
    root.settings.set('effects', 1);
    flow.pause();
    await press('ArrowDown');
    expect(heard).to.eql([]);
  });

  it('reports a file that does not load', async () => {
    await mount(`<flow-sounds move="/served/absent.wav"></flow-sounds>${stage('a')}`);
    await until(() => errorCount);
    expectError('<flow-sounds', 'move sound did not load (status 404)');
  });
});
