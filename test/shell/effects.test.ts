import { expect } from 'chai';
import '../../components/index.js';
import { hasState, mount, nextTask, stage, substage, until } from '../support/page.js';
import { emulate, hideTab, itWith, showTab } from '../support/player.js';

const SLOW = '<style>flow-root { --flow-effect-duration: 100s }</style>';
const screens = (effect) =>
  ['a', 'b', 'c']
    .map((name) => stage(name, `<p>${name}</p>`, name === 'a' ? '' : `effect="${effect}"`))
    .join('');
const shown = (root) => [...root.querySelectorAll('p')].map((p) => p.textContent).join('');
const animated = () =>
  document.getAnimations().flatMap((animation) => Object.keys(animation.effect.getKeyframes()[0]));

describe('effects', () => {
  for (const [effect, property] of [
    ['fade', 'opacity'],
    ['slide', 'translate'],
    ['iris', 'clipPath'],
  ]) {
    it(`${effect} shows both stages until it ends, and holds nothing up`, async () => {
      const { flow, root, layer } = await mount(SLOW + screens(effect));
      expect(await flow.transition('b')).to.equal(true);
      expect([
        shown(root),
        hasState(layer('a'), 'leaving'),
        layer('a').inert,
        hasState(layer('b'), 'entering'),
      ]).to.eql(['ab', true, true, true]);
      expect(animated()).to.include(property);
      for (const animation of document.getAnimations()) animation.finish();
      await until(() => shown(root) === 'b');
      expect([hasState(layer('b'), 'entering'), document.getAnimations()]).to.eql([false, []]);
    });
  }

  it('are fast-forwarded by the next request', async () => {
    const { flow, root, log } = await mount(SLOW + screens('fade'));
    expect(await Promise.all([flow.transition('b'), flow.transition('c'), flow.transition('a')])).to.eql([
      true,
      true,
      true,
    ]);
    expect([shown(root), log.join('')]).to.eql(['ac', '+a-a+b-b+c-c+a']);
  });

  it("are the author's own through the custom states, and ignore an endless spinner", async () => {
    const { flow, root, layer } = await mount(
      `<style>@keyframes go { to { scale: 0 } } flow-substage:state(leaving) { animation: go 50ms } p { animation: go 1s infinite }</style>` +
        stage('a') +
        substage('p', '<p>p</p>'),
    );
    flow.pushSubstage('p');
    flow.popSubstage();
    expect([shown(root), hasState(layer('p'), 'leaving')]).to.eql(['p', true]);
    await until(() => shown(root) === '');
  });

  itWith('media emulation', 'neither fly nor zoom under reduced motion', async () => {
    await emulate('prefers-reduced-motion', 'reduce');
    const { flow, root } = await mount(screens('slide'));
    flow.transition('b');
    expect(animated()).to.include('opacity').and.not.include('translate');
    await until(() => shown(root) === 'b');
  });

  itWith('a second tab', 'are skipped in a hidden tab, and leave no old screen', async () => {
    const { flow, root } = await mount(SLOW + screens('fade'));
    flow.transition('b');
    await hideTab();
    expect(shown(root)).to.equal('b');
    expect(await flow.transition('c')).to.equal(true);
    await nextTask();
    await showTab();
    expect([shown(root), document.getAnimations()]).to.eql(['c', []]);
  });
});
