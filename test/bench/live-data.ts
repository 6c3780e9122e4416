// Script time alone: the browser lays out the same changes for every contestant.
import { html, render } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { createElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { ManualClock } from 'stageflow';

const many = (length, make) => Array.from({ length }, (_, i) => make(i));

/** `start` gets a box on the page, and gives what draws a frame. `change` runs before each. */
function contestant(start, change) {
  const box = document.createElement('div');
  let draw;
  return {
    async show() {
      draw = await start(document.body.appendChild(box).appendChild(document.createElement('div')));
      draw();
      void box.offsetHeight;
    },
    hide() {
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
  host.innerHTML = `<flow-root><flow-stage name="game" play><template>${markup}</template></flow-stage></flow-root>`;
  host.firstChild.clock = clock;
  host.querySelector('flow-stage').hooks = { enter: (_, visit) => visit.show(values) };
  await host.firstChild.ready;
  await new Promise(requestAnimationFrame);
  return () => clock.frames(1);
};

const lit = (view) => (host) => () => render(view(), host);

const react = (view) => (host) => {
  const root = createRoot(host);
  return () => flushSync(() => root.render(view()));
};

const contestants = (starts, change) =>
  Object.fromEntries(Object.entries(starts).map(([name, start]) => [name, contestant(start, change)]));

/** A HUD in which one value in `every` changes in each frame, or with 0 none does. */
export function hud(size, every) {
  const units = many(size, (i) => ({ health: i }));
  let frame = 0;
  const change = () => {
    if (every) for (let i = frame++ % every; i < size; i += every) units[i].health++;
  };
  const markup = many(size, (i) => `<b data-flow-text="units.${i}.health"></b>`).join('');
  // One template with a hole for each value, as a HUD is written.
  const strings = many(size + 1, (i) => (i ? '</b>' : '') + (i < size ? '<b>' : ''));
  Object.assign(strings, { raw: strings });
  return contestants(
    {
      stageflow: stageflow(markup, { units }),
      Lit: lit(() => html(strings, ...units.map(({ health }) => health))),
      React: react(() =>
        createElement('p', null, ...units.map(({ health }) => createElement('b', null, health))),
      ),
    },
    change,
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
  );
}

/** The least growth of the heap over some runs of frames, beyond that of a HUD with one value. */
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
  const bytes = Math.max((await perFrame(size)) - (await perFrame(1)), 0);
  return `| A frame of a HUD of ${size} values that stay the same | allocates ${Math.round(bytes)} bytes |  |`;
}
