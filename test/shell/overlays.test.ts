import { expect } from 'chai';
import { html, LitElement } from 'lit';
import '../../components/index.js';
import { silence } from '../support/media.js';
import {
  focused,
  focusedText,
  hasState,
  mount,
  nextEvent,
  nextFrame,
  place,
  stage,
  substage,
  until,
} from '../support/page.js';
import { click, press } from '../support/player.js';

const PAUSE = substage('pause', '<h2>Paused</h2><button>Resume</button>');

describe('an overlay', () => {
  it('is a labelled dialog over inert layers, with focus inside', async () => {
    const { flow, layer } = await mount(stage('a', '<button>A</button>') + PAUSE + substage('options'));
    flow.pushSubstage('pause');
    expect([layer('a').inert, layer('pause').role, layer('pause').ariaLabel, focusedText()]).to.eql([
      true,
      'dialog',
      'Paused',
      'Resume',
    ]);
    flow.pushSubstage('options');
    expect([layer('pause').inert, document.activeElement.name]).to.eql([true, 'options']);
  });

  it('lies above those opened before it, whatever the order of the markup', async () => {
    const { flow } = await mount(substage('second') + substage('first') + stage('a'));
    flow.pushSubstage('first');
    flow.pushSubstage('second');
    expect(document.elementFromPoint(100, 100).name).to.equal('second');
  });

  it('gives focus back to its opener, in nested shadow roots too', async () => {
    const { $, at } = await mount(stage('a', '<button>First</button><p></p>') + PAUSE);
    $('p').attachShadow({ mode: 'open' }).innerHTML = '<span></span>';
    const inner = $('p').shadowRoot.firstChild.attachShadow({ mode: 'open' });
    inner.innerHTML = '<button data-flow-push="pause">Deep</button>';
    inner.firstChild.focus();
    await press('Enter');
    expect(at()).to.equal('a/pause');
    await press('Escape');
    expect([at(), focusedText()]).to.eql(['a', 'Deep']);
  });

  for (const [fate, change] of Object.entries({
    removed: (button) => button.remove(),
    disabled: (button) => (button.disabled = true),
    hidden: (button) => (button.hidden = true),
  })) {
    it(`gives focus to another control when its opener was ${fate}`, async () => {
      const { $ } = await mount(
        stage('a', '<button>First</button><button id="o" autofocus data-flow-push="pause">Open</button>') +
          PAUSE,
      );
      await press('Enter');
      change($('#o'));
      await press('Escape');
      expect(focusedText()).to.equal('First');
    });
  }

  it('with no-dismiss survives any number of Escapes', async () => {
    const { flow, at, layer } = await mount(
      stage('a', '', 'pause-menu="pause"') + PAUSE + substage('terms', '<button>OK</button>', 'no-dismiss'),
    );
    flow.pushSubstage('terms');
    await press('Escape', 'Escape', 'Escape', 'Escape');
    expect([at(), hasState(layer('a'), 'paused'), focusedText()]).to.eql(['a/terms', true, 'OK']);
  });

  it('leaves the page around the root alone', async () => {
    const field = place('<input>').firstChild;
    const { flow, at } = await mount(stage('a') + PAUSE);
    await click(field);
    flow.pushSubstage('pause');
    await press('w', ' ', 'Escape');
    expect([at(), field.value, focused() === field]).to.eql(['a/pause', 'w ', true]);
  });
});

