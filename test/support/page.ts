import { expect } from 'chai';
import { ManualClock } from '../../src/flow/index.js';
import { focusedElement } from '../../src/shell/element/index.js';
import { rest } from './player.js';

const hosts = [];
const errors = [];

document.addEventListener('flow-error', (event) => {
  event.preventDefault();
  errors.push(event.detail.error);
});

/** The messages of the errors reported so far. An error that no test takes fails the test. */
export const takeErrors = () => errors.splice(0).map((error) => error.message);

export function expectError(...parts) {
  const messages = takeErrors();
  expect(messages, messages.join('\n')).to.have.length(1);
  for (const part of parts) expect(messages[0]).to.contain(part);
}

window.addEventListener('unhandledrejection', (event) =>
  setTimeout(() => event.defaultPrevented || errors.push(event.reason)),
);

afterEach(async () => {
  await rest();
  for (const host of hosts.splice(0)) host.remove();
  await nextTask();
  localStorage.clear();
  window.scrollTo(0, 0);
});

/** Puts markup on the page until the test ends. */
export function place(markup) {
  const host = document.createElement('div');
  host.innerHTML = markup;
  hosts.push(host);
  document.body.append(host);
  return host;
}

/**
 * Starts a root on a manual clock. `markup` is the root's children, or a page with a root in it.
 * `hooks` maps names to stage objects, and the rest are the root's properties.
 */
export async function mount(markup, { hooks = {}, ...properties } = {}) {
  const host = place('');
  const source = document.createElement('template');
  source.innerHTML = markup.includes('<flow-root') ? markup : `<flow-root name="test">${markup}</flow-root>`;
  const content = document.importNode(source.content, true);
  const root = content.querySelector('flow-root');
  const clock = new ManualClock();
  Object.assign(root, { clock }, properties);
  const layer = (name) => root.querySelector(`:is(flow-stage,flow-substage)[name="${name}"]`);
  for (const [name, stage] of Object.entries(hooks)) layer(name).hooks = stage;
  const log = [];
  root.addEventListener('flow-enter', ({ detail }) => log.push(`+${detail.name}`));
  root.addEventListener('flow-exit', ({ detail }) => log.push(`-${detail.name}`));
  host.append(content);
  await root.ready;
  // WebKit acts on a page's first `autofocus` a frame later, wherever focus is by then.
  if (markup.includes('autofocus')) await nextFrame().then(nextFrame);
  const { flow } = root;
  return {
    root,
    flow,
    clock,
    log,
    layer,
    $: (selector) => host.querySelector(selector),
    /** The stage and its substages, as in "game/pause". */
    at: () => [root.flow.stage, ...root.flow.substages].join('/'),
  };
}

export const stage = (name, content = '', attributes = '') =>
  `<flow-stage name="${name}" ${attributes}><template>${content}</template></flow-stage>`;

export const substage = (name, content = '', attributes = '') =>
  `<flow-substage name="${name}" ${attributes}><template>${content}</template></flow-substage>`;

export const focused = () => focusedElement();
export const focusedText = () => focused().id || focused().textContent.trim();
export const hasState = (element, state) => element.matches(`:state(${state})`);

export const nextFrame = () => new Promise(requestAnimationFrame);
export const nextEvent = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** Lets every promise that can settle do so. */
export const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

/** Resolves on the first frame on which the condition holds. */
export async function until(condition) {
  const deadline = performance.now() + 20_000;
  while (!condition()) {
    if (performance.now() > deadline) throw new Error(`This never came true: ${condition}`);
    await nextFrame();
  }
}

/** Puts a file on the test server, and gives its URL. */
export async function serve(name, body, url = `/served/${crypto.randomUUID()}/${name}`) {
  await fetch(url, { method: 'PUT', body });
  return url;
}

/** Loads a page in a frame, and gives the frame. */
export async function framed(url, attributes = '') {
  const frame = place(
    `<iframe width="640" height="360" style="border: 0" ${attributes}></iframe>`,
  ).firstChild;
  frame.src = url;
  await nextEvent(frame, 'load');
  return frame;
}

// Mocha stops a whole file when a hook fails, so each test makes this check itself.
const plainIt = window.it;
window.it = Object.assign(
  (title, test) =>
    plainIt(
      title,
      test &&
        (async () => {
          errors.length = 0;
          await test();
          await nextTask();
          expect(takeErrors(), 'errors that the test did not expect').to.eql([]);
        }),
    ),
  plainIt,
);
