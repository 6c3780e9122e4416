import { expect } from 'chai';
import { html, LitElement } from 'lit';
import { visitOf, VisitController } from '../../components/index.js';
import { hasState, mount, nextTask, stage, substage } from '../support/page.js';
import { click } from '../support/player.js';

customElements.define(
  'visit-reader',
  class extends LitElement {
    visits = new VisitController(this);
    render() {
      const { visit } = this.visits;
      return html`${visit ? `${visit.name} ${visit.data} ${visit.paused}` : 'none'}`;
    }
  },
);

describe('content', () => {
  it('is built from a template on every entry, and removed on exit', async () => {
    const { flow, $ } = await mount(stage('a', '<input>') + stage('b'));
    $('input').value = 'typed';
    $('input').after(document.createElement('hr'));
    flow.transition('b');
    expect([$('input'), $('hr')]).to.eql([null, null]);
    flow.transition('a');
    expect($('input').value).to.equal('');
  });

  it('is kept when it is plain children, out of sight and out of reach', async () => {
    const { flow, $ } = await mount(
      stage('b', '<button id="b">B</button>') + '<flow-stage name="a"><input></flow-stage>',
    );
    const input = $('input');
    input.focus();
    expect([input.checkVisibility(), document.activeElement === input]).to.eql([false, false]);
    expect(document.elementFromPoint(10, 10).id).to.equal('b');
    flow.transition('a');
    expect([$('input') === input, input.checkVisibility(), document.activeElement === input]).to.eql([
      true,
      true,
      true,
    ]);
  });

  it('is upgraded and has its box in enter, which has the element and the context', async () => {
    let seen;
    const enter = (_, { element, context }) => {
      const reader = element.querySelector('visit-reader');
      seen = [element.name, context, reader.getBoundingClientRect().width > 0];
    };
    await mount(stage('a', '<visit-reader></visit-reader>'), {
      hooks: { a: { enter } },
      context: { lives: 3 },
    });
    expect(seen).to.eql(['a', { lives: 3 }, true]);
  });

  it('that is kept is laid out when it is shown, with no theme', async () => {
    const { flow, $ } = await mount(
      `${stage('a')}<flow-stage name="b"><p style="height: 30px">Kept</p></flow-stage>`,
    );
    $('p').parentNode.getBoundingClientRect();
    await flow.transition('b');
    expect($('p').offsetHeight).to.equal(30);
  });

  it('shows entry data as text, and its own text where there is none', async () => {
    const fields = ['who.name', 'score', 'missing.deep', 'who'].map(
      (path) => `<b data-flow-text="${path}">-</b>`,
    );
    const { flow, layer } = await mount(stage('a') + stage('b', fields.join('')));
    flow.transition('b', { who: { name: '<img src=x>' }, score: 0 });
    const texts = [...layer('b').querySelectorAll('b')].map((b) => b.textContent);
    expect([texts, layer('b').querySelector('img')]).to.eql([['<img src=x>', '0', '-', '-'], null]);
  });

  it('has a backdrop that the pointer reaches through empty areas, and other children above', async () => {
    const { $ } = await mount(
      `<canvas slot="backdrop"></canvas>${stage('a', '<button style="width: 200px; height: 50px">A</button>')}` +
        '<i style="position: absolute; inset: 0 auto auto 0; width: 20px; height: 20px"></i>',
    );
    const hits = [];
    $('flow-root').addEventListener('click', ({ target }) => hits.push(target.localName));
    for (const point of [
      [10, 10],
      [100, 25],
      [400, 300],
    ])
      await click(point);
    expect(hits).to.eql(['i', 'button', 'canvas']);
  });

  it('gives a bare root a sensible size', async () => {
    const { root } = await mount(stage('a'));
    expect(root.offsetWidth).to.equal(document.body.offsetWidth);
    expect(root.offsetHeight).to.be.closeTo((root.offsetWidth * 9) / 16, 1);
  });
});

describe('visits in elements', () => {
  it('visitOf and VisitController follow the visit, in kept content too', async () => {
    const { flow, $, root } = await mount(
      `${stage('a')}<flow-stage name="b"><visit-reader></visit-reader></flow-stage>${substage('p')}`,
    );
    const reader = $('visit-reader');
    const shown = async () => (await reader.updateComplete) && reader.shadowRoot.textContent;
    expect(await shown()).to.equal('none');
    flow.transition('b', 1);
    expect(await shown()).to.equal('b 1 false');
    expect(visitOf(reader.shadowRoot.lastChild).data).to.equal(1);
    flow.pushSubstage('p');
    expect(await shown()).to.equal('b 1 true');
    flow.transition('a', 0, { unwind: true });
    expect(await shown()).to.equal('none');
    expect(visitOf(root)).to.equal(flow.lifetime);
  });
});

describe('events and states', () => {
  it('tell of each change in order, outside the root too', async () => {
    const { flow, root } = await mount(stage('a') + stage('b') + substage('p'));
    const heard = [];
    for (const type of ['before-change', 'change', 'enter', 'exit', 'pause', 'resume']) {
      root.parentNode.addEventListener(`flow-${type}`, ({ detail }) =>
        heard.push(`${type} ${detail.to ?? detail.name}`),
      );
    }
    flow.transition('b');
    flow.pushSubstage('p');
    flow.popSubstage();
    expect(heard.join(', ')).to.equal(
      'before-change b, exit a, enter b, change b, before-change p, pause b, enter p, change p, ' +
        'before-change b, exit p, resume b, change b',
    );
  });

  it('lets flow-before-change veto a change', async () => {
    const { flow, root, log } = await mount(stage('a') + stage('b'));
    root.addEventListener('flow-before-change', (event) => event.preventDefault());
    expect([await flow.transition('b'), log]).to.eql([false, ['+a']]);
  });

  it('sets active, covered, paused and loading', async () => {
    const hooks = { b: { load: () => new Promise(() => {}) } };
    const { flow, layer } = await mount(stage('a') + stage('b') + substage('hud', '', 'live'), { hooks });
    const states = (name) =>
      ['active', 'covered', 'paused', 'loading'].filter((state) => hasState(layer(name), state));
    flow.transition('b');
    flow.pushSubstage('hud');
    expect(['a', 'b', 'hud'].map(states)).to.eql([['active', 'covered'], ['loading'], ['active']]);
    flow.pause('ad');
    expect(states('a')).to.eql(['active', 'covered', 'paused']);
    flow.resume('ad');
    flow.restart();
    await nextTask();
    expect(['a', 'b', 'hud'].map(states)).to.eql([['active'], [], []]);
  });
});
