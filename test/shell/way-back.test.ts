import { expect } from 'chai';
import '../../components/index.js';
import { Match } from '../../src/match/index.js';
import { plugPad } from '../support/pad.js';
import {
  expectError,
  focusedText,
  hasState,
  mount,
  nextTask,
  serve,
  stage,
  substage,
  until,
} from '../support/page.js';
import { click, itWith, press, tap } from '../support/player.js';

const LOADING = '<flow-loading></flow-loading>';

/** A game whose results, shop and pause menu load only when the test says so. */
async function game(extra = LOADING, hooks = {}) {
  const loads = [];
  const slow = {
    load: (_, tools) => loads[loads.push({ ...Promise.withResolvers(), ...tools }) - 1].promise,
  };
  const page = await mount(
    stage(
      'title',
      '<flow-menu><button>Other</button><button data-flow-to="results">Scores</button></flow-menu>',
    ) +
      stage('fight', '<flow-canvas></flow-canvas>') +
      stage('level', '', 'pause-menu="pause"') +
      stage('select', '<button>Pick</button>') +
      stage('name', '<input>') +
      stage('intro', '<flow-cutscene next="results" duration="1s"></flow-cutscene>') +
      stage('results') +
      substage('shop') +
      substage('pause', '<button data-flow-pop>Resume</button>') +
      extra,
    { hooks: { results: slow, shop: slow, pause: slow, ...hooks } },
  );
  const shown = () =>
    page.$('flow-loading') && hasState(page.$('flow-loading'), 'active') ? page.$('flow-loading') : null;
  return {
    ...page,
    loads,
    shown,
    buttons: () => [...(shown()?.shadowRoot.querySelectorAll('button') ?? [])],
    async fail() {
      loads.at(-1).reject(new Error('offline'));
      await nextTask();
      expectError('offline');
    },
  };
}
const labels = (buttons) => buttons.map(({ textContent }) => textContent);

describe('a load that never answers', () => {
  for (const [way, leave] of Object.entries({
    Escape: () => press('Escape'),
    'the arrows and Enter': () => press('ArrowDown', 'Enter'),
    'a click': ({ buttons }) => click(buttons()[0]),
    'a pad': ({ clock }) => plugPad(clock).press('east'),
  })) {
    it(`is left after three seconds by ${way}`, async () => {
      const page = await game();
      const { clock, buttons, loads, shown, at } = page;
      await press('ArrowDown', 'Enter');
      clock.advance(2999);
      await press('Escape');
      expect([!!shown(), buttons()]).to.eql([true, []]);
      clock.advance(1);
      await press('Enter', ' ');
      expect(labels(buttons())).to.eql(['Back']);
      await leave(page);
      expect([shown(), at(), focusedText(), loads[0].signal.aborted]).to.eql([null, 'title', 'Scores', true]);
    });
  }

  itWith('touch input', "is left by the touch controls' Back, which presses nothing beneath it", async () => {
    const { clock, $, shown } = await game('<flow-touch></flow-touch>');
    await tap($('[data-flow-to]'));
    await until(() => hasState($('flow-root'), 'loading'));
    clock.advance(3000);
    await nextTask();
    await tap($('flow-touch').shadowRoot.querySelector('[part~=back]'));
    expect([shown(), hasState($('flow-root'), 'loading')]).to.eql([null, false]);
  });

  it('fails after a minute, with Retry', async () => {
    const { clock, buttons, loads, at } = await game();
    await press('ArrowDown', 'Enter');
    clock.advance(60_000);
    expectError('"results" has not loaded after 60 s');
    expect([labels(buttons()), focusedText()]).to.eql([['Retry', 'Back'], 'Retry']);
    await press('Enter');
    loads[1].resolve();
    await nextTask();
    expect(at()).to.equal('results');
  });

  for (const extra of [LOADING, '']) {
    it(`of the pause menu does not freeze the game for good, ${extra ? 'with' : 'without'} a loading screen`, async () => {
      const { clock, flow, layer, shown } = await game(extra);
      flow.transition('level');
      await press('Escape');
      clock.advance(3000);
      expect([!!shown(), layer('level').visit.paused]).to.eql([!!extra, true]);
      await press('Escape');
      expect([shown(), layer('level').visit.paused, flow.snapshot.loading]).to.eql([null, false, undefined]);
    });
  }

  it('leaves no screen behind if the pause that it causes ends it', async () => {
    const { clock, flow, root, shown } = await game(LOADING, { pause: {} });
    root.addEventListener('flow-pause', () => flow.pushSubstage('pause'), { once: true });
    flow.pushSubstage('shop');
    clock.advance(250);
    expect([shown(), root.controller.top.element.name, focusedText()]).to.eql([null, 'pause', 'Resume']);
  });

  it('shows its screen in a pause too', async () => {
    const { clock, flow, shown } = await game();
    flow.pause();
    flow.transition('results');
    clock.advance(250);
    expect(shown()).not.to.equal(null);
  });

  it("of a cutscene's video does not hold a cutscene that cannot be skipped", async () => {
    const src = await serve('intro.webm', 'hang');
    const { clock, at } = await mount(
      stage(
        'intro',
        `<flow-cutscene next="title" skip="none"><video muted src="${src}"></video></flow-cutscene>`,
      ) + stage('title'),
    );
    await nextTask();
    clock.advance(9000);
    await nextTask();
    expect(at()).to.equal('intro');
    await until(() => (clock.advance(1000), at() === 'title'));
    await fetch('/served/', { method: 'DELETE' });
    expectError('<video', 'cannot be played');
  });
});

