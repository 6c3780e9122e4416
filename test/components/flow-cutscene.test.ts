import { expect } from 'chai';
import '../../components/index.js';
import { silence } from '../support/media.js';
import {
  expectError,
  hasState,
  mount,
  nextFrame,
  nextTask,
  stage,
  substage,
  until,
} from '../support/page.js';
import {
  click,
  emulate,
  hold,
  itWith,
  mouseDown,
  mouseUp,
  moveTo,
  press,
  release,
} from '../support/player.js';

const STYLE =
  '<style>@keyframes fly { from { translate: 500px; opacity: 0 } } i, b { display: block; animation: fly 100s } b { animation-iteration-count: infinite }</style>';
const intro = (attributes, content = '') =>
  STYLE +
  stage('intro', `<flow-cutscene next="title" ${attributes}>${content}</flow-cutscene>`) +
  stage('title');

/** Runs the flow's timers on each real frame, for scenes that follow the document's own time. */
const playUntil = (clock, condition) => until(() => (clock.advance(0), condition()));

describe('flow-cutscene', () => {
  it('goes on after its duration of unpaused time, with the data that it was entered with', async () => {
    const { clock, flow, at } = await mount(intro('duration="1.5s"'), { initialData: { level: 2 } });
    clock.advance(1499);
    flow.pause('ad');
    clock.advance(5000);
    await nextTask();
    expect(at()).to.equal('intro');
    flow.resume('ad');
    clock.advance(1);
    await nextTask();
    expect(flow.snapshot).to.deep.include({ stage: 'title', data: { level: 2 } });
  });

  it('ends with its finite animations, CSS and scripted, beside an endless one', async () => {
    let scripted;
    const enter = (_, { element }) =>
      void (scripted = element.querySelector('p').animate({ opacity: [0, 1] }, 100_000));
    const { clock, at, $ } = await mount(intro('', '<i></i><b></b><p></p>'), { hooks: { intro: { enter } } });
    $('i').getAnimations()[0].finish();
    for (let i = 0; i < 3; i++) await nextFrame().then(() => clock.advance(5000));
    expect(at()).to.equal('intro');
    scripted.finish();
    await playUntil(clock, () => at() === 'title');
  });

  it('ends with its media', async () => {
    const { clock, at, $ } = await mount(intro('', `<video muted src="${silence(0.1)}"></video>`));
    const video = $('video');
    await playUntil(clock, () => at() === 'title');
    expect(video.ended).to.equal(true);
  });

  it('goes on without media that cannot be played', async () => {
    const { clock, at } = await mount(intro('', '<video src="/served/missing.webm"></video>'));
    await until(() => (clock.advance(100), at() === 'title'));
    expectError('<video', 'cannot be played');
  });

  for (const [way, skip] of Object.entries({
    'a key': () => press('x', 'x'),
    'a click': () => click([100, 100]),
  })) {
    it(`is skipped midway by ${way}, once`, async () => {
      const { log, clock, $ } = await mount(intro('', '<i></i>'));
      expect($('flow-cutscene').shadowRoot.textContent).to.contain('Press any key to skip');
      await skip();
      clock.advance(200_000);
      await nextFrame();
      expect(log).to.eql(['+intro', '-intro', '+title']);
    });
  }

  it('does not advance after it was left midway', async () => {
    const { log, clock, flow } = await mount(intro('', '<i></i>') + stage('other'));
    flow.transition('other');
    await nextFrame();
    clock.advance(200_000);
    await nextFrame();
    expect(log).to.eql(['+intro', '-intro', '+other']);
  });

  it('with skip="hold" needs a key or the pointer held, and fills a ring', async () => {
    const { at, clock, $ } = await mount(intro('skip="hold" duration="60s"'));
    await hold('x');
    clock.advance(700);
    expect(hasState($('flow-cutscene'), 'holding')).to.equal(true);
    await release('x');
    clock.advance(700);
    expect([at(), hasState($('flow-cutscene'), 'holding')]).to.eql(['intro', false]);
    await moveTo([100, 100]);
    await mouseDown();
    clock.advance(800);
    await mouseUp();
    expect(at()).to.equal('title');
  });

  it('in a substage pops with whether it was skipped, and with skip="none" ignores Escape', async () => {
    const scene = (name, skip) =>
      substage(name, `<flow-cutscene duration="1s" skip="${skip}"></flow-cutscene>`);
    const { flow, clock, at } = await mount(stage('game') + scene('talk', 'press') + scene('boss', 'none'));
    const talk = flow.ask('talk');
    await press('Escape');
    const boss = flow.ask('boss');
    await press('Escape');
    expect(at()).to.equal('game/boss');
    clock.advance(1000);
    expect([await talk, await boss]).to.eql([{ skipped: true }, { skipped: false }]);
  });

  it('in kept content stays unskippable when it is played again at once', async () => {
    const { flow, clock, at } = await mount(
      `${stage('game')}<flow-substage name="c"><flow-cutscene duration="1s" skip="none"></flow-cutscene></flow-substage>`,
    );
    flow.ask('c').then(() => flow.ask('c'));
    clock.advance(1000);
    await nextTask();
    await press('x');
    expect(at()).to.equal('game/c');
  });

  it('in kept content waits for its visit, and plays again on each', async () => {
    const { flow, clock, at, $ } = await mount(
      `${STYLE}${stage('title')}<flow-stage name="intro"><flow-cutscene next="title"><i></i></flow-cutscene></flow-stage>`,
    );
    for (let round = 0; round < 2; round++) {
      flow.transition('intro');
      await nextFrame();
      const [animation] = $('i').getAnimations();
      expect(animation.currentTime).to.be.below(10_000);
      animation.finish();
      await playUntil(clock, () => at() === 'title');
    }
  });

  itWith('media emulation', 'holds its animations in place under reduced motion', async () => {
    await emulate('prefers-reduced-motion', 'reduce');
    const { $ } = await mount(intro('', '<i></i>'));
    await nextFrame();
    expect(getComputedStyle($('i')).translate).to.be.oneOf(['none', '0px']);
  });
});

