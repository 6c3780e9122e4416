// Four players, each with one device, who work the menus by what they see.
import { expect } from 'chai';
import { PAD_BUTTONS } from '../../src/input/pad-layouts.js';
import { wayTo } from './sight.js';

const DOUBLE_TAP_MS = 450;
const WAYS = ['up', 'down', 'left', 'right'];
const TOP = ':is(flow-stage,flow-substage):state(active):not([inert])';

export const control = (page, name) =>
  page
    .locator(TOP)
    .locator('button,a,label')
    .filter({ hasText: name })
    .or(page.locator(TOP).getByLabel(name).and(page.locator('button')))
    .first();

const tiltOf = (ways) => [
  ways.includes('right') - ways.includes('left'),
  ways.includes('down') - ways.includes('up'),
];

function steering(page, press, hold) {
  const reach = async (name) => {
    for (let steps = 0, way; (way = await control(page, name).evaluate(wayTo)); steps++) {
      expect(steps, `steps to ${name}`).to.be.below(30);
      await press(way);
    }
  };
  return {
    press,
    hold,
    choose: (name) => reach(name).then(() => press('confirm')),
    raise: (name) => reach(name).then(() => press('right')),
  };
}

export function keyboardPlayer(page) {
  const keys = {
    up: 'ArrowUp',
    down: 'ArrowDown',
    left: 'ArrowLeft',
    right: 'ArrowRight',
    confirm: 'Enter',
    back: 'Escape',
    pause: 'Escape',
    attack: 'f',
    serve: 'Space',
    other: 'h',
  };
  const hold = async (...ways) => {
    for (const way of WAYS) await page.keyboard[ways.includes(way) ? 'down' : 'up'](keys[way]);
  };
  return {
    ...steering(page, (action) => page.keyboard.press(keys[action]), hold),
    tab: async (name) => {
      const tab = page.getByRole('tab', { name });
      while (!(await page.locator('[role=tab]:focus').count())) await page.keyboard.press('ArrowUp');
      while ((await tab.getAttribute('aria-selected')) !== 'true') await page.keyboard.press('ArrowRight');
    },
  };
}