describe('Back from a failed load', () => {
  const match = {
    enter: (_, visit) => visit.add((visit.context.match = new Match({}, { exits: { regular: 'results' } }))),
  };

  for (const extra of [LOADING, '']) {
    it(`leaves a match that has ended for the title, ${extra ? 'with' : 'without'} a loading screen`, async () => {
      const { flow, fail, at, shown } = await game(extra, { fight: match });
      flow.transition('fight');
      flow.context.match.end();
      await fail();
      await press('Escape');
      expect([at(), shown(), focusedText()]).to.eql(['title', null, 'Other']);
    });

    it(`leaves a cutscene that has ended, ${extra ? 'with' : 'without'} a loading screen`, async () => {
      const { flow, fail, at, clock } = await game(extra);
      flow.transition('intro');
      clock.advance(1000);
      await nextTask();
      await fail();
      await press('Escape');
      expect(at()).to.equal('title');
    });
  }

  it('does so after a failed Retry too, which otherwise reaches the results with their data', async () => {
    for (const last of ['Back', 'Retry']) {
      const { flow, fail, buttons, loads, root } = await game(LOADING, { level: match });
      flow.transition('level');
      flow.context.match.end('regular', { winner: 1 });
      await fail();
      await press('Enter');
      await fail();
      await click(buttons().find(({ textContent }) => textContent === last));
      loads.at(-1).resolve();
      await nextTask();
      expect([flow.stage, flow.snapshot.data?.winner]).to.eql(
        last === 'Back' ? ['title', undefined] : ['results', 1],
      );
      root.remove();
    }
  });

  it('leaves a menu that its own code has locked', async () => {
    const enter = (_, visit) =>
      visit.on(
        visit.element,
        'click',
        ({ target }) => ((target.disabled = true), visit.transition('results')),
      );
    const { flow, fail, at } = await game(LOADING, { select: { enter } });
    flow.transition('select');
    await press('Enter');
    await fail();
    await press('Escape');
    expect(at()).to.equal('title');
  });

  it('returns to a menu that works, and does not run its enter again', async () => {
    const { flow, fail, log } = await game(LOADING, {
      select: { enter: (_, visit) => visit.transition('results') },
    });
    flow.transition('select');
    await fail();
    await press('Escape');
    expect([log, focusedText()]).to.eql([['+title', '-title', '+select'], 'Pick']);
  });

  it('leaves a match that has ended though the player paused as its results loaded', async () => {
    const { flow, fail, at } = await game(LOADING, { level: match, pause: {} });
    flow.transition('level');
    flow.context.match.end();
    await press('Escape');
    expect(at()).to.equal('level/pause');
    await fail();
    await press('Escape');
    expect(at()).to.equal('title');
  });

  it('is not needed to reach the results: a match that has ended tries again on any press', async () => {
    const { flow, fail, at, loads } = await game('', { level: match });
    flow.transition('level');
    flow.context.match.end();
    await fail();
    await press('ArrowLeft', 'ArrowLeft');
    loads[1].resolve();
    await nextTask();
    expect([at(), loads.length]).to.eql(['results', 2]);
  });

  it('of an overlay leaves a way out of play that has no pause menu, until the game shows that it goes on', async () => {
    const { flow, fail, root } = await game(LOADING, { pause: {} });
    flow.transition('fight');
    flow.pushSubstage('shop');
    await fail();
    await press('Escape');
    expect([flow.stage, root.controller.canGoBack]).to.eql(['fight', true]);
    flow.pushSubstage('pause');
    flow.popSubstage();
    expect(root.controller.canGoBack).to.equal(false);
  });

  it("gives way to the game's own dialog about it", async () => {
    const { flow, fail, shown } = await game(LOADING, { pause: {} });
    flow.transition('fight');
    flow.transition('results').then(() => flow.pushSubstage('pause'));
    await fail();
    expect([shown(), focusedText()]).to.eql([null, 'Resume']);
  });

  it('has focus on Retry after an ad', async () => {
    const { flow, fail, root, clock } = await game();
    flow.transition('results');
    clock.advance(250);
    const end = root.suspend('ad');
    await fail();
    end();
    expect(focusedText()).to.equal('Retry');
  });

  it('keeps what the player typed', async () => {
    const { flow, fail, $ } = await game();
    flow.transition('name');
    await press('a', 'b');
    flow.transition('results');
    await fail();
    await press('Escape', 'c');
    expect($('input').value).to.equal('abc');
  });

  it('returns to play that only asked for an overlay, or that the player chose to leave', async () => {
    const { flow, fail, log, layer, $ } = await game(
      `${LOADING}<button id="scores" data-flow-to="results"></button>`,
    );
    flow.transition('fight');
    for (const ask of [() => flow.pushSubstage('shop'), () => $('#scores').click()]) {
      ask();
      await fail();
      await press('Escape');
      expect([log.at(-1), layer('fight').visit.paused]).to.eql(['+fight', false]);
    }
  });

  it('is not offered where the only screen behind is a splash that has ended', async () => {
    const { $, clock } = await mount(
      stage('splash', '<flow-splash next="title"></flow-splash>') + stage('title') + LOADING,
      { hooks: { title: { load: () => Promise.reject(new Error('offline')) } } },
    );
    clock.advance(2600);
    await nextTask();
    expectError('offline');
    expect(labels([...$('flow-loading').shadowRoot.querySelectorAll('button')])).to.eql(['Retry']);
  });
});