describe('the ready-made scenes', () => {
  itWith(
    'media emulation',
    'flow-splash is still and readable for its whole time under reduced motion',
    async () => {
      await emulate('prefers-reduced-motion', 'reduce');
      const { $, clock, at } = await mount(
        stage('splash', '<flow-splash next="title">Studio</flow-splash>') + stage('title'),
      );
      clock.advance(2500);
      await nextFrame();
      expect([at(), $('flow-splash').shadowRoot.getAnimations()]).to.eql(['splash', []]);
      clock.advance(100);
      await nextTask();
      expect(at()).to.equal('title');
    },
  );

  it('flow-credits rolls for longer when there is more to read, and goes back', async () => {
    const roll = (name, lines) =>
      stage(name, `<flow-credits>${'<p>Name</p>'.repeat(lines)}</flow-credits>`, 'backtracks');
    const { flow, clock, at } = await mount(stage('title') + roll('short', 2) + roll('long', 100));
    const after10s = async (name) => {
      flow.transition(name);
      clock.advance(10_000);
      await nextTask();
      return at();
    };
    expect([await after10s('short'), await after10s('long')]).to.eql(['title', 'long']);
  });

  it('flow-quit ends the flow, releases what it holds, and shows its farewell', async () => {
    const { flow, root, clock, $, log } = await mount(
      stage('title') + stage('bye', '<flow-quit></flow-quit>'),
    );
    const heard = [];
    flow.lifetime.add({ update() {}, dispose: () => heard.push('released') });
    root.addEventListener('flow-end', () => heard.push('end'));
    flow.transition('bye');
    await nextFrame();
    clock.advance(1);
    expect([heard, clock.pending]).to.eql([['released', 'end'], { timers: 0, frames: 0 }]);
    expect([$('flow-quit').checkVisibility(), $('flow-quit').shadowRoot.textContent]).to.eql([
      true,
      'Thanks for playing!',
    ]);
    expect(await flow.transition('title')).to.equal(false);
    await root.start();
    expect([log.at(-1), $('flow-quit')]).to.eql(['+title', null]);
  });
});
