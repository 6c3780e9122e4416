// Runs in the browser, on localStorage. Every change ends with its write done.
import { onPage } from './on-page.js';

const root = (name, content = '') =>
  `<flow-root name="${name}"><flow-stage name="a">${content}</flow-stage></flow-root>`;
const writeNow = () => window.dispatchEvent(new Event('pagehide'));

/** About 50 bytes of JSON for each. */
const world = (kB) =>
  Array.from({ length: kB * 20 }, (_, id) => ({ id, kind: 'tree', x: id % 97, y: id % 89, hp: 100 }));

export function settingChanges() {
  const beside = (name, save) =>
    onPage(root(name), ({ settings, saves }) => {
      saves.set('world', save);
      return (turn) => (settings.set('music', turn), writeNow());
    });
  return { stageflow: beside('large', world(1000)), 'beside none': beside('none', undefined) };
}

export function saving(kB) {
  const things = world(kB);
  localStorage.clear();
  return {
    stageflow: onPage(
      root('saving'),
      ({ saves }) =>
        (turn) => (saves.set('world', { turn, things }), writeNow()),
    ),
    'bare JSON and localStorage': onPage(
      '<p></p>',
      () => (turn) => localStorage.setItem('bare', JSON.stringify({ turn, things })),
    ),
  };
}

export function optionChanges(size) {
  const sliders = Array.from({ length: size }, (_, i) => `<input type="range" name="o${i}">`).join('');
  return {
    stageflow: onPage(root('options', `<flow-settings>${sliders}</flow-settings>`), (host) => {
      const slider = host.querySelector('input');
      return (turn) => {
        slider.value = turn;
        slider.dispatchEvent(new Event('input', { bubbles: true }));
        writeNow();
      };
    }),
  };
}
