// Each rule of each stand-in portal, broken on purpose by a page that has no shell.
import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { portalNamed } from '../../cli/portals.js';
import { brokenRules, gameIn, previewOf } from '../support/command.js';
import { write } from '../support/consumer.js';
import { open, scratchFolder } from '../support/site.js';

const TONE =
  'var sound = new AudioContext(), tone = sound.createOscillator(); tone.connect(sound.destination); tone.start();';
const html = (markup) => `document.body.insertAdjacentHTML('beforeend', ${JSON.stringify(markup)});`;
const shell = (
  markup,
) => `await new Promise((onload) => document.head.append(Object.assign(document.createElement('script'), { src: 'kit.js', onload })));
  ${html(`<flow-root style="height: 100vh">${markup}</flow-root>`)} await document.querySelector('flow-root').ready;`;
const MENU = shell('<flow-stage name="a"><flow-menu><button>A</button></flow-menu></flow-stage>');
const CHOOSE = "document.querySelector('button').click();";
const POKI = 'await PokiSDK.init(); PokiSDK.gameLoadingFinished();';
const CRAZY = 'var { game, ad } = CrazyGames.SDK; await CrazyGames.SDK.init();';
// The browser refuses it by the page's policy, so it is never sent.
const OUTSIDE = "fetch('https://outside.invalid/').catch(() => {})";
const set = (name) => `parent.standIn.set('${name}', true);`;

/** By a part of each rule. A click has been made, unless the script says otherwise. */
const BREACHES = {
  poki: {
    'init() first': 'PokiSDK.gameLoadingFinished()',
    'gameLoadingFinished() before': 'await PokiSDK.init(); PokiSDK.gameplayStart()',
    'first input': `${POKI} parent.standIn.hasInput = false; PokiSDK.gameplayStart()`,
    'twice running': `${POKI} PokiSDK.gameplayStart(); PokiSDK.gameplayStart()`,
    'event may come during an ad': `${POKI} PokiSDK.commercialBreak(); PokiSDK.gameplayStart()`,
    'before a break': `${POKI} PokiSDK.gameplayStart(); PokiSDK.rewardedBreak()`,
    'one ad at a time': `${POKI} PokiSDK.commercialBreak(); PokiSDK.commercialBreak()`,
    'no sound during an ad': `${POKI} ${TONE} PokiSDK.commercialBreak()`,
    'no input from the request': `${POKI} ${MENU} PokiSDK.commercialBreak(); ${CHOOSE}`,
    openExternalLink: `${html('<a href="https://outside.invalid/">More</a>')} document.querySelector('a').click()`,
    'no outside requests: outside.invalid': OUTSIDE,
    skippable: shell(
      '<flow-stage name="a"><flow-splash skip="none" duration="99s">A</flow-splash></flow-stage>',
    ),
    'no scrolling': html('<p style="height: 9999px">'),
  },
  crazygames: {
    'init() first': 'CrazyGames.SDK.game.loadingStart()',
    'no ad in play': `${CRAZY} game.gameplayStart(); ad.requestAd('midgame', {})`,
    'for lost focus': `${CRAZY} game.gameplayStart(); parent.document.querySelector('button').focus(); game.gameplayStop()`,
    'only from adStarted': `${CRAZY} ${MENU} document.querySelector('flow-root').suspend('ad'); ad.requestAd('midgame', {})`,
    'has muted': `${TONE} ${set('muted')}`,
    fullscreen: html('<button>Full screen</button>'),
    '11 px': html('<p style="font-size: 10px">Small print</p>'),
  },
  youtube: {
    'firstFrameReady() before': 'ytgame.game.gameReady()',
    'during a splash': `${shell('<flow-stage name="a"><flow-splash duration="99s">A</flow-splash></flow-stage>')} ytgame.game.firstFrameReady(); ytgame.game.gameReady()`,
    'must succeed before': "ytgame.game.saveData('x')",
    'only by saveData': "localStorage.setItem('a', 'b')",
    'Page Visibility': "document.addEventListener('visibilitychange', () => {})",
    'navigator.language': 'navigator.language',
    Escape:
      "onkeydown = (event) => event.preventDefault(); dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', cancelable: true }))",
    'Run no loop': `(function loop() { requestAnimationFrame(loop); })(); ${set('paused')}`,
    'no input between': `${MENU} ${set('paused')} ${CHOOSE}`,
    'has muted': `${set('muted')} var frame = document.body.appendChild(document.createElement('iframe')); frame.contentWindow.eval('${TONE}')`,
    'no quit button': html('<button>Quit game</button>'),
    'no links': html('<a href="https://outside.invalid/">More</a>'),
    'no outside requests': OUTSIDE,
    'lock the orientation': "screen.orientation.lock('landscape').catch(() => {})",
    'safe integer': 'ytgame.engagement.sendScore({ value: 1.5 })',
  },
};

const folderWith = (script) =>
  write(scratchFolder(), {
    'index.html': `<!doctype html><script src="${script}"></script><body style="margin: 0">`,
    'kit.js': readFileSync('dist/stageflow.min.js'),
  });

const blankPageOn = (name) => previewOf(folderWith(portalNamed(name).script), name);

for (const [name, breaches] of Object.entries(BREACHES)) {
  const url = await blankPageOn(name);
  describe(`the stand-in for ${name} reports`, () => {
    for (const [rule, script] of Object.entries(breaches))
      it(rule, async () => {
        const page = await open(url, { expected: /Content Security Policy/ });
        const game = await gameIn(page);
        await page.mouse.click(200, 200);
        expect(await brokenRules(page)).to.eql([]);
        await game.evaluate(`(async () => { ${script} })()`);
        await page.getByRole('log').getByText(rule).waitFor();
      });
  });
}

it("a stand-in reports a page that does not load its portal's script", async () => {
  const page = await open(await previewOf(folderWith('kit.js'), 'poki'));
  await page.getByRole('log').getByText("must load the portal's script").waitFor();
});

it('a stand-in hears nothing from a context whose time stands still, as while a sound card starts', async () => {
  const page = await open(await blankPageOn('youtube'));
  const game = await gameIn(page);
  await page.mouse.click(200, 200);
  await game.evaluate(
    `${TONE} Object.defineProperty(sound, 'currentTime', { value: 1, configurable: true }); ${set('muted')}`,
  );
  await page.evaluate('standIn.looked(10)');
  expect(await brokenRules(page)).to.eql([]);
  await game.evaluate('delete sound.currentTime');
  await page.getByRole('log').getByText('has muted').waitFor();
});
