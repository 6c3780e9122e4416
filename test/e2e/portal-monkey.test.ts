// SEED and PORTAL_STEPS set the run.
import { expect } from 'chai';
import * as fc from 'fast-check';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { PORTALS } from '../../cli/portals.js';
import { brokenRules, gameIn, OLD_GAME, OLD_SCRIPT, previewOf, stageflow } from '../support/command.js';
import { write } from '../support/consumer.js';
import { plugPad } from '../support/e2e-players.js';
import { open, scratchFolder } from '../support/site.js';

/** It has music, a tone, saves, both kinds of ad, and things that some portal forbids. */
const NATIVE = `<script src="stageflow.min.js"></script><flow-root name="native" orientation="portrait">
  <flow-strings lang="fr"><script type="application/json">{ "Play": "Jouer" }</script></flow-strings>
  <flow-music src="dusk.wav"></flow-music><flow-sounds move="move.wav"></flow-sounds>
  <flow-stage name="splash"><template><flow-splash next="title" skip="none" duration="0.3s">Studio</flow-splash></template></flow-stage>
  <flow-stage name="title"><template><flow-menu>
    <button data-flow-to="game" data-flow-ad>Play</button><button data-flow-to="game" data-flow-ad="rewarded" data-flow-data="true">Play with a shield</button>
    <a href="https://outside.invalid/" onclick="return !window.CrazyGames">More</a>
  </flow-menu></template></flow-stage>
  <flow-stage name="game" pause-menu="pause" id="game"><template><flow-canvas></flow-canvas><b data-flow-text="saves.jumps"></b></template></flow-stage>
  <flow-substage name="pause"><template><flow-menu>
    <button data-flow-pop data-flow-ad>Resume</button><button data-flow-restart>Restart</button><button data-flow-to="title">Title</button>
  </flow-menu></template></flow-substage>
  <flow-touch></flow-touch><flow-loading></flow-loading><flow-portal></flow-portal></flow-root>
  <script>
    const { saves } = document.querySelector('flow-root');
    game.hooks = {
      load: () => new Promise((resolve) => setTimeout(resolve, 20)),
      enter(shield, visit) {
        const { context, output } = sound = Stageflow.audio();
        const tone = new OscillatorNode(context);
        visit.add(sound);
        tone.connect(output);
        tone.start();
        visit.add({ update() {}, input: ({ pressed }) => void (pressed && saves.set('jumps', (saves.get('jumps') ?? 0) + 1)) });
        visit.after(1500, () => document.querySelector('flow-portal').ad());
      },
    };
  </script>`;

const GAMES = {
  native({ script }) {
    const folder = write(scratchFolder(), {
      'index.html': `<!doctype html><script src="${script}"></script>${NATIVE}`,
      'stageflow.min.js': readFileSync('dist/stageflow.min.js'),
    });
    cpSync('demo/sounds', folder, { recursive: true });
    return folder;
  },
  wrapped({ name }) {
    const folder = write(scratchFolder(), { 'old/index.html': OLD_GAME, 'old/js/main é.js': OLD_SCRIPT });
    expect(
      stageflow(folder, 'wrap', 'old', '--out', 'out', '--size', '320x200', '--portal', name).status,
    ).to.equal(0);
    return join(folder, 'out');
  },
};

const share = fc.integer({ min: 2, max: 98 }).map((percent) => percent / 100);
const weighted = (weight, name, ...parts) => ({ weight, arbitrary: fc.tuple(fc.constant(name), ...parts) });
const rarely = fc.nat(3).map((odds) => odds === 0);
const step = fc.oneof(
  weighted(
    50,
    'press',
    fc.constantFrom('ArrowUp', 'ArrowDown', 'ArrowRight', 'Enter', 'Enter', 'Space', 'Escape'),
  ),
  weighted(20, 'pad', fc.constantFrom(0, 0, 1, 9, 12, 13, 15)),
  weighted(8, 'click', share, share),
  weighted(8, 'set', fc.constant('ad'), fc.constantFrom('plays', 'plays', 'none', 'skipped', 'fails')),
  weighted(12, 'set', fc.constantFrom('muted', 'paused', 'storageFails'), rarely),
  weighted(2, 'set', fc.constant('adBlocker'), rarely),
  weighted(2, 'leave'),
  weighted(2, 'linger'),
  weighted(1, 'reload'),
);

for (const portal of PORTALS.filter(({ script }) => script)) {
  for (const [kind, make] of Object.entries(GAMES)) {
    it(`a monkey breaks no rule of ${portal.name} in a ${kind} game`, async () => {
      const page = await open(await previewOf(make(portal), portal.name), {
        viewport: { width: 980, height: 360 },
        prepare: plugPad,
        // Its own failing storage, and a load that its reload cuts short.
        expected: /could not be (read|stored)|was set without|Failed to fetch/,
      });
      const game = await gameIn(page);
      await page.evaluate('Object.assign(standIn.adTimes, { wait: 30, show: 60 })');
      const moves = {
        press: (key) => page.keyboard.press(key),
        click: (x, y) => page.mouse.click(220 + x * 200, y * 360),
        pad: (index) =>
          game.evaluate((i) => {
            // The kit polls on this event too, which saves waiting for a frame.
            for (const pressed of [true, false]) {
              window.pad.buttons[i] = { pressed, value: Number(pressed) };
              dispatchEvent(new Event('gamepadconnected'));
            }
          }, index),
        set: (name, value) =>
          page.evaluate(
            `standIn.portal.switches.includes('${name}') && standIn.set('${name}', ${JSON.stringify(value)})`,
          ),
        leave: () =>
          page
            .evaluate("document.querySelector('h1').tabIndex = -1; document.querySelector('h1').focus()")
            .then(() => moves.click(0, 0)),
        // For as long as the stand-in needs to notice a sound or a loop, and with an ad that lasts as long.
        async linger() {
          await page.evaluate('standIn.adTimes.show = 600');
          await moves.press('Enter');
          await page.evaluate('standIn.looked(6).then(() => (standIn.adTimes.show = 60))');
        },
        async reload() {
          // Not a real click: the monkey may have chosen Fullscreen, which covers the button.
          const button = page.getByRole('button');
          await Promise.all([
            page.waitForEvent('framenavigated', (frame) => frame === game),
            button.dispatchEvent('click'),
          ]);
          await gameIn(page);
        },
      };
      const steps = await fc.sample(step, {
        seed: Number(process.env.SEED ?? 1),
        numRuns: Number(process.env.PORTAL_STEPS ?? 400),
        unbiased: true,
      });
      for (const [name, ...parts] of steps) await moves[name](...parts);
      expect(await brokenRules(page), await page.evaluate('standIn.calls.slice(-30).join()')).to.eql([]);

      // It is still a game that can be played, and has ads.
      for (const name of ['muted', 'paused', 'storageFails', 'adBlocker']) await moves.set(name, false);
      await moves.reload();
      await game.getByRole('button', { name: 'Play', exact: true }).click();
      await game.waitForFunction(() => document.querySelector('flow-root').controller.playing);
      expect(
        await page.evaluate('standIn.calls.filter((call) => call.startsWith("(the ad")).length'),
      ).to.be.above(1);
      expect(await brokenRules(page)).to.eql([]);
    });
  }
}
