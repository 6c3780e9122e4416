import { expect } from 'chai';
import '../../components/index.js';
import { plugPad } from '../support/pad.js';
import { expectError, focused, mount, nextTask, stage, substage } from '../support/page.js';
import { click, itWith, moveTo, press, tap } from '../support/player.js';

const TABS = `<flow-tabs>
  <section aria-label="Sound"><button>Music</button></section>
  <section aria-label="Game"><flow-menu><button>Easy</button><input aria-label="Name" required></flow-menu></section>
  <section aria-label="About"><p>Only text</p></section>
</flow-tabs>`;

async function start(content = `${TABS}<flow-menu><button>Back</button></flow-menu>`, more = '', properties) {
  const page = await mount(more + stage('a', content) + substage('p'), properties);
  await nextTask();
  const tabs = () => [...page.$('flow-tabs').shadowRoot.querySelectorAll('[role=tab]')];
  const shown = () => [...page.root.querySelectorAll('section')].filter((each) => each.checkVisibility());
  return {
    ...page,
    tabs,
    /** The section that shows, and what has focus. */
    where: () =>
      `${shown()
        .map(({ ariaLabel }) => ariaLabel)
        .join()}: ${focused().textContent.trim() || focused().ariaLabel}`,
  };
}

describe('flow-tabs', () => {
  it('switches by Q and E, and by left and right on the row, round the ends', async () => {
    const { where, tabs } = await start();
    const seen = [where()];
    for (const key of ['ArrowRight', 'ArrowDown', 'e', 'ArrowRight', 'q', 'q', 'ArrowUp', 'ArrowLeft']) {
      await press(key);
      seen.push(where());
    }
    expect(seen).to.eql([
      'Sound: Sound',
      'Game: Game',
      'Game: Easy',
      'About: About',
      'Sound: Sound',
      'About: About',
      'Game: Game',
      'Game: Back',
      'Game: Back',
    ]);
    expect(tabs().map(({ ariaSelected, tabIndex }) => `${ariaSelected} ${tabIndex}`)).to.eql([
      'false -1',
      'true 0',
      'false -1',
    ]);
  });

  it('switches by the shoulders, says so, and a pad reaches controls that are in no menu', async () => {
    const { where, clock, root, $ } = await start();
    const pad = plugPad(clock);
    let moves = 0;
    root.addEventListener('flow-menu-move', () => moves++);
    pad.press('dpad-down');
    expect(where()).to.equal('Sound: Music');
    pad.press('rb');
    expect([where(), moves]).to.eql(['Game: Easy', 2]);
    pad.press('lb', 'dpad-down');
    await nextTask();
    expect([where(), $('flow-tabs').shadowRoot.querySelector('kbd').textContent]).to.eql([
      'Sound: Back',
      'LB',
    ]);
  });

  it('leaves Q and E to a text field, to a menu action, and to an overlay', async () => {
    const { where, $, flow } = await start(
      undefined,
      '<flow-action name="up" keys="KeyQ ArrowUp"></flow-action>',
    );
    await press('e', 'ArrowDown', 'ArrowDown', 'e', 'q', 'ArrowUp', 'q');
    expect([where(), $('input').value]).to.eql(['Game: Game', 'eq']);
    await flow.pushSubstage('p');
    await press('e');
    expect($('flow-tabs').selected).to.equal(1);
  });

  it('switches on a click, and not as the mouse passes', async () => {
    const { where, tabs } = await start();
    await moveTo(tabs()[1]);
    await moveTo(tabs()[2]);
    expect(where()).to.match(/^Sound/);
    await click(tabs()[1]);
    expect(where()).to.equal('Game: Game');
  });

  itWith('touch input', 'switches on a tap', async () => {
    const { where, tabs } = await start();
    await tap(tabs()[2]);
    expect(where()).to.equal('About: About');
  });

  it('goes by the sides of the screen when it reads right to left', async () => {
    const { where } = await start(`<div dir="rtl">${TABS}</div>`);
    await press('q', 'ArrowLeft');
    expect(where()).to.equal('About: About');
  });

  it('follows its sections: listed, hidden, renamed and selected', async () => {
    const context = { worlds: ['One', 'Two', 'Three'], secret: false };
    const { tabs, where, layer } = await start(
      `<flow-tabs selected="1"><template data-flow-each="w in context.worlds"><section data-flow-bind="aria-label: w"></section></template>
      <section aria-label="Secret" data-flow-if="context.secret"></section></flow-tabs>`,
      '',
      { context },
    );
    const names = () => tabs().map(({ textContent }) => textContent.trim());
    expect([names(), where()]).to.eql([['One', 'Two', 'Three'], 'Two: Two']);
    Object.assign(context, { worlds: ['Uno'], secret: true });
    layer('a').visit.show({});
    await nextTask();
    expect(names()).to.eql(['Uno', 'Secret']);
  });

  it('shows the tab of a field that keeps its form from being sent', async () => {
    const { where, $ } = await start(`<form data-flow-to="a">${TABS}<button id="send">Send</button></form>`);
    await click($('#send'));
    expect(where()).to.equal('Game: Name');
  });

  it('lets the arrows scroll a section that has only text', async () => {
    const { $, where } = await start(
      `<flow-tabs style="height: 200px"><section aria-label="Credits">${'<p>Name</p>'.repeat(9)}</section></flow-tabs><flow-menu><button>Back</button></flow-menu>`,
    );
    const panel = $('flow-tabs').shadowRoot.querySelector('#panel');
    await press('ArrowDown', 'ArrowDown');
    expect(panel.scrollTop).to.be.above(0);
    for (let i = 0; i < 9 && where() !== 'Credits: Back'; i++) await press('ArrowDown');
    expect([where(), Math.round(panel.scrollHeight - panel.clientHeight - panel.scrollTop)]).to.eql([
      'Credits: Back',
      0,
    ]);
  });

  it('keeps its section when another comes before it, and when its stage is entered again', async () => {
    const { $, where, flow } = await start();
    await press('e', 'ArrowDown');
    await flow.restart();
    expect(where()).to.equal('Game: Easy');
    $('flow-tabs').insertAdjacentHTML('afterbegin', '<section aria-label="New"></section>');
    await nextTask();
    expect(where()).to.equal('Game: Easy');
  });

  it('names a section that has no label', async () => {
    await start('<flow-tabs><section id="sound"></section></flow-tabs>');
    expectError('<section id="sound">', 'aria-label="Sound"');
  });
});
