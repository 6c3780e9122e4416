import { expect } from 'chai';
import '../../components/index.js';
import { expectError, mount, nextTask, place, serve, stage, substage, takeErrors } from '../support/page.js';

describe('a mistake in markup gets one clear error, and the flow carries on', () => {
  const root = (attributes) => `<flow-root ${attributes}>${stage('title')}${stage('game')}</flow-root>`;
  const AT_START = {
    'no name': [stage('title') + '<flow-stage></flow-stage>' + stage('game'), '<flow-stage>', 'no name'],
    'a duplicate name': [
      stage('title') + stage('game') + stage(' game'),
      '<flow-stage name=" game">',
      'Rename',
    ],
    'an unknown initial stage': [root('initial="gmae"'), '<flow-root', 'mean "game"'],
    'broken initial data': [
      root('initial-data="{level: 1}"'),
      'initial-data is not valid JSON',
      'double quotes',
    ],
    'curly quotes': [root(`initial-data='{“level”: 1}'`), 'curly quotes'],
    'a self-closing stage': [
      '<flow-stage name="title" /><flow-stage name="game"></flow-stage>',
      'name="game"',
      '</flow-stage>',
    ],
    'a duration with no unit': [
      stage('title', '<flow-splash next="game" duration="2"></flow-splash>') + stage('game'),
      '<flow-splash',
      'Give it a unit',
    ],
    'an unknown way to skip': [
      stage('title', '<flow-cutscene next="game" skip="tap"></flow-cutscene>') + stage('game'),
      'press, hold, none',
    ],
  };
  for (const [name, [markup, ...parts]] of Object.entries(AT_START)) {
    it(name, async () => {
      const { flow, layer } = await mount(markup);
      expectError(...parts);
      expect([flow.stage, await flow.transition('game'), layer('game').checkVisibility()]).to.eql([
        'title',
        true,
        true,
      ]);
    });
  }

  const ON_CLICK = {
    'data-flow-to="gaem"': ['<button data-flow-to="gaem"> in <flow-stage name="title">', 'mean "game"'],
    'data-flow-to': ['no stage ""'],
    'data-flow-to="pause"': ['It is a substage'],
    'data-flow-to="gaem" data-flow-confirm': ['mean "game"'],
    'data-flow-pop': ['Use'],
    'data-flow-backtrack': ['backtracks'],
    'data-flow-to="game" data-flow-push="pause"': ['Keep one'],
    [`data-flow-to="game" data-flow-data="{'a': 1}"`]: ['data-flow-data is not valid JSON'],
  };
  for (const [attributes, parts] of Object.entries(ON_CLICK)) {
    it(`<button ${attributes}>`, async () => {
      const { flow, $, at } = await mount(
        stage('title', `<button ${attributes}></button>`) + stage('game') + substage('pause'),
      );
      $('button').click();
      $('[data-flow-data=true]')?.click();
      await nextTask();
      expectError('<button', ...parts);
      expect([at(), await flow.transition('game')]).to.eql(['title', true]);
    });
  }

  it('a throw in enter', async () => {
    const enter = () => expect.fail('boom');
    const { flow } = await mount(stage('title') + stage('game'), { hooks: { title: { enter } } });
    expectError('boom');
    expect(await flow.transition('game')).to.equal(true);
  });

  it('a throw while content is built or filled', async () => {
    customElements.define(
      'damaged-save',
      class extends HTMLElement {
        performUpdate = () => atob('%');
      },
    );
    const { flow } = await mount(
      stage('title') +
        stage('load', '<damaged-save></damaged-save>') +
        stage('score', '<b data-flow-text="best"></b>'),
    );
    expect(await flow.transition('load')).to.equal(true);
    expectError('<damaged-save>');
    const data = {
      get best() {
        return expect.fail('boom');
      },
    };
    expect(await flow.transition('score', data)).to.equal(true);
    expectError('<b data-flow-text="best">', 'boom');
  });

  it('a hook that is no function, and a system that is no object', async () => {
    const hooks = { title: { enter: (_, visit) => visit.add(() => {}) }, game: { enter: true } };
    const { flow } = await mount(stage('title') + stage('game'), { hooks });
    expectError('visit.add takes a system');
    await flow.transition('game');
    expectError('<flow-stage name="game">', 'enter hook is not a function');
  });

  it('a stage outside any root, and a root with no stage', async () => {
    place(stage('lost'));
    expectError('outside any <flow-root>');
    await mount('');
    expectError('no stage to start');
  });

  it('a template that a framework filled, which is shown all the same', async () => {
    const { flow, layer } = await mount(stage('title') + stage('game'));
    layer('game').firstChild.appendChild(new Text('Hello'));
    flow.transition('game');
    expectError('use plain children');
    expect(layer('game').innerText).to.equal('Hello');
  });
});

describe('src', () => {
  it('is imported and used as the stage object', async () => {
    const src = await serve('game.js', 'export default { enter(data, visit) { visit.context.got = data; } }');
    const { flow, root } = await mount(stage('title') + stage('game', '', `src="${src}"`));
    expect([await flow.transition('game', 5), root.context.got]).to.eql([true, 5]);
  });

  it('with preload is fetched before it is needed', async () => {
    const ran = new Promise((resolve) => (window.preloaded = resolve));
    const src = await serve('game.js', 'preloaded("yes"); export default {}');
    const { at } = await mount(stage('title') + stage('game', '', `src="${src}" preload`));
    expect([await ran, at()]).to.eql(['yes', 'title']);
  });

  it('gives way to hooks, which may import', async () => {
    const src = await serve('game.js', 'export default { enter(_, visit) { visit.context.via = "hooks"; } }');
    const { flow, root } = await mount(stage('title') + stage('game', '', 'src="none.js"'), {
      hooks: { game: () => import(src) },
    });
    await flow.transition('game');
    expect(root.context.via).to.equal('hooks');
  });

  it('that has no default export says so', async () => {
    const src = await serve('game.js', 'export const enter = () => {};');
    const { flow } = await mount(stage('title') + stage('game', '', `src="${src}"`));
    expect([await flow.transition('game'), flow.stage]).to.eql([false, 'title']);
    expectError('<flow-stage name="game"', 'has no default export');
  });

  it('that fails says so, and is fetched again on the next try', async () => {
    const src = `/served/${crypto.randomUUID()}/game.js`;
    const { flow } = await mount(stage('title') + stage('game', '', `src="${src}"`));
    expect(await flow.transition('game')).to.equal(false);
    expectError('<flow-stage name="game"', 'did not load', 'Bundlers');
    await serve('', 'export default {}', src);
    expect([await flow.transition('game'), takeErrors()]).to.eql([true, []]);
  });
});
