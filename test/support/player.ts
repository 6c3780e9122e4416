// A player at the real keyboard, mouse and touch screen. Only the pad is faked.
import { executeServerCommand } from '@web/test-runner-commands';

export const browser = /Firefox/.test(navigator.userAgent)
  ? 'firefox'
  : /Chrome/.test(navigator.userAgent)
    ? 'chromium'
    : 'webkit';

/** What a browser, or the way that tests drive it, lacks. */
const LACKS = {
  chromium: [],
  firefox: ['media emulation'],
  webkit: [
    'media emulation',
    'touch input',
    'a second tab',
    'viewport emulation',
    'key repeat',
    'two mouse buttons',
    'sound that plays by itself',
  ],
};

/** `it`, unless this browser lacks the feature. */
export const itWith = (feature, title, test) =>
  LACKS[browser].includes(feature) ? it.skip(`${title} (needs ${feature})`, test) : it(title, test);

const play = (...steps) => executeServerCommand('player', steps);
const undo = new Map();

/** Lets go of all that a test left held, hidden or emulated. */
export async function rest() {
  for (const step of undo.values()) await step();
  undo.clear();
}

export async function hold(key) {
  undo.set(key, () => release(key));
  await play(['keyboard', 'down', key]);
}

export async function release(key) {
  undo.delete(key);
  await play(['keyboard', 'up', key]);
}

/** Another keydown for a key that is held. */
export const repeat = (key, times = 1) =>
  play(...Array.from({ length: times }, () => ['keyboard', 'down', key]));

export const press = (...keys) =>
  play(
    ...keys.flatMap((key) => [
      ['keyboard', 'down', key],
      ['keyboard', 'up', key],
    ]),
  );

function pointOf(target) {
  if (Array.isArray(target)) return target.map(Math.round);
  const { left, top, width, height } = target.getBoundingClientRect();
  return pointOf([left + width / 2, top + height / 2]);
}

export const moveTo = (target) => play(['mouse', 'move', ...pointOf(target)]);
export const mouseDown = (button = 'left') => play(['mouse', 'down', { button }]);
export const mouseUp = (button = 'left') => play(['mouse', 'up', { button }]);
export const wheel = (deltaY) => play(['mouse', 'wheel', { deltaY }]);
export const click = (target) =>
  play(['mouse', 'move', ...pointOf(target)], ['mouse', 'down'], ['mouse', 'up']);

export const doubleClick = (target) => play(['mouse', 'click', ...pointOf(target), { count: 2 }]);

export async function finger(target) {
  const id = crypto.randomUUID();
  const lift = () => undo.delete(id) && play(['fingerUp', id]);
  undo.set(id, lift);
  await play(['fingerDown', id, ...pointOf(target)]);
  return { lift, moveTo: (to) => play(['fingerMove', id, ...pointOf(to)]) };
}

export const tap = async (target) => (await finger(target)).lift();

export async function emulate(name, value) {
  undo.set('media', () => play(['media', []]));
  await play(['media', [{ name, value }]]);
}

export async function setPixelRatio(deviceScaleFactor) {
  undo.set('viewport', () => play(['viewport', { width: 800, height: 600, deviceScaleFactor: 1 }]));
  await play(['viewport', { width: 800, height: 600, deviceScaleFactor }]);
}

async function changeVisibility(step) {
  const changed = new Promise((resolve) =>
    document.addEventListener('visibilitychange', resolve, { once: true }),
  );
  await play([step]);
  await changed;
}

export async function hideTab() {
  undo.set('tab', showTab);
  await changeVisibility('hide');
}

export async function showTab() {
  undo.delete('tab');
  await changeVisibility('show');
}
