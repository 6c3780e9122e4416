import { expect } from 'chai';
import '../../components/index.js';
import { expectError, focusedText, hasState, mount, nextTask, stage } from '../support/page.js';
import { press } from '../support/player.js';

async function loader(initial = 'title', firstLoad) {
  const loads = [];
  const load = (_, tools) => {
    loads.push({ ...Promise.withResolvers(), ...tools });
    return firstLoad && loads.length === 1 ? firstLoad() : loads.at(-1).promise;
  };
  const page = await mount(
    `<flow-root initial="${initial}">${stage('title', '<button data-flow-to="game">Play</button>')}${stage('game')}<flow-loading></flow-loading></flow-root>`,
    { hooks: { game: { load } } },
  );
  const screen = page.$('flow-loading');
  return { ...page, loads, screen, showing: () => hasState(screen, 'active') };
}

describe('flow-loading', () => {
  it('does not flash on a quick load', async () => {
    const { loads, clock, showing, at } = await loader();
    await press('Enter');
    clock.advance(200);
    expect(showing()).to.equal(false);
    loads[0].resolve();
    await nextTask();
    clock.advance(1000);
    expect([at(), showing()]).to.eql(['game', false]);
  });

  it('shows progress as the top layer', async () => {
    const { loads, clock, showing, screen, layer, root } = await loader();
    const reported = [];
    root.addEventListener('flow-progress', ({ detail }) => reported.push(detail.progress));
    await press('Enter');
    clock.advance(250);
    loads[0].progress(0.4);
    expect([showing(), layer('title').inert, document.activeElement === screen]).to.eql([true, true, true]);
    expect([screen.shadowRoot.querySelector('[role=progressbar]').ariaValueNow, reported]).to.eql([
      '40',
      [undefined, 0.4],
    ]);
    loads[0].resolve();
    await nextTask();
    expect([showing(), document.activeElement.name]).to.eql([false, 'game']);
  });

  it('on failure says so, and offers retry and back', async () => {
    const { loads, showing, screen, at } = await loader();
    const fail = async () => {
      loads.at(-1).reject(new Error('offline'));
      await nextTask();
      expectError('offline');
      expect([showing(), focusedText()]).to.eql([true, 'Retry']);
    };
    await press('Enter');
    await fail();
    expect(screen.shadowRoot.querySelector('[role=alert]').textContent).to.contain('Loading failed');
    await press('Enter');
    await fail();
    await press('ArrowRight', 'Enter');
    expect([showing(), at(), focusedText(), loads.length]).to.eql([false, 'title', 'Play', 2]);
  });

  it('goes back past a cutscene that has ended', async () => {
    const { flow, root, loads, at, showing } = await loader();
    root.insertAdjacentHTML('beforeend', stage('intro', '<flow-cutscene next="game"></flow-cutscene>'));
    flow.transition('intro');
    await press('x');
    loads[0].reject(new Error('offline'));
    await nextTask();
    expectError('offline');
    await press('Escape');
    expect([at(), showing(), focusedText()]).to.eql(['title', false, 'Play']);
  });

  it('offers only Back when an ask fails, whose answer nobody would hear', async () => {
    const { flow } = await loader();
    flow.addSubstage('shop', { load: () => Promise.reject(new Error('offline')) });
    expect(await flow.ask('shop')).to.equal(undefined);
    expectError('offline');
    expect(focusedText()).to.equal('Back');
  });

  it('offers retry when the first stage fails', async () => {
    const { loads, at, showing } = await loader('game', () => Promise.reject(new Error('offline')));
    expectError('offline');
    expect([showing(), focusedText()]).to.eql([true, 'Retry']);
    await press('Enter');
    loads[1].resolve();
    await nextTask();
    expect([at(), showing()]).to.eql(['game', false]);
  });
});
