import { expect } from 'chai';
import '../../components/index.js';
import { focusedText, mount, nextTask, stage, substage } from '../support/page.js';
import { click, doubleClick, press } from '../support/player.js';

describe('requests in markup', () => {
  it('go, push, pop, restart and backtrack', async () => {
    const { $, at, flow, log } = await mount(
      stage('a', `<a id="to" href="#x" data-flow-to="b" data-flow-data='{"level": 2}'><b>Go</b></a>`) +
        stage(
          'b',
          '<button id="push" data-flow-push="p">Push</button><button id="back" data-flow-backtrack>Back</button>',
          'backtracks',
        ) +
        substage(
          'p',
          '<button id="pop" data-flow-pop>Pop</button><button id="again" data-flow-restart>Again</button>',
        ),
    );
    for (const id of ['to', 'push', 'pop', 'push', 'again']) {
      $(`#${id}`).focus();
      await press('Enter');
    }
    expect([at(), flow.snapshot.data, location.hash]).to.eql(['b', { level: 2 }, '']);
    await click($('#back'));
    expect(log.join(' ')).to.equal('+a -a +b +p -p +p -p -b +b -b +a');
  });

  it("take a form's fields as the data, once it is valid", async () => {
    const { at, flow } = await mount(
      stage(
        'a',
        `<form data-flow-to="b" data-flow-data='{"level": 1}'><input name="who" required><button>OK</button></form>`,
      ) + stage('b'),
    );
    await press('Enter');
    expect(at()).to.equal('a');
    await press('w', 'a', 'Enter');
    expect(flow.snapshot.data).to.eql({ level: 1, who: 'wa' });
  });

  it('leave a form that is not valid by its Back button', async () => {
    const form =
      '<form data-flow-to="a"><input name="who" required><button>OK</button><button data-flow-backtrack>Back</button></form>';
    const { flow, $ } = await mount(stage('a') + stage('b', form, 'backtracks'), { initialData: 'kept' });
    flow.transition('b');
    await click($('[data-flow-backtrack]'));
    expect(flow.snapshot).to.include({ stage: 'a', data: 'kept' });
  });

  it('work from shadow roots, and from children that stay throughout', async () => {
    const { $, at } = await mount(
      `${stage('a', '<p></p>')}${stage('b')}<button data-flow-to="a">Home</button>`,
    );
    $('p').attachShadow({ mode: 'open' }).innerHTML = '<button data-flow-to="b">Go</button>';
    $('p').shadowRoot.firstChild.click();
    expect(at()).to.equal('b');
    await click($('button'));
    expect(at()).to.equal('a');
  });

  it('open an overlay once, from a button that stays throughout', async () => {
    const { $, at } = await mount(`${stage('a')}${substage('p')}<button data-flow-push="p">Menu</button>`);
    $('button').click();
    $('button').click();
    expect(at()).to.equal('a/p');
  });

  it('do not count from a covered layer, and go to the nearest root', async () => {
    const inner = `<flow-root>${stage('a', '<button id="in" data-flow-to="b">Go</button>')}${stage('b')}</flow-root>`;
    const { $, at, flow } = await mount(
      `<flow-root>${stage('a', `<button id="out" data-flow-to="b"></button>${inner}`)}${stage('b')}${substage('p')}</flow-root>`,
    );
    const nested = $('flow-root flow-root');
    await nested.ready;
    await click($('#in'));
    expect([at(), nested.flow.stage]).to.eql(['a', 'b']);
    flow.pushSubstage('p');
    $('#out').click();
    expect(at()).to.equal('a/p');
  });

  it('confirm first, with Cancel focused and the question as text', async () => {
    const { $, at } = await mount(
      stage('a', '<button data-flow-to="b" data-flow-confirm="Leave <i>now</i>?">Go</button>') + stage('b'),
    );
    await press('Enter');
    expect([at(), focusedText(), $('h2').textContent]).to.eql([
      'a/flow-confirm',
      'Cancel',
      'Leave <i>now</i>?',
    ]);
    await press('Enter');
    expect([at(), focusedText()]).to.eql(['a', 'Go']);
    await press('Enter', 'Escape');
    expect(at()).to.equal('a');
    await press('Enter', 'ArrowRight', 'Enter');
    expect(at()).to.equal('b');
  });

  it("confirm through the game's own dialog, or in its language", async () => {
    const asking = stage('a', '<button data-flow-to="b" data-flow-confirm>Go</button>') + stage('b');
    const french = await mount(asking, { strings: { Cancel: 'Annuler', 'Are you sure?': 'Sûr ?' } });
    await press('Enter');
    expect([focusedText(), french.$('h2').textContent]).to.eql(['Annuler', 'Sûr ?']);
    french.root.remove();
    await nextTask();
    const own = await mount(
      asking + substage('flow-confirm', '<button data-flow-pop data-flow-data="true">Aye</button>'),
    );
    await press('Enter', 'Enter');
    expect(own.at()).to.equal('b');
  });

  it('take names with spaces, accents and stray spaces', async () => {
    const { at } = await mount(
      stage('a', '<button data-flow-to=" e\u0301cran  titre ">Go</button>') + stage('écran titre\n'),
    );
    await press('Enter');
    expect(at()).to.equal('écran titre');
  });
});

describe('Start pressed twice', () => {
  const fill = 'style="width: 200px; height: 100px"';
  const markup =
    stage('title', `<button ${fill} data-flow-to="game">Start</button>`) +
    stage('game', `<button ${fill} data-flow-to="title">Quit</button>`);

  it('by a double click presses nothing on the new screen', async () => {
    const { $, log } = await mount(markup);
    await doubleClick($('button'));
    expect(log).to.eql(['+title', '-title', '+game']);
  });

  it('while the game loads gives one load, one stage and one loop', async () => {
    const loading = Promise.withResolvers();
    let [loads, frames] = [0, 0];
    const game = {
      load: () => (loads++, loading.promise),
      enter: (_, visit) => visit.add({ update: () => frames++ }),
    };
    const { $, log, clock } = await mount(markup, { hooks: { game } });
    await click($('button'));
    await press('Enter');
    loading.resolve();
    await nextTask();
    clock.frames(1);
    expect([loads, frames, log]).to.eql([1, 1, ['+title', '-title', '+game']]);
  });
});
