import { expect } from 'chai';
import { STAND_INS } from '../../cli/stand-in/stand-in.js';
import { Session } from '../../cli/stand-in/session.js';
import '../../components/flow-portal.js';
import '../../components/index.js';
import { plugPad } from '../support/pad.js';
import {
  expectError,
  focusedText,
  hasState,
  mount,
  nextTask,
  serve,
  stage,
  substage,
  takeErrors,
  until,
} from '../support/page.js';
import { click, hideTab, itWith, press, showTab } from '../support/player.js';

const GAME =
  stage(
    'title',
    `<flow-menu><button data-flow-to="game" data-flow-ad>Play</button><button id="bonus" data-flow-push="bonus" data-flow-ad="rewarded">Bonus</button>
    <a href="https://example.com/">More</a><button data-flow-to="bye">Quit</button><flow-fullscreen></flow-fullscreen></flow-menu>`,
  ) +
  stage('splash', '<flow-splash next="title" skip="none">Studio</flow-splash>') +
  stage('game', '', 'pause-menu="pause"') +
  stage('bye', '<flow-quit></flow-quit>') +
  substage(
    'pause',
    '<flow-menu><button data-flow-pop>Resume</button><button data-flow-restart>Restart</button></flow-menu>',
  ) +
  substage('bonus') +
  '<flow-loading></flow-loading><flow-portal></flow-portal>';

afterEach(() => {
  for (const name of ['PokiSDK', 'CrazyGames', 'ytgame']) delete window[name];
});