/** Give this to `open` as `prepare`, for `padPlayer`. */
export const plugPad = (page) =>
  page.addInitScript((count) => {
    const buttons = Array.from({ length: count }, () => ({ pressed: false, value: 0 }));
    window.pad = { id: 'Xbox', mapping: 'standard', connected: true, axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  }, PAD_BUTTONS.length);

export function padPlayer(page) {
  const buttons = {
    confirm: 'south',
    back: 'east',
    pause: 'start',
    attack: 'south',
    serve: 'south',
    other: 'north',
    tab: 'rb',
    done: 'start',
  };
  const push = async (index) => {
    for (const pressed of [true, false]) {
      window.pad.buttons[index] = { pressed, value: Number(pressed) };
      for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    }
  };
  // A press that follows a link never ends, because its page has gone.
  const press = (action) =>
    new Promise((resolve, reject) => {
      page.once('load', resolve);
      page
        .evaluate(push, PAD_BUTTONS.indexOf(buttons[action] ?? `dpad-${action}`))
        .then(resolve, (error) => (/navigation/.test(error.message) ? resolve() : reject(error)))
        .finally(() => page.off('load', resolve));
    });
  const hold = (...ways) => page.evaluate((tilt) => void window.pad.axes.splice(0, 2, ...tilt), tiltOf(ways));
  return {
    ...steering(page, press, hold),
    async tab(name) {
      while ((await page.getByRole('tab', { name }).getAttribute('aria-selected')) !== 'true')
        await press('tab');
    },
  };
}

/** `act` is `tap` or `click`. */
function pointing(page, act) {
  let last = 0;
  /** No quicker than a player who looks first. The browser would take two such presses for a double one. */
  async function point(target, options) {
    await page.waitForTimeout(Math.max(last + DOUBLE_TAP_MS - Date.now(), 0));
    await target[act](options);
    last = Date.now();
  }
  return {
    press: (action) =>
      action === 'confirm'
        ? point(page.locator('flow-root'), { position: { x: 200, y: 200 } })
        : point(page.locator('flow-touch').getByRole('button', { name: action })),
    choose: (name) => point(control(page, name)),
    tab: (name) => point(page.getByRole('tab', { name })),
    async raise(name) {
      const field = control(page, name).locator('input,select');
      // A select opens the browser's own picker, which no driver can reach.
      if (await field.evaluate(({ localName }) => localName === 'select'))
        return field.selectOption({ index: 1 });
      const { width, height } = await field.boundingBox();
      return point(field, { position: { x: width * 0.6, y: height / 2 } });
    },
  };
}

export const mousePlayer = (page) => pointing(page, 'click');

export function touchPlayer(page) {
  let [screen, down] = [undefined, false];
  const send = async (type, ...touchPoints) =>
    (await (screen ??= page.context().newCDPSession(page))).send('Input.dispatchTouchEvent', {
      type,
      touchPoints,
    });
  return {
    ...pointing(page, 'tap'),
    async hold(...ways) {
      if (down) await send('touchEnd');
      down = ways.length > 0;
      if (!down) return;
      const { x, y, width, height } = await page.locator('flow-root').boundingBox();
      const [from, [across, along]] = [{ x: x + width / 4, y: y + height * 0.6 }, tiltOf(ways)];
      await send('touchStart', from);
      await send('touchMove', { x: from.x + across * 60, y: from.y + along * 60 });
    },
  };
}

const SIZES = ['1280x720', '844x390', '390x844', '640x360'];
const DEVICES = [
  ['keyboard', keyboardPlayer, ['1280x720'], {}],
  ['mouse', mousePlayer, ['844x390'], {}],
  ['pad', padPlayer, ['640x360'], { prepare: plugPad }],
  ['touch', touchPlayer, ['390x844', '844x390'], { hasTouch: true, isMobile: true }],
];

/** Each device on the screens that suit it, or with EVERY_SIZE set on all. `options` are for `open`. */
export const PLAYERS = DEVICES.flatMap(([device, playerOf, sizes, options]) =>
  (process.env.EVERY_SIZE ? SIZES : sizes).map((size) => {
    const [width, height] = size.split('x').map(Number);
    return { device, size, playerOf, options: { ...options, viewport: { width, height } } };
  }),
);

/** Give this to `open` as `prepare`. The flow then has real time, which `skipTime` can add to. */
export const skippableClock = (page) =>
  page.addInitScript(() => {
    let [skipped, frame] = [0, undefined];
    const now = () => performance.now() + skipped;
    const clock = {
      now,
      setTimeout: setTimeout.bind(window),
      clearTimeout: (id) => clearTimeout(id),
      requestFrame: (callback) =>
        (frame = { callback, id: requestAnimationFrame(() => ((frame = undefined), callback(now()))) }).id,
      cancelFrame: (id) => ((frame = undefined), cancelAnimationFrame(id)),
    };
    window.skipFrame = () => {
      const { callback, id } = frame ?? {};
      clock.cancelFrame(id);
      skipped += 100;
      callback?.(now());
    };
    new MutationObserver((_, observer) => {
      const root = document.querySelector('flow-root');
      if (!root) return;
      root.clock = clock;
      observer.disconnect();
    }).observe(document, { childList: true, subtree: true });
  });

/** Plays on, a tenth of a second at a time, until the stage changes or the seconds are up. */
export const skipTime = (page, seconds) =>
  page.evaluate(async (frames) => {
    const { flow } = document.querySelector('flow-root');
    for (const { stage } = flow; frames-- > 0 && flow.stage === stage;) {
      window.skipFrame();
      if (frames % 50 === 0) await new Promise(requestAnimationFrame);
    }
  }, seconds * 10);
