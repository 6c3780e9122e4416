// Runs in the browser: the elements of a game's menus, each doing its own work.
import { onPage } from './on-page.js';

const many = (length, make) => Array.from({ length }, (_, i) => make(i)).join('');
const root = (content, more = '', attributes = '') =>
  `<flow-root ${attributes}>${more}<flow-stage name="a"><template>${content}</template></flow-stage></flow-root>`;
const press = (code) => {
  for (const type of ['keydown', 'keyup'])
    document.activeElement.dispatchEvent(
      new KeyboardEvent(type, { code, bubbles: true, cancelable: true, composed: true }),
    );
};

/** What an element does in a microtask is in the time, so each change is awaited. */
function awaited(markup, change) {
  let host;
  let turn = 0;
  const { show, hide } = onPage(markup, (element) => ((host = element), () => {}));
  return {
    stageflow: {
      show,
      hide,
      async run(count) {
        while (count--) {
          change(host, ++turn % 2);
          for (let i = 0; i < 3; i++) await Promise.resolve();
          void document.body.offsetHeight;
        }
      },
    },
  };
}

function french(size) {
  const table = Object.fromEntries(
    Array.from({ length: size }, (_, i) => [`Item ${i} costs {price}`, `{price} pour l'objet ${i}`]),
  );
  const strings = `<flow-strings lang="fr"><script type="application/json">${JSON.stringify(table)}</script></flow-strings>`;
  return root(
    many(size, (i) => `<p>Item ${i} costs <b data-flow-text="price">5</b></p>`),
    strings,
    'language="fr"',
  );
}

const sliders = (size, from = 0) => many(size, (i) => `<input type="range" name="o${from + i}">`);

export const MENUS = {
  'Change the language of # sentences': (size) =>
    awaited(french(size), (host, turn) => (host.language = turn ? 'en' : 'fr')),
  'Build a screen of # translated sentences': (size) => awaited(french(size), ({ flow }) => flow.restart()),
  'Switch tabs of # controls each': (size) =>
    awaited(
      root(
        `<flow-tabs>${many(3, (i) => `<section aria-label="${i}">${sliders(size, i * size)}</section>`)}</flow-tabs>`,
      ),
      () => press('KeyE'),
    ),
  'Add or remove one of # options': (size) =>
    awaited(root(`<flow-settings>${sliders(size)}</flow-settings>`, '', 'name="options"'), (host, turn) => {
      const settings = host.querySelector('flow-settings');
      if (turn) settings.insertAdjacentHTML('afterbegin', sliders(1, size));
      else settings.firstChild.remove();
    }),
  'Open the rebinding of # actions': (size) =>
    awaited(
      root(
        '<flow-rebind></flow-rebind>',
        many(size, (i) => `<flow-action name="a${i}" keys="F${1 + (i % 12)}"></flow-action>`),
        'name="keys"',
      ),
      ({ flow }) => flow.restart(),
    ),
};
