import { expect } from 'chai';
import '../../components/index.js';
import { plugPad } from '../support/pad.js';
import { focusedText, mount, nextTask, stage, substage } from '../support/page.js';
import { itWith, press, tap } from '../support/player.js';

describe('a layer is play', () => {
  const CANVAS = '<flow-canvas></flow-canvas>';
  for (const [playing, content, attributes] of [
    [true, '', 'play'],
    [true, '<flow-menu></flow-menu>', 'pause-menu="p"'],
    [true, CANVAS, ''],
    [false, CANVAS, 'play="false"'],
    [false, '', 'pause-menu="p" play="false"'],
    [false, `${CANVAS}<flow-menu></flow-menu>`, ''],
    [false, `<figure>${CANVAS}</figure>`, ''],
    [false, '<canvas></canvas>', ''],
    [false, '<flow-credits next="a"></flow-credits>', 'pause-menu="p"'],
  ]) {
    it(`${playing ? '' : 'not '}with ${attributes} ${content}`, async () => {
      const { root } = await mount(stage('a', content, attributes) + substage('p'));
      expect(root.controller.playing).to.equal(playing);
    });
  }

  it("with a canvas, beside a menu in a HUD's shadow root", async () => {
    const enter = (_, { element }) =>
      (element.lastChild.attachShadow({ mode: 'open' }).innerHTML =
        '<flow-menu><button>Map</button></flow-menu>');
    const { root } = await mount(stage('a', `${CANVAS}<div></div>`), { hooks: { a: { enter } } });
    expect([root.controller.playing, document.activeElement.name]).to.eql([true, 'a']);
  });

  it('by what its enter adds, and as its attribute changes', async () => {
    const enter = (_, { element }) => (element.innerHTML += `${CANVAS}<button>Mute</button>`);
    const { root, layer } = await mount(stage('a'), { hooks: { a: { enter } } });
    const seen = [];
    root.controller.subscribe('playing', (playing) => seen.push(playing));
    expect(document.activeElement.name).to.equal('a');
    layer('a').setAttribute('play', 'false');
    await nextTask();
    layer('a').removeAttribute('play');
    await nextTask();
    expect(seen).to.eql([true, false, true]);
  });
});

it('a screen with a decorative canvas and a plain button is worked by keys and by pad', async () => {
  const { flow, clock, at } = await mount(
    stage('results', '<canvas></canvas><button data-flow-to="title">Title</button>') + stage('title'),
  );
  for (const confirm of [() => press('Enter'), async () => plugPad(clock).press('south')]) {
    flow.transition('results');
    expect(focusedText()).to.equal('Title');
    await confirm();
    expect(at()).to.equal('title');
  }
});

itWith('touch input', 'the touch stick does not show over credits in a stage with a pause menu', async () => {
  const { $ } = await mount(
    stage('a', '<flow-credits next="a" skip="none"></flow-credits>', 'pause-menu="p"') +
      substage('p') +
      '<flow-touch></flow-touch>',
  );
  await tap([300, 100]);
  await nextTask();
  expect([...$('flow-touch').shadowRoot.querySelectorAll('button')].map(({ ariaLabel }) => ariaLabel)).to.eql(
    ['Pause'],
  );
});