/** The game on a portal's stand-in. `prepare` gets that first. */
async function on(name, { prepare, markup = GAME, ...properties } = {}) {
  const stored = new Map();
  const session = new Session({
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
  });
  Object.assign(session, { hasInput: true, language: 'fr' });
  Object.assign(session.adTimes, { wait: 0, show: 0 });
  STAND_INS[name]?.install(window, session);
  prepare?.(session);
  const page = await mount(markup, properties);
  await nextTask();
  return {
    ...page,
    session,
    stored,
    portal: page.$('flow-portal'),
    /** The calls since it was last asked, but for those to storage. */
    async calls() {
      await nextTask();
      expect([...session.broken]).to.eql([]);
      return session.calls
        .splice(0)
        .filter((call) => !/data|^\(/i.test(call))
        .join();
    },
    shown: () =>
      [...page.root.querySelectorAll('button,a')]
        .flatMap((each) => (each.checkVisibility() ? each.textContent : []))
        .join(),
  };
}

/** A portal of the test's own, whose ads it starts and ends. */
async function withOwnAds(properties) {
  const ads = [];
  const ad = (started, id) => (ads[ads.length] = { ...Promise.withResolvers(), started, id }).promise;
  const events = [];
  const adapter = { name: 'own', ad, rewardedAd: ad, playing: (playing) => events.push(playing) };
  const page = await on('none', {
    ...properties,
    markup: GAME.replace('<flow-portal></flow-portal>', ''),
    manual: true,
  });
  const portal = Object.assign(document.createElement('flow-portal'), { adapter });
  page.root.append(portal);
  await nextTask();
  await page.root.start();
  return { ...page, portal, ads, events };
}

describe('flow-portal tells of loading and play', () => {
  const ORDERS = {
    poki: ['init', 'gameLoadingFinished', 'commercialBreak,gameplayStart', 'gameplayStop', 'gameplayStart'],
    crazygames: [
      'init,loadingStart',
      'loadingStop',
      'requestAd midgame,gameplayStart',
      'gameplayStop',
      'gameplayStart',
    ],
    youtube: ['firstFrameReady', 'gameReady', 'requestInterstitialAd', '', ''],
  };
  for (const [name, order] of Object.entries(ORDERS))
    it(`in the order of ${name}, and has its language`, async () => {
      const { calls, clock, at, root, portal } = await on(name, { initial: 'splash' });
      const seen = [await calls()];
      clock.advance(3000);
      await until(() => at() === 'title');
      seen.push(await calls());
      await press('Enter');
      await until(() => at() === 'game');
      seen.push(await calls());
      await press('Escape');
      seen.push(await calls());
      await press('ArrowDown', 'Enter');
      seen.push(await calls());
      expect([seen, portal.name, root.controller.language]).to.eql([order, name, 'fr']);
    });

  it('for a player who only ever clicks', async () => {
    const { calls, at, $ } = await on('poki');
    await click($('button'));
    await until(() => at() === 'game');
    expect(await calls()).to.equal('init,gameLoadingFinished,commercialBreak,gameplayStart');
  });

  it("only after the player's first input, by pad too, and round an ad from code in play", async () => {
    const { calls, clock, portal } = await on('poki', { initial: 'game' });
    expect(await calls()).to.equal('init,gameLoadingFinished');
    plugPad(clock).press('north');
    expect(await calls()).to.equal('gameplayStart');
    await Promise.all([portal.ad(), portal.ad()]);
    expect(await calls()).to.equal('gameplayStop,commercialBreak,gameplayStart');
  });

  for (const [name, hidden, back] of [
    ['poki', 'gameplayStop', ''],
    ['crazygames', '', 'gameplayStop'],
  ])
    itWith('a second tab', `in a hidden tab as ${name} wants`, async () => {
      const { calls, at } = await on(name, { initial: 'game' });
      await press('x');
      await calls();
      await hideTab();
      expect([await calls(), at()]).to.eql([hidden, 'game/pause']);
      // As when focus comes back before the tab shows.
      dispatchEvent(new Event('focus'));
      expect(await calls()).to.equal('');
      await showTab();
      await press('ArrowDown');
      expect(await calls()).to.equal(back);
    });
});

describe('flow-portal hides or leaves undone', () => {
  for (const [name, shown, fullscreen] of [
    ['none', 'Play,More,Quit', true],
    ['poki', 'Play,Bonus,More,Quit', true],
    ['crazygames', 'Play,Bonus,More,Quit', false],
    ['youtube', 'Play,Bonus', true],
  ])
    it(`what ${name} has no use for`, async () => {
      const page = await on(name);
      expect([page.shown(), !!page.$('flow-fullscreen').shadowRoot.querySelector('button')]).to.eql([
        shown,
        fullscreen,
      ]);
    });

  it('a link and an unskippable splash, on Poki', async () => {
    const { $, calls, at } = await on('poki', { initial: 'splash' });
    await press('x');
    await calls();
    await click($('a'));
    expect([at(), await calls()]).to.eql(['title', 'openExternalLink https://example.com/']);
  });

  it('a quit and the cancelling of Escape, on YouTube', async () => {
    const { flow, at, root } = await on('youtube');
    await flow.transition('bye');
    await until(() => at() === 'title');
    await flow.transition('game');
    const escapes = [];
    const { hear } = root.input.keyboard;
    root.input.keyboard.hear = (event) => (escapes.push(event), hear.call(root.input.keyboard, event));
    await press('Escape', 'Escape', 'Escape');
    expect([at(), escapes.length > 5, escapes.some((event) => event.defaultPrevented)]).to.eql([
      'game/pause',
      true,
      false,
    ]);
  });

  it('nothing where there is no portal: a break is no wait, and a reward is refused', async () => {
    const { at, portal, $ } = await on('none');
    $('button').click();
    expect([at(), portal.name, await portal.rewardedAd(), hasState(portal, 'ads')]).to.eql([
      'game',
      undefined,
      false,
      false,
    ]);
  });

  it('and with no flow-portal a rewarded request is a mistake', async () => {
    const { at, $ } = await mount(GAME.replace('<flow-portal></flow-portal>', ''));
    await click($('#bonus'));
    expectError('data-flow-ad needs a <flow-portal>');
    expect(at()).to.equal('title');
  });
});

describe("a portal's mute and pause", () => {
  for (const name of ['crazygames', 'youtube'])
    it(`${name} mutes from the start, whatever the game sets, and leaves the game's own mute`, async () => {
      const { root, session } = await on(name, { prepare: (it) => it.set('muted', true) });
      root.muted = false;
      expect(root.controller.muted).to.equal(true);
      session.set('muted', false);
      expect(root.controller.muted).to.equal(false);
      root.muted = true;
      for (const muted of [true, false]) session.set('muted', muted);
      expect(root.controller.muted).to.equal(true);
    });

  it('YouTube stops all frames, with a pad too, and play comes back behind its pause menu', async () => {
    const { session, clock, at, root } = await on('youtube', { initial: 'game' });
    const pad = plugPad(clock);
    session.set('paused', true);
    await nextTask();
    expect([clock.pending.frames, root.controller.muted]).to.eql([0, true]);
    pad.hold('south');
    session.set('paused', false);
    clock.frames(2);
    expect(at()).to.equal('game/pause');
    pad.release('south');
    pad.press('south');
    expect(at()).to.equal('game');
  });
});

describe('an ad', () => {
  for (const name of ['poki', 'crazygames', 'youtube'])
    for (const ad of ['plays', 'none', 'skipped', 'fails'])
      it(`that ${ad} on ${name} gives a reward only if it was earned, and the menu works again`, async () => {
        const { at, session, $, calls, root, log } = await on(name, { prepare: (it) => it.set('ad', ad) });
        await press('ArrowDown', 'Enter');
        await until(() => !session.ad && root.controller.top.visit);
        await calls();
        expect([at(), log.filter((entry) => entry === '+bonus').length]).to.eql(
          ad === 'plays' ? ['title/bonus', 1] : ['title', 0],
        );
        if (ad === 'plays') return;
        expect(focusedText()).to.equal('bonus');
        await click($('button'));
        await until(() => at() === 'game');
      });

  it("gives no reward by a click's handler", async () => {
    const { $ } = await on('poki');
    $('#bonus').onclick = () => expect.fail('rewarded');
    await click($('#bonus'));
    expectError('onclick would run before the ad');
  });

  it('takes input from its request, and sound only from its start', async () => {
    const { ads, root, at, $, clock } = await withOwnAds();
    const box = $('button').getBoundingClientRect();
    await press('Enter', 'Enter', 'ArrowDown', 'Enter', 'Escape');
    await click([box.left + 5, box.top + 5]);
    plugPad(clock).press('south');
    expect([ads.length, at(), root.controller.muted]).to.eql([1, 'title', false]);
    ads[0].started();
    expect([root.controller.muted, hasState(root, 'suspended')]).to.eql([true, true]);
    ads[0].resolve();
    await nextTask();
    expect([at(), root.controller.muted]).to.eql(['game', false]);
  });

  it('that never starts is given up on; if it then does, the game stops for it', async () => {
    const { ads, root, at, clock, events } = await withOwnAds();
    await press('Enter');
    clock.advance(10_000);
    await nextTask();
    expect([at(), events]).to.eql(['game', [true]]);
    ads[0].started();
    expect([root.controller.suspended, events]).to.eql([true, [true, false]]);
    ads[0].resolve();
    await nextTask();
    expect([root.controller.suspended, at(), events]).to.eql([false, 'game', [true, false, true]]);
  });

  it('that never ends is given up on, and play waits behind its pause menu', async () => {
    const { ads, at, clock } = await withOwnAds();
    await press('Enter');
    ads[0].started();
    clock.advance(90_000);
    await nextTask();
    expect(at()).to.equal('game/pause');
    await press('Enter');
    expect(at()).to.equal('game');
  });

  it('gives a reward that is earned late once, to markup and to code', async () => {
    const { ads, at, clock, portal } = await withOwnAds();
    const late = [];
    portal.addEventListener('flow-late-reward', ({ detail }) => late.push(detail.id));
    const [first, second] = [portal.rewardedAd('coins'), portal.rewardedAd('coins')];
    clock.advance(10_000);
    expect([await first, await second, ads.length]).to.eql([false, false, 1]);
    await nextTask();
    expect(portal.shadowRoot.textContent).to.contain('no ad to watch');
    await press('ArrowDown', 'Enter');
    clock.advance(10_000);
    for (const ad of ads) ad.resolve(true);
    await nextTask();
    expect([late, ads.map(({ id }) => id), at()]).to.eql([['coins'], ['coins', 'bonus'], 'title/bonus']);
  });

  for (const name of ['poki', 'crazygames'])
    it(`is not offered under an ad blocker on ${name}, and play is still told of`, async () => {
      const { shown, calls } = await on(name, { prepare: (it) => it.set('adBlocker', true) });
      await calls();
      expect(shown()).not.to.contain('Bonus');
      await press('Enter');
      expect(await calls()).to.equal('gameplayStart');
    });
});

describe('an SDK keeps nobody from playing', () => {
  it('that throws from every call', async () => {
    const fail = () => expect.fail('boom');
    const prepare = () =>
      Object.assign(window.PokiSDK, {
        gameLoadingFinished: fail,
        gameplayStart: fail,
        commercialBreak: fail,
        getLanguage: fail,
      });
    const { at } = await on('poki', { prepare });
    await press('Enter');
    await until(() => at() === 'game');
    expectError('<flow-portal>', 'boom');
  });

  it('that answers late, and is then told how things stand', async () => {
    const answer = Promise.withResolvers();
    const prepare = () => {
      const { init } = window.PokiSDK;
      window.PokiSDK.init = () => answer.promise.then(init);
    };
    const starting = on('poki', { prepare });
    await until(() => document.querySelector('flow-root')?.controller.loading);
    document.querySelector('flow-root').clock.advance(3000);
    const { at, calls } = await starting;
    await press('Enter');
    expect([at(), await calls()]).to.eql(['game', '']);
    answer.resolve();
    expect(await calls()).to.equal('init,gameLoadingFinished,gameplayStart');
  });

  it("that is disabled, off its portal; the browser's storage is then used", async () => {
    const { root, portal, calls } = await on('crazygames', {
      prepare: () => (window.CrazyGames.SDK.environment = 'disabled'),
    });
    expect([await root.saves.set('level', 2), portal.name, await calls(), root.forbidden]).to.eql([
      true,
      undefined,
      'init',
      [],
    ]);
    expect(localStorage.getItem('stageflow-saves:test')).to.contain('level');
  });
});

describe("a portal's storage", () => {
  for (const name of ['crazygames', 'youtube']) {
    it(`on ${name} takes over what the player had in the browser, which stays there`, async () => {
      const earlier = '{"version":1,"values":{"old":{"version":1,"value":7}}}';
      localStorage.setItem('stageflow-saves:test', earlier);
      const { root, stored } = await on(name);
      root.settings.set('music', 0.5);
      expect([root.saves.get('old'), await root.saves.set('new', 8)]).to.eql([7, true]);
      await until(() => [...stored.values()].join().includes('music'));
      expect([...stored.values()].join()).to.match(/old.*new/);
      expect({ ...localStorage }).to.eql({ 'stageflow-saves:test': earlier });
    });

    it(`on ${name} fails, is told of, and is tried again`, async () => {
      const { root, session, clock, stored } = await on(name);
      session.set('storageFails', true);
      expect([await root.saves.set('level', 2), hasState(root, 'unsaved')]).to.eql([false, true]);
      expectError('"level" could not be stored');
      session.set('storageFails', false);
      clock.advance(1000);
      await until(() => [...stored.values()].join().includes('level'));
    });

    it(`on ${name} has an embedded game's localStorage, however that is written`, async () => {
      localStorage.setItem('best', '5');
      localStorage.setItem('gone', 'x');
      const url = await serve(
        'game.html',
        `<!doctype html><script>
          localStorage.best = Number(localStorage.getItem('best')) + 1;
          localStorage.setItem('runs', Number(localStorage.runs ?? 0) + 1);
          delete localStorage.gone;
          var seen = [JSON.stringify(Object.entries(localStorage).sort()), localStorage.length, 'gone' in localStorage, localStorage instanceof Storage, document.compatMode];
        </script>`,
      );
      const markup = `${stage('game', `<flow-embed src="${url}"></flow-embed>`)}<flow-portal></flow-portal>`;
      const { $, flow, stored } = await on(name, { markup, clock: undefined });
      await $('flow-embed').ready;
      await flow.restart();
      await $('flow-embed').ready;
      expect([...$('flow-embed').window.seen]).to.eql([
        '[["best","7"],["runs","2"]]',
        2,
        false,
        true,
        'CSS1Compat',
      ]);
      await until(() => /best\W+7/.test([...stored.values()].join()));
      expect({ ...localStorage }).to.eql({ best: '5', gone: 'x' });
    });
  }

  it('on YouTube keeps what a build from before the kit has saved', async () => {
    const { root, stored } = await on('youtube', { prepare: (it) => it.stored.setItem('data', 'level=9') });
    await root.saves.set('new', 1);
    expect(JSON.parse(stored.get('data')).items['']).to.equal('level=9');
  });

  it('on YouTube saves nothing after a load that failed', async () => {
    const markup = `${stage('game')}<flow-portal></flow-portal>`;
    const { root, session } = await on('youtube', { markup, prepare: (it) => it.set('storageFails', true) });
    expect([
      await root.saves.set('level', 1),
      session.calls.includes('saveData'),
      takeErrors().length,
    ]).to.eql([false, false, 2]);
  });
});
