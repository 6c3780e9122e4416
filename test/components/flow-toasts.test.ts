import { expect } from 'chai';
import '../../components/index.js';
import { expectError, focusedText, mount, nextTask, stage } from '../support/page.js';
import { click } from '../support/player.js';

async function start(properties) {
  const button = '<button data-flow-to="b" style="width: 100%; height: 100%">Go</button>';
  const page = await mount(`${stage('a', button)}${stage('b')}<flow-toasts></flow-toasts>`, properties);
  const toasts = page.$('flow-toasts');
  const after = async (ms) => {
    await nextTask();
    page.clock.advance(ms);
    await nextTask();
    return [...toasts.shadowRoot.querySelectorAll('[role=status] p')].map(({ textContent }) => textContent);
  };
  return { ...page, toasts, after };
}

describe('flow-toasts', () => {
  it('shows three at a time, each once and as text, and then is idle', async () => {
    const { toasts, after, clock } = await start({
      strings: { 'Got {n}': { one: 'Got one', other: 'Got {n}!' } },
    });
    for (const text of ['<b>a</b>', 'b', 'b', '', 'c']) toasts.show(text);
    toasts.show('Got {n}', { n: 1 });
    toasts.show('Got {n}', { n: 2 });
    expect(await after(2999)).to.eql(['<b>a</b>', 'b', 'c']);
    expect(await after(1)).to.eql(['Got one', 'Got 2!']);
    expect([await after(3000), clock.pending]).to.eql([[], { timers: 0, frames: 0 }]);
    expect(() => toasts.show({})).to.throw('takes the text');
  });

  it('takes no input, and outlasts a stage', async () => {
    const { toasts, after, at } = await start();
    toasts.show('Saved');
    await after(0);
    expect(focusedText()).to.equal('Go');
    await click(toasts.shadowRoot.querySelector('p'));
    expect([at(), await after(0)]).to.eql(['b', ['Saved']]);
  });

  it('waits while the game is suspended', async () => {
    const { toasts, after, root } = await start();
    toasts.show('Before');
    await after(1000);
    const resume = root.suspend('ad');
    toasts.show('During');
    expect(await after(60_000)).to.eql([]);
    resume();
    expect(await after(1999)).to.eql(['Before', 'During']);
    expect(await after(1)).to.eql(['During']);
  });

  it('says where it belongs', async () => {
    await mount(stage('a', '<flow-toasts></flow-toasts>'));
    expectError('<flow-toasts>', 'directly into <flow-root>');
  });
});
