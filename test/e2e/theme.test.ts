import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { write } from '../support/consumer.js';
import { arrive, inspect, open, scratchFolder, serveFolder } from '../support/site.js';

const many = (length, make) => Array.from({ length }, (_, i) => make(i)).join('');

const SCREENS = {
  title: `<h1>Moth Run: The Last Lantern</h1><p>Best: 0</p><flow-menu>${many(5, (i) => `<button>Item ${i}</button>`)}</flow-menu>`,
  options: `<h2>Options</h2><flow-settings><flow-menu>
    <fieldset><legend>Level</legend>${['Easy', 'Normal', 'Hard'].map((name) => `<label><input type="radio" name="level" value="${name}"> ${name}</label>`).join('')}</fieldset>
    <label for="who">Name</label><input id="who" name="who">
    ${many(5, (i) => `<label><input type="checkbox" name="o${i}"> Option ${i}</label>`)}
    <flow-rebind actions="left right"></flow-rebind><button>Done</button></flow-menu></flow-settings>`,
  help: `<section><h2>How to play</h2>${many(6, () => `<p>${'Fly towards the light, and keep clear of the bats. '.repeat(4)}</p>`)}<ul><li>One<li>And another</ul><button>Got it</button></section>`,
  score: 'Score: <b>7</b> <flow-menu><button>OK</button></flow-menu>',
};

const url = await serveFolder(
  write(scratchFolder(), {
    'kit.js': readFileSync('dist/stageflow.min.js'),
    'index.html': `<!doctype html><html lang="en"><title>Theme</title><meta name="viewport" content="width=device-width"><script src="kit.js"></script>
      <flow-root name="theme" role="main"><flow-stage name="game"></flow-stage><flow-touch></flow-touch>
      ${Object.entries(SCREENS)
        .map(
          ([name, content]) =>
            `<flow-substage name="${name}"><template>${content}</template></flow-substage>`,
        )
        .join('')}</flow-root>`,
  }),
);

/** Whether, once scrolled to, all of a control can be seen, with nothing spilling out of it. */
function isWhole(control) {
  control.scrollIntoView({ block: 'center' });
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const seen = (y) => control.contains(control.getRootNode().elementFromPoint((left + right) / 2, y));
  return (
    seen(top + 3) &&
    seen(bottom - 3) &&
    left >= 0 &&
    right <= innerWidth &&
    control.scrollWidth <= control.clientWidth + 1
  );
}

describe('the theme keeps every control of ordinary markup in reach', () => {
  for (const [width, height, hasTouch] of [
    [3840, 2160],
    [1280, 720],
    [640, 360],
    [390, 750, true],
    [844, 340, true],
    [390, 219, true],
    [203, 720, true],
  ]) {
    it(`at ${width}×${height}`, async () => {
      const page = await open(url, { viewport: { width, height }, hasTouch, isMobile: hasTouch });
      await arrive(page, 'game');
      for (const name of Object.keys(SCREENS)) {
        await page.evaluate(
          `document.querySelector('flow-root').flow.restart(), document.querySelector('flow-root').flow.pushSubstage('${name}')`,
        );
        await inspect(page, `theme-${width}x${height}-${name}`);
        const cut = [];
        for (const control of await page.locator(`[name=${name}]`).locator('button,label').all()) {
          if (!(await control.evaluate(isWhole))) cut.push(await control.textContent());
        }
        expect(cut, name).to.eql([]);
      }
    });
  }
});
