// Retry against a real server that fails and then recovers. Each browser remembers failed imports in its own way.
import { executeServerCommand } from '@web/test-runner-commands';
import { expect } from 'chai';
import { framed, nextEvent, serve, until } from '../support/page.js';
import { browser, click } from '../support/player.js';

const page = (attribute, script = '') => `<!doctype html><script src="/dist/stageflow.min.js"></script>
  <flow-root><flow-stage name="title"><button data-flow-to="game">Play</button></flow-stage>
    <flow-stage name="game" ${attribute}></flow-stage><flow-stage name="other" src="./other.js"></flow-stage>
    <flow-loading></flow-loading></flow-root>
  <script>
    addEventListener('flow-error', (event) => event.preventDefault());
    window.clock = new Stageflow.ManualClock();
    const old = document.querySelector('flow-root');
    old.replaceWith(Object.assign(document.importNode(old, true), { clock }));
  </script>${script}`;
const code = (text) =>
  `import { show } from './shared.js'; export default { enter: (_, visit) => show(visit, '${text}') };`;
const MODULES = {
  'game.js': code('Playing'),
  'other.js': code('Other'),
  'shared.js': 'export const show = (visit, text) => visit.element.append(text);',
};
const HOOKS = `<script type="module">document.querySelector('[name=game]').hooks = () => import('./game.js')</script>`;

const GAMES = {
  'a src': () => ({ ...MODULES, 'index.html': page('src="./game.js"') }),
  'a hooks function': () => ({ ...MODULES, 'index.html': page('', HOOKS) }),
  'a chunk of the Vite plugin': () =>
    executeServerCommand('vite-build', { ...MODULES, 'index.html': page('src="./game.js"') }),
};

/** Presses Play while one file has a fault. */
async function start(build, faulty, fault) {
  const files = await build();
  const folder = `/served/${crypto.randomUUID()}/`;
  const broken = Object.keys(files).find((name) => name.includes(faulty));
  for (const [name, text] of Object.entries(files))
    await serve('', name === broken ? fault : text, folder + name);
  const frame = await framed(`${folder}index.html`);
  const $ = (selector) => frame.contentDocument.querySelector(selector);
  const button = (label) =>
    [...$('flow-loading').shadowRoot.querySelectorAll('button'), $('button')].find(
      ({ textContent }) => textContent === label,
    );
  const choose = async (label) => {
    await until(() => button(label));
    await click(button(label));
  };
  await $('flow-root').ready;
  await choose('Play');
  return {
    frame,
    button,
    choose,
    // With a query, or Chromium would queue this behind the request that hangs.
    recover: () => serve('', files[broken], `${folder}${broken}?recover`),
    playing: () => until(() => $('[name=game]').textContent === 'Playing'),
  };
}

afterEach(() => fetch('/served/', { method: 'DELETE' }));

for (const [kind, build] of Object.entries(GAMES)) {
  describe(`Retry loads ${kind}`, () => {
    it('that answered 503 twice', async () => {
      const { choose, button, recover, playing } = await start(build, 'game', '503');
      await choose('Retry');
      await until(() => button('Reload'));
      await recover();
      await choose('Retry');
      await playing();
    });

    // The kit cannot tell which address a function of the game's own is waiting for.
    if (kind !== 'a hooks function') {
      it('that never answered', async () => {
        const { frame, choose, recover, playing } = await start(build, 'game', 'hang');
        await until(() => frame.contentDocument.querySelector('flow-root').flow.snapshot.loading);
        frame.contentWindow.clock.advance(60_000);
        await recover();
        await choose('Retry');
        await playing();
      });
    }

    it('whose own import answered 503, or else Reload does', async () => {
      const { frame, choose, button, recover, playing } = await start(build, 'shared', '503');
      await until(() => button('Retry'));
      await recover();
      await choose('Retry');
      if (browser === 'firefox') {
        const reloaded = nextEvent(frame, 'load');
        await choose('Reload');
        await reloaded;
        await frame.contentDocument.querySelector('flow-root').ready;
        await choose('Play');
      }
      await playing();
    });
  });
}

it('Back and then Play asks again for a src that never answered', async () => {
  const { frame, choose, recover, playing } = await start(GAMES['a src'], 'game', 'hang');
  await until(() => frame.contentDocument.querySelector('flow-root').flow.snapshot.loading);
  frame.contentWindow.clock.advance(3000);
  await choose('Back');
  await recover();
  await choose('Play');
  await playing();
});

it('Retry loads a src that threw as it ran', async () => {
  const flaky = `if (!window.ran) throw (window.ran = new Error('no assets')); ${code('Playing')}`;
  const { choose, playing, frame } = await start(GAMES['a src'], 'game', flaky);
  await choose('Retry');
  await playing();
  expect(frame.contentWindow.ran.message).to.equal('no assets');
});
