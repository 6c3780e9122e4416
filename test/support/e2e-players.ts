// Three players, each with one device, who work the menus by what they see.
import { expect } from 'chai';
import { PAD_BUTTONS } from '../../src/input/pad-layouts.js';

const TOP = ':is(flow-stage,flow-substage):state(active):not([inert])';

export const control = (page, name) =>
  page
    .locator(TOP)
    .locator('button,a,label')
    .filter({ hasText: name })
    .or(page.locator(TOP).getByLabel(name).and(page.locator('button')))
    .first();

/** The direction from the focused item to this one, or nothing if they are the same. */
function wayTo(target) {
  let active = document.activeElement;
  while (active.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  if (target.contains(active)) return undefined;
  const [from, to] = [active.closest('label') ?? active, target].map((element) =>
    element.getBoundingClientRect(),
  );
  if (active.localName === 'span' || to.top >= from.bottom - 1) return 'down';
  return to.bottom <= from.top + 1 ? 'up' : to.left > from.left ? 'right' : 'left';
}

function steering(page, press) {
  const reach = async (name) => {
    for (let steps = 0, way; (way = await control(page, name).evaluate(wayTo)); steps++) {
      expect(steps, `steps to ${name}`).to.be.below(30);
      await press(way);
    }
  };
  return {
    press,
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
    other: 'h',
  };
  return steering(page, (action) => page.keyboard.press(keys[action]));
}

/** Give this to `open` as `prepare`, for `padPlayer`. */
export const plugPad = (page) =>
  page.addInitScript((count) => {
    const buttons = Array.from({ length: count }, () => ({ pressed: false, value: 0 }));
    window.pad = { id: 'Xbox', mapping: 'standard', connected: true, axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  }, PAD_BUTTONS.length);

export function padPlayer(page) {
  const buttons = { confirm: 'south', back: 'east', pause: 'start', attack: 'south', other: 'north' };
  const push = async (index) => {
    for (const pressed of [true, false]) {
      window.pad.buttons[index] = { pressed, value: Number(pressed) };
      for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    }
  };
  return steering(page, (action) =>
    page.evaluate(push, PAD_BUTTONS.indexOf(buttons[action] ?? `dpad-${action}`)),
  );
}

export function touchPlayer(page) {
  const touch = page.locator('flow-touch');
  return {
    press: (action) =>
      action === 'confirm'
        ? page.touchscreen.tap(200, 300)
        : touch.getByRole('button', { name: action }).tap(),
    choose: (name) => control(page, name).tap(),
    async raise(name) {
      const field = control(page, name).locator('input,select');
      // A phone shows its own picker for a select, which no driver can touch.
      if (await field.evaluate(({ localName }) => localName === 'select'))
        return field.selectOption({ index: 1 });
      const { width, height } = await field.boundingBox();
      return field.tap({ position: { x: width * 0.6, y: height / 2 } });
    },
  };
}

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