describe('beneath an overlay', () => {
  const SPIN =
    '<style>@keyframes turn { to { rotate: 1turn } } .spin, .before::before { content: ""; display: block; animation: turn 100s }</style>';

  it('animations keep what they had left, in shadow roots too, while the overlay moves', async () => {
    const { flow, $ } = await mount(
      SPIN +
        stage('a', '<i class="spin"></i><i class="before"></i><p></p><b></b>') +
        substage('p', '<u class="spin"></u>'),
    );
    $('p').attachShadow({ mode: 'open' }).innerHTML = `${SPIN}<i class="spin"></i>`;
    $('b').animate({ opacity: [0, 1] }, 100_000);
    const beneath = [...document.getAnimations(), ...$('p').shadowRoot.getAnimations()];
    expect(beneath).to.have.length(4);
    await until(() => beneath.every((animation) => animation.currentTime > 0));
    flow.pushSubstage('p');
    await Promise.all(beneath.map((animation) => animation.ready));
    const times = beneath.map((animation) => animation.currentTime);
    await until(() => $('u').getAnimations()[0].currentTime > 300);
    expect(beneath.map((animation) => animation.currentTime)).to.eql(times);
    flow.popSubstage();
    beneath.forEach((animation, i) => expect(animation.currentTime).to.be.closeTo(times[i], 100));
    await until(() => beneath.every((animation, i) => animation.currentTime > times[i]));
  });

  customElements.define(
    'late-spinner',
    class extends LitElement {
      render() {
        return html`<style>@keyframes turn { to { rotate: 1turn } }</style><p style="animation: turn 100s"></p><slot></slot>`;
      }
    },
  );

  const LATE = '<late-spinner><i class="spin"></i></late-spinner>';
  const AT_ENTRY = {
    'an overlay': (flow) => (flow.transition('b'), flow.pushSubstage('pause')),
    'an ad': (flow) => (flow.pause('ad'), flow.transition('b')),
    'an ad and then an overlay': async (flow) => {
      flow.pause('ad');
      await flow.transition('b');
      await flow.pushSubstage('pause');
    },
  };
  for (const [cause, enter] of Object.entries(AT_ENTRY)) {
    it(`what renders after a stage is entered under ${cause} stands still, and what the pause starts moves`, async () => {
      const { flow, $ } = await mount(
        `${SPIN}<style>:state(paused) > u { display: block; animation: turn 100s }</style>` +
          stage('a') +
          stage('b', '<u></u>') +
          PAUSE,
        { hooks: { b: { enter: (_, { element }) => element.insertAdjacentHTML('beforeend', LATE) } } },
      );
      await enter(flow);
      const [dimming] = $('u').getAnimations();
      await until(() => dimming.currentTime > 100);
      const late = [...$('late-spinner').shadowRoot.getAnimations(), ...$('i').getAnimations()];
      const times = () => late.map((animation) => animation.currentTime);
      const before = times();
      const from = dimming.currentTime;
      await until(() => dimming.currentTime > from + 100);
      expect([late.length, times()]).to.eql([2, before]);
      flow.resume('ad');
      if (flow.substages.length) flow.popSubstage();
      await until(() => times().every((time, i) => time > before[i]));
    });
  }

  it('media in a shadow root that begins in a pause waits for its end', async () => {
    const { flow, $ } = await mount(stage('a', '<p></p><button>A</button>') + PAUSE);
    $('p').attachShadow({ mode: 'open' }).innerHTML = `<audio loop src="${silence(1)}"></audio>`;
    const audio = $('p').shadowRoot.firstChild;
    await click($('button'));
    flow.pushSubstage('pause');
    audio.play().catch(() => {});
    await nextEvent(audio, 'play');
    expect(audio.paused).to.equal(true);
    flow.popSubstage();
    expect(audio.paused).to.equal(false);
  });

  it('a backdrop moves on, and stands still only for a pause reason', async () => {
    const { flow, $ } = await mount(`<p slot="backdrop"></p>${stage('a')}${PAUSE}`);
    const animation = $('p').animate({ opacity: [0, 1] }, 100_000);
    const states = [() => flow.pushSubstage('pause'), () => flow.pause('ad'), () => flow.resume('ad')].map(
      (act) => (act(), animation.playState),
    );
    expect(states).to.eql(['running', 'paused', 'running']);
  });

  it('what had finished, or was paused by the game, stays so afterwards', async () => {
    const { flow, $ } = await mount(stage('a', '<b></b>') + PAUSE);
    const [done, held] = [0, 1].map(() =>
      $('b').animate({ opacity: [0, 1] }, { duration: 100_000, fill: 'both' }),
    );
    done.finish();
    held.pause();
    flow.pushSubstage('pause');
    flow.popSubstage();
    expect([done.playState, held.playState]).to.eql(['finished', 'paused']);
  });

  it('media stands still, unless the overlay is live', async () => {
    const { flow, $ } = await mount(
      stage('a', `<audio loop src="${silence(1)}"></audio><button>A</button>`) +
        PAUSE +
        substage('hud', '', 'live'),
    );
    await click($('button'));
    const audio = $('audio');
    audio.play().catch(() => {});
    await nextEvent(audio, 'play');
    flow.pushSubstage('hud');
    expect(audio.paused).to.equal(false);
    flow.pushSubstage('pause');
    await nextFrame();
    expect(audio.paused).to.equal(true);
    flow.popSubstage();
    expect(audio.paused).to.equal(false);
  });
});

(CSS.supports('animation-timeline: scroll()') ? it : it.skip)(
  'a scroll-driven animation keeps its place in a pause',
  async () => {
    const { $, flow } = await mount(
      stage(
        'game',
        `<style>@keyframes dim { to { opacity: 0 } }</style><div style="height: 100px; overflow: auto">
        <p style="height: 300px; margin: 0; animation: dim linear both; animation-timeline: scroll()"></p></div>`,
      ) + substage('pause'),
    );
    const opacity = () => Number(getComputedStyle($('p')).opacity).toFixed(1);
    $('p').parentNode.scrollTop = 100;
    await until(() => opacity() === '0.5');
    flow.pushSubstage('pause');
    await nextFrame().then(nextFrame);
    expect(opacity()).to.equal('0.5');
  },
);
