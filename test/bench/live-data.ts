// Script time alone: the browser lays out the same changes for every contestant.
import { html, render } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { createElement, Fragment } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { Flow, ManualClock } from 'stageflow';

const many = (length, make) => Array.from({ length }, (_, i) => make(i));

/** `start` gets a box on the page, and gives what draws a frame. `change` runs before each. */
function contestant(start, change, text) {
  const box = document.createElement('div');
  let draw;
  return {
    async show() {
      draw = await start(document.body.appendChild(box).appendChild(document.createElement('div')));
      draw();
      void box.offsetHeight;
    },
    hide() {
      if (box.textContent !== text()) throw new Error('A contestant has not shown its values.');
      box.replaceChildren();
      box.remove();
    },
    run(count) {
      while (count--) {
        change();
        draw();
      }
    },
  };
}

const stageflow = (markup, values) => async (host) => {
  const clock = new ManualClock();
  const source = document.createElement('div');
  source.innerHTML = `<flow-root><flow-stage name="game" play><template>${markup}</template></flow-stage></flow-root>`;
  source.firstChild.clock = clock;
  source.querySelector('flow-stage').hooks = { enter: (_, visit) => visit.show(values) };
  host.append(source.firstChild);
  await host.firstChild.ready;
  await new Promise(requestAnimationFrame);
  return () => clock.frames(1);
};

/** The peers draw from a frame loop too, so that all pay for one. */
function eachFrame(update) {
  const clock = new ManualClock();
  new Flow({ clock }).lifetime.add({ update });
  return () => clock.frames(1);
}

const lit = (view) => (host) => eachFrame(() => render(view(), host));

const react = (view) => (host) => {
  const root = createRoot(host);
  return eachFrame(() => flushSync(() => root.render(view())));
};

const contestants = (starts, change, text) =>
  Object.fromEntries(Object.entries(starts).map(([name, start]) => [name, contestant(start, change, text)]));

const STATS = ['health', 'mana', 'ammo', 'gold', 'rank'];

/** A HUD of units with five values each, in which one value in `every` changes in each frame, or with 0 none does. */
export function hud(size, every) {
  const units = many(size / STATS.length, (unit) =>
    Object.fromEntries(STATS.map((stat, i) => [stat, unit + i])),
  );
  const places = units.flatMap((unit) => STATS.map((stat) => [unit, stat]));
  let frame = 0;
  const change = () => {
    if (every) for (let i = frame++ % every; i < size; i += every) places[i][0][places[i][1]]++;
  };
  const markup = units
    .flatMap((_, i) => STATS.map((stat) => `<b data-flow-text="units.${i}.${stat}"></b>`))
    .join('');
  const one = (value) => html`<b>${value}</b>`;
  const b = (value) => createElement('b', null, value);
  return contestants(
    {
      stageflow: stageflow(markup, { units }),
      'Lit, a template for each value': lit(() =>
        units.map(({ health, mana, ammo, gold, rank }) => [health, mana, ammo, gold, rank].map(one)),
      ),
      'Lit, one for each five': lit(() =>
        units.map(
          ({ health, mana, ammo, gold, rank }) =>
            html`<b>${health}</b><b>${mana}</b><b>${ammo}</b><b>${gold}</b><b>${rank}</b>`,
        ),
      ),
      React: react(() =>
        units.map(({ health, mana, ammo, gold, rank }, key) =>
          createElement(Fragment, { key }, b(health), b(mana), b(ammo), b(gold), b(rank)),
        ),
      ),
    },
    change,
    () => units.flatMap(Object.values).join(''),
  );
}

export const LIST_CHANGES = {
  changed: (items, turn) => (items[(turn * 37) % items.length].score += 1),
  'added and one removed': (items, turn) => {
    items.splice((turn * 37) % items.length, 1);
    items.splice((turn * 91) % items.length, 0, { id: -turn, name: 'New', score: 0 });
  },
};

export function list(size, how) {
  const items = many(size, (id) => ({ id, name: `Player ${id}`, score: id }));
  let turn = 0;
  const markup =
    '<template data-flow-each="item in items"><p><i data-flow-text="item.name"></i><b data-flow-text="item.score"></b></p></template>';
  const litRow = ({ name, score }) => html`<p><i>${name}</i><b>${score}</b></p>`;
  const reactRow = ({ id, name, score }) =>
    createElement('p', { key: id }, createElement('i', null, name), createElement('b', null, score));
  return contestants(
    {
      stageflow: stageflow(markup, { items }),
      Lit: lit(() => repeat(items, ({ id }) => id, litRow)),
      React: react(() => items.map(reactRow)),
    },
    () => LIST_CHANGES[how](items, ++turn),
    () => items.map(({ name, score }) => name + score).join(''),
  );
}

/** The least growth of the heap over some runs of frames, beyond that of a HUD with one unit. */
export async function hudAllocation(size) {
  const perFrame = async (values) => {
    const { stageflow: page } = hud(values, 0);
    await page.show();
    page.run(3000);
    const growths = many(9, () => {
      window.gc();
      const before = performance.memory.usedJSHeapSize;
      page.run(200);
      return (performance.memory.usedJSHeapSize - before) / 200;
    });
    page.hide();
    return Math.min(...growths);
  };
  const bytes = Math.max((await perFrame(size)) - (await perFrame(5)), 0);
  return `| A frame of a HUD of ${size} values that stay the same | allocates ${Math.round(bytes)} bytes |  |`;
}
