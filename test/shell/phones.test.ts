import { expect } from 'chai';
import { mountGame } from '../support/game.js';
import { expectError, framed, nextEvent, serve, until } from '../support/page.js';
import { click, itWith, press, tap } from '../support/player.js';

describe("the browser's Back", () => {
  it('with history pauses play, closes overlays, and leaves only from a screen that has neither', async () => {
    const game = await serve(
      'game.html',
      `<script type="module" src="/components/index.ts"></script><flow-root history>
      <flow-stage name="title"></flow-stage><flow-stage name="game" pause-menu="pause"></flow-stage>
      <flow-substage name="pause"></flow-substage><flow-substage name="options"></flow-substage></flow-root>`,
    );
    const frame = await framed(await serve('before.html', 'Before'));
    const view = frame.contentWindow;
    await click(frame);
    view.location.href = game;
    await nextEvent(frame, 'load');
    const root = view.document.querySelector('flow-root');
    await root.ready;
    const { flow } = root;
    const back = async (expected) => {
      view.history.back();
      await until(
        () =>
          [flow.stage, ...flow.substages].join('/') === expected && view.history.state.stageflow === 'guard',
      );
    };
    await flow.transition('game');
    const { length } = view.history;
    await back('game/pause');
    await flow.pushSubstage('options');
    await back('game/pause');
    await back('game');
    await flow.transition('title');
    expect(view.history.length).to.equal(length);
    view.history.back();
    await until(() => view.location.pathname.endsWith('before.html'));
  });

  it('without it is left alone', async () => {
    await mountGame();
    await press('Escape');
    expect(history.state).to.equal(null);
  });
});

(window.CloseWatcher ? itWith : (_, title) => it.skip(title))(
  'touch input',
  "Android's Back pauses and goes back",
  async () => {
    const Native = CloseWatcher;
    let newest;
    // A machine that runs tests has no such button.
    window.CloseWatcher = function () {
      return (newest = new Native());
    };
    const { at, flow, root } = await mountGame();
    await tap([300, 300]);
    const seen = [0, 1].map(() => (newest.requestClose(), at()));
    await flow.transition('title');
    newest.onclose = () => seen.push('taken on the title');
    newest.requestClose();
    window.CloseWatcher = Native;
    expect([seen, root.input.device]).to.eql([['game/pause', 'game'], 'touch']);
  },
);

it('an orientation that is none is named, and a desktop is never asked to turn', async () => {
  const { root } = await mountGame('', { orientation: 'portrait' });
  expect(root.controller.suspended).to.equal(false);
  root.orientation = 'sideways';
  expectError('<flow-root', 'orientation cannot be "sideways"', 'landscape');
});
