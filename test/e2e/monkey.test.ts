// SEED and STEPS set the run. It uses Puppeteer, because Playwright never lets a tab be hidden.
import { expect } from 'chai';
import * as fc from 'fast-check';
import { it } from 'node:test';
import puppeteer from 'puppeteer-core';
import { CHROMIUM_FLAGS, findChromium } from '../support/find-chromium.js';
import { atEnd, serveDemo } from '../support/site.js';

const KEYS =
  'ArrowUp ArrowDown ArrowDown ArrowLeft ArrowRight Enter Enter Enter Space Escape KeyF KeyO KeyJ Tab'.split(
    ' ',
  );
const share = fc.integer({ min: 2, max: 98 }).map((percent) => percent / 100);
const weighted = (weight, name, ...parts) => ({ weight, arbitrary: fc.tuple(fc.constant(name), ...parts) });
const step = fc.oneof(
  weighted(90, 'press', fc.constantFrom(...KEYS)),
  weighted(14, 'toggleKey', fc.constantFrom(...KEYS)),
  weighted(40, 'pad', fc.constantFrom(0, 0, 0, 1, 2, 9, 12, 13, 13, 14, 15), fc.nat(7)),
  weighted(16, 'click', share, share),
  weighted(16, 'tap', share, share),
  weighted(6, 'loads', fc.constantFrom('quick', 'quick', 'slow', 'failing')),
  weighted(6, 'finishLoad', fc.boolean()),
  weighted(4, 'ad', fc.nat(3)),
  weighted(3, 'plug'),
  // Left alone, it may spend the whole run in its first fight.
  weighted(2, 'goTo', fc.constantFrom('title', 'mode')),
  weighted(2, 'resize', fc.integer({ min: 320, max: 700 }), fc.integer({ min: 240, max: 500 })),
  weighted(1, 'hide'),
  weighted(1, 'reload', fc.nat(3)),
  weighted(2, 'language', fc.constantFrom('en', 'fr')),
  weighted(2, 'rebind', fc.nat(40), fc.constantFrom(...KEYS, 'KeyH', 'KeyZ', 'KeyW')),
);

/** In the page: a pad, loads that obey the monkey, and a record of faults. */
function rig() {
  const root = document.querySelector('flow-root');
  const pad = { id: 'Xbox', mapping: 'standard', connected: true, axes: [0, 0, 0, 0], buttons: [] };
  const monkey = (window.monkey = { pad, loads: 'quick', slow: [], faults: [] });
  navigator.getGamepads = () => [pad];
  dispatchEvent(new Event('gamepadconnected'));
  addEventListener('click', (event) => event.target.localName === 'a' && event.preventDefault());
  // After a second failure the loading screen offers Reload, which would take the page away in mid-step.
  const reloads = (event) =>
    event.composedPath()[0].matches('button') &&
    /^(Reload|Recharger)$/.test(event.composedPath()[0].textContent);
  addEventListener('click', (event) => reloads(event) && event.stopPropagation(), true);
  addEventListener('flow-enter', ({ detail }) => window.noteSeen(detail.name));
  addEventListener('flow-error', (event) => {
    event.preventDefault();
    if (event.detail.error.message !== 'planned') monkey.faults.push(event.detail.error.stack);
  });
  const load = () => {
    if (monkey.loads === 'failing') return Promise.reject(new Error('planned'));
    if (monkey.loads === 'slow')
      return new Promise((yes, no) =>
        monkey.slow.push((works) => (works ? yes() : no(new Error('planned')))),
      );
  };
  for (const layer of root.querySelectorAll(
    '[name=select],[name=fight],[name=results],[name=options],[name=pause]',
  )) {
    const module = window.stageflowModules[layer.src];
    layer.hooks = module ? async () => ({ ...(await module.load()).default, load }) : { load };
  }
}

