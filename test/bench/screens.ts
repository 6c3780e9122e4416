// Runs in the browser. Every contestant ends each change with focus in place and layout done.
import { getNextFocus } from '@bbc/tv-lrud-spatial';
import { html, render } from 'lit';
import { createElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import 'stageflow';
import { silence } from '../support/media.js';
import { embeddedFrames, pausedEmbed } from './embed.js';
import { hud, hudAllocation, list, LIST_CHANGES } from './live-data.js';
import { MENUS } from './menus.js';
import { onPage } from './on-page.js';
import { formatTime, race } from './race.js';
import { optionChanges, saving, settingChanges } from './storage.js';

const many = (length, make) => Array.from({ length }, (_, i) => make(i));
const buttons = (size, screen) =>
  many(size, (i) => `<button data-flow-to="s${1 - screen}">Item ${screen}.${i}</button>`).join('');

const BY = {
  script: (root) => (screen) => root.flow.transition(`s${screen}`),
  markup: () => () => document.activeElement.click(),
};

function switches(size, kept, way) {
  const stages = many(
    2,
    (s) =>
      `<flow-stage name="s${s}">${kept ? buttons(size, s) : `<template>${buttons(size, s)}</template>`}</flow-stage>`,
  );
  const labels = many(2, (s) => many(size, (i) => `Item ${s}.${i}`));
  const peer = (start) =>
    onPage('<div></div>', (host) => {
      const show = start(host);
      return (screen) => {
        show(screen);
        host.querySelector('button').focus({ preventScroll: true });
      };
    });
  const stageflow = onPage(`<flow-root>${stages.join('')}</flow-root>`, BY[way]);
  if (kept) {
    const React = peer((host) => {
      const root = createRoot(host);
      const screen = (s) =>
        createElement(
          'div',
          { key: s },
          labels[s].map((label) => createElement('button', { key: label }, label)),
        );
      return (s) => flushSync(() => root.render(screen(s)));
    });
    return { stageflow, React };
  }
  const views = [(all) => html`<div>${all}</div>`, (all) => html`<section>${all}</section>`];
  const templates = many(2, (s) =>
    Object.assign(document.createElement('template'), { innerHTML: buttons(size, s) }),
  );
  return {
    stageflow,
    Lit: peer(
      (host) => (s) => render(views[s](labels[s].map((label) => html`<button>${label}</button>`)), host),
    ),
    bare: peer((host) => (s) => host.replaceChildren(templates[s].content.cloneNode(true))),
  };
}

function overlays(size) {
  const content = `<button>Pause</button>${many(size / 2, (i) => `<p><b>${i}</b></p>`).join('')}`;
  const root = `<flow-root><flow-stage name="game">${content}</flow-stage><flow-substage name="pause"><button>Resume</button></flow-substage></flow-root>`;
  return {
    stageflow: onPage(
      root,
      ({ flow }) =>
        (open) =>
          open ? flow.pushSubstage('pause') : flow.popSubstage(),
    ),
    'bare inert': onPage(
      `<div><div>${content}</div><div hidden style="position: absolute; inset: 0"><button>Resume</button></div></div>`,
      ({ children: [game, menu] }) =>
        (open) => {
          game.inert = open;
          menu.hidden = !open;
          (open ? menu : game).firstChild.focus({ preventScroll: true });
        },
    ),
    showModal: onPage(
      `<div>${content}<dialog><button>Resume</button></dialog></div>`,
      ({ lastChild: dialog }) =>
        (open) =>
          open ? dialog.showModal() : dialog.close(),
    ),
  };
}

function moves(size) {
  const grid = 'style="display: grid; grid-template-columns: repeat(10, 1fr)"';
  const key = (type, code) =>
    document.activeElement.dispatchEvent(
      new KeyboardEvent(type, { code, key: code, bubbles: true, cancelable: true }),
    );
  const stroke = (down) => ['keydown', 'keyup'].forEach((type) => key(type, down ? 'ArrowDown' : 'ArrowUp'));
  const inMiddle = (host) => host.querySelectorAll('button')[size / 2 + 5].focus({ preventScroll: true });
  return {
    stageflow: onPage(
      `<flow-root><flow-stage name="s0"><flow-menu ${grid}>${buttons(size, 0)}</flow-menu></flow-stage></flow-root>`,
      (root) => (inMiddle(root), stroke),
    ),
    'BBC LRUD': onPage(`<div ${grid}>${buttons(size, 0)}</div>`, (host) => {
      inMiddle(host);
      host.addEventListener('keydown', (event) =>
        getNextFocus(event.target, event.key, host).focus({ preventScroll: true }),
      );
      return stroke;
    }),
  };
}

function cutscene(size) {
  const scene = `<flow-cutscene next="s0">${'<i style="animation: drift 9s; position: absolute">.</i>'.repeat(size)}</flow-cutscene>`;
  const root = `<flow-root><style>@keyframes drift { to { translate: 9px } }</style><flow-stage name="s0"><template>${scene}</template></flow-stage></flow-root>`;
  return {
    enter: {
      stageflow: onPage(
        root,
        ({ flow }) =>
          () =>
            flow.restart(),
      ),
    },
    pause: {
      stageflow: onPage(
        root,
        ({ flow }) =>
          (on) =>
            on ? flow.pause() : flow.resume(),
      ),
    },
  };
}

const stages = (size) =>
  `<flow-root>${many(size, (s) => `<flow-stage name="s${s}"><template>${buttons(20, s)}</template></flow-stage>`).join('')}</flow-root>`;

function deep(depth) {
  const layers = many(
    depth,
    (s) => `<flow-substage name="s${s}"><template>${buttons(5, s)}</template></flow-substage>`,
  );
  return onPage(
    `<flow-root><flow-stage name="game"></flow-stage>${layers.join('')}</flow-root>`,
    ({ flow }) => {
      for (let s = 1; s < depth; s++) flow.pushSubstage(`s${s}`);
      return (open) => (open ? flow.pushSubstage('s0') : flow.popSubstage());
    },
  );
}

async function startUp(size) {
  const page = onPage(stages(size), () => () => {});
  const times = [];
  while (times.length < 11) {
    const start = performance.now();
    await page.show();
    times.push(performance.now() - start);
    page.hide();
  }
  return `| Parse and start a root of ${size} stages | ${formatTime(times.sort((a, b) => a - b)[5])} |  |`;
}

async function idle() {
  const page = onPage(
    `<flow-root><flow-stage name="s0"><flow-menu>${buttons(20, 0)}</flow-menu><b data-flow-text="saves.best"></b>
      <flow-music src="${silence(5)}"></flow-music></flow-stage><flow-toasts></flow-toasts></flow-root>`,
    () => () => {},
  );
  await page.show();
  const real = { requestAnimationFrame, setTimeout, setInterval };
  const counts = { requestAnimationFrame: 0, setTimeout: 0, setInterval: 0 };
  for (const name of Object.keys(real))
    window[name] = (...args) => (counts[name]++, real[name].apply(window, args));
  await new Promise((resolve) => real.setTimeout.call(window, resolve, 1000));
  Object.assign(window, real);
  page.hide();
  return `| Idle second on a menu with bindings and music, no pad | ${counts.requestAnimationFrame} frames, ${counts.setTimeout + counts.setInterval} timers |  |`;
}

const row = (title, make, per) => [title, () => race(title, make(), per)];

window.rows = Object.fromEntries([
  ...[true, false].flatMap((kept) =>
    [
      [20, 'script'],
      [20, 'markup'],
      [500, 'script'],
      [500, 'markup'],
      [5000, 'script'],
    ].map(([size, way]) =>
      row(`Switch ${kept ? 'kept' : 'built'} screens of ${size} buttons, by ${way}`, () =>
        switches(size, kept, way),
      ),
    ),
  ),
  ...[200, 2000, 20_000].map((size) =>
    row(`Open and close an overlay over ${size} nodes`, () => overlays(size), 0.5),
  ),
  ...[100, 1000, 10_000].map((size) => row(`Move focus among ${size} buttons`, () => moves(size))),
  ...[20, 200, 2000].flatMap((size) => [
    row(`A HUD of ${size} values, a tenth changing`, () => hud(size, 10)),
    row(`A HUD of ${size} values, none changing`, () => hud(size, 0)),
  ]),
  ['HUD allocation', () => hudAllocation(2000)],
  ...Object.keys(LIST_CHANGES).flatMap((how) =>
    [1000, 10_000].map((size) => row(`A list of ${size}, one item ${how}`, () => list(size, how))),
  ),
  ...Object.entries(MENUS).flatMap(([title, make]) =>
    [20, 200].map((size) => row(title.replace('#', size), () => make(size))),
  ),
  ...[50, 500].flatMap((size) => [
    row(`Enter a cutscene of ${size} animations`, () => cutscene(size).enter),
    row(`Pause and resume a cutscene of ${size} animations`, () => cutscene(size).pause, 0.5),
  ]),
  ...[10, 1000].map((size) =>
    row(`Switch built screens in a root of ${size} stages`, () => ({
      stageflow: onPage(stages(size), BY.script),
    })),
  ),
  ...[5, 50].map((depth) =>
    row(`Open and close an overlay, ${depth} deep`, () => ({ stageflow: deep(depth) }), 0.5),
  ),
  row('Change and store a setting, beside a 1 MB save', settingChanges),
  ...[10, 100, 1000].map((kB) => row(`Store a save of ${kB} kB`, () => saving(kB))),
  ...[20, 200, 2000].map((size) => row(`Change and store one of ${size} options`, () => optionChanges(size))),
  ...[
    ['canvas', 200],
    ['canvas', 5000],
    ['DOM', 1000],
  ].map(([kind, size]) => {
    const title = `An embedded game's frame, ${size} ${kind} sprites`;
    return [title, () => embeddedFrames(title, kind, size)];
  }),
  ['Paused embedded game', pausedEmbed],
  ['Start 1000 stages', () => startUp(1000)],
  ['Idle', idle],
]);