/** In the page: all that the player has set and saved. */
function choices() {
  const { settings, saves } = document.querySelector('flow-root');
  return [settings, saves].map((store) =>
    Object.fromEntries(store.names.map((name) => [name, store.get(name)])),
  );
}

/** In the page: opens the Controls tab, where it can, and chooses one of its slots. */
async function startRebinding(index) {
  const root = document.querySelector('flow-root');
  const { substages, loading } = root.flow.snapshot;
  if (loading || root.flow.lifetime.over) return false;
  if (!substages.includes('options')) void root.flow.pushSubstage('options');
  await new Promise((resolve) => setTimeout(resolve));
  const options = root.querySelector('[name=options]:state(active):not([inert])');
  [...(options?.querySelector('flow-tabs').shadowRoot.querySelectorAll('[role=tab]') ?? [])].at(-1)?.click();
  await new Promise((resolve) => setTimeout(resolve));
  const slots =
    options?.querySelector('flow-rebind')?.shadowRoot.querySelectorAll('[aria-label]:is(button)') ?? [];
  const slot = slots[index % slots.length];
  slot?.focus();
  slot?.click();
  return !!slot;
}

/** In the page: what is wrong now. */
async function faults() {
  const root = document.querySelector('flow-root');
  if (root.flow.lifetime.over) await root.start();
  await new Promise((resolve) => setTimeout(resolve));
  // A Tab past the last control goes round through the browser, and the kit takes focus back a task after that.
  for (let tasks = 0; tasks < 20 && document.hasFocus() && document.activeElement === document.body; tasks++)
    await new Promise((resolve) => setTimeout(resolve));
  const { stage, substages, pauseReasons } = root.flow.snapshot;
  if (root.flow.lifetime.over) return [];
  const found = window.monkey.faults.splice(0);
  const must = (holds, rule) => holds || found.push(`${rule}, at ${stage}/${substages.join('/')}`);
  const depth = (layer) => Number(getComputedStyle(layer).zIndex);
  const layers = [...root.querySelectorAll(':is(flow-stage,flow-substage):state(active)')].sort(
    (a, b) => depth(a) - depth(b),
  );
  const top = root.querySelector('flow-loading:state(active)') ?? layers.at(-1);
  must(root.querySelectorAll('flow-stage:state(active)').length === 1, 'one stage is active');
  must(layers.map(({ name }) => name).join() === [stage, ...substages].join(), 'the screen shows the stack');
  must(
    layers.every((layer) => layer.inert === (layer !== top)),
    'all but the top layer is inert',
  );
  must(
    !document.hasFocus() || top.contains(document.activeElement),
    `focus is in the top layer, not on ${document.activeElement.localName}`,
  );
  const { bindings } = root.input;
  const actions = ['left', 'right', 'up', 'down', 'attack', 'special', 'pause'];
  const keys = actions.flatMap((action) =>
    ['keys', 'keys2'].flatMap((kind) => bindings.controls(action, kind)),
  );
  must(new Set(keys).size === keys.length, `no key has two actions: ${keys.join()}`);
  must(
    actions.every((action) => bindings.controls(action, 'keys').length),
    'each action has a key',
  );
  const title = root.querySelector('[name=title]:state(active) [data-flow-to=mode]')?.textContent;
  must(!title || title === (root.lang === 'fr' ? 'Jouer' : 'Play'), 'the title is in the language');
  must(pauseReasons.includes('hidden') === document.hidden, 'a hidden tab is a pause reason');
  for (const layer of layers) {
    const paused = pauseReasons.length > 0 || layer !== top;
    must(
      layer.visit.paused === paused && layer.matches(':state(paused)') === paused,
      'pause agrees with its reasons',
    );
  }
  for (const layer of root.querySelectorAll(
    ':is(flow-stage,flow-substage):not(:state(active),:state(leaving))',
  )) {
    must(layer.children.length === 1, `${layer.name} has no content left`);
  }
  return found;
}

it('a monkey cannot break the showcase', async () => {
  const browser = await puppeteer.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  atEnd(() => browser.close());
  const other = await browser.newPage();
  const page = await browser.newPage();
  const uncaught = [];
  let size = { width: 640, height: 360, hasTouch: true };
  page.on('pageerror', (error) => uncaught.push(error.stack));
  await page.setViewport(size);
  await page.evaluateOnNewDocument('globalThis.__name = (value) => value');
  const seen = new Set();
  await page.exposeFunction('noteSeen', (name) => void seen.add(name));
  const url = await serveDemo();
  const load = async () => {
    await page.goto(url);
    await page.evaluate(() => document.querySelector('flow-root').ready);
    await page.evaluate(rig);
  };
  await load();

  const held = new Set();
  const check = async () => [...(await page.evaluate(faults)), ...uncaught];
  const visible = (is) => page.waitForFunction(`document.hidden !== ${is}`, { polling: 5 });
  const moves = {
    press: (key) => (held.delete(key), page.keyboard.press(key)),
    toggleKey: (key) => (held.delete(key) ? page.keyboard.up(key) : (held.add(key), page.keyboard.down(key))),
    click: (x, y) => page.mouse.click((0.25 + x / 2) * size.width, y * size.height),
    tap: (x, y) => page.touchscreen.tap(x * size.width, y * size.height),
    pad: (index, lift) =>
      page.evaluate(
        (i, lifts) => {
          // The kit polls on this event too, which saves waiting for a frame. Now and then a button stays down.
          for (const pressed of lifts ? [true, false] : [true]) {
            window.monkey.pad.buttons[i] = { pressed, value: Number(pressed) };
            dispatchEvent(new Event('gamepadconnected'));
          }
        },
        index,
        lift,
      ),
    plug: () =>
      page.evaluate(
        "monkey.pad.connected = !monkey.pad.connected; dispatchEvent(new Event('gamepadconnected'))",
      ),
    loads: (manner) => page.evaluate(`monkey.loads = '${manner}'`),
    finishLoad: (works) => page.evaluate(`monkey.slow.splice(0).forEach((finish) => finish(${works}))`),
    ad: (odds) =>
      page.evaluate(`document.querySelector('flow-root').flow.${odds ? 'resume' : 'pause'}('ad')`),
    goTo: (stage) =>
      page.evaluate(
        `void document.querySelector('flow-root').flow.transition('${stage}', undefined, { unwind: true })`,
      ),
    resize: (width, height) => page.setViewport((size = { ...size, width, height })),
    async reload(odds) {
      if (odds) return;
      const before = await page.evaluate(choices);
      await load();
      expect(await page.evaluate(choices), 'what a reload keeps').to.eql(before);
      seen.add('a reload');
    },
    language: (lang) => page.evaluate(`document.querySelector('flow-root').settings.set('lang', '${lang}')`),
    async rebind(index, key) {
      const before = await page.evaluate(choices);
      if (await page.evaluate(startRebinding, index)) await moves.press(key);
      if (JSON.stringify(await page.evaluate(choices)) !== JSON.stringify(before)) seen.add('a rebinding');
    },
    async hide() {
      await other.bringToFront().then(() => visible(false));
      uncaught.push(...(await check()));
      await page.bringToFront().then(() => visible(true));
    },
  };

  const steps = await fc.sample(step, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.STEPS ?? 1500),
    unbiased: true,
  });
  for (const [i, [name, ...parts]] of steps.entries()) {
    await moves[name](...parts);
    const found = await check();
    expect(
      found,
      `${found.join('; ')} after step ${i}: ${JSON.stringify(steps.slice(Math.max(i - 5, 0), i + 1))}`,
    ).to.eql([]);
  }
  expect([...seen]).to.include.members([
    'title',
    'mode',
    'select',
    'fight',
    'options',
    'a reload',
    'a rebinding',
  ]);
});
