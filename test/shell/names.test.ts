import { expect } from 'chai';
import '../../components/index.js';
import { expectError, focusedText, mount, nextTask, stage, substage } from '../support/page.js';

const levels = (attributes = '') =>
  stage('title', 'Title') + stage('l1', 'One', attributes) + stage('l2', 'Two', attributes);
const shown = (root) => root.querySelector('flow-stage:state(active)').textContent;

describe('names follow the markup', () => {
  it('when stages are renamed, one after another and at once', async () => {
    const { flow, root, layer } = await mount(levels());
    const [one, two] = [layer('l1'), layer('l2')];
    one.setAttribute('name', 'l2');
    two.name = 'l3';
    flow.transition('l2');
    expect(shown(root)).to.equal('One');
    flow.transition('l3');
    expect(shown(root)).to.equal('Two');
    await nextTask();
    expect((await flow.transition('l1').catch((error) => error)).code).to.equal('unknown-stage');
  });

  it('when the active stage, and one in its history, are renamed', async () => {
    const { flow, root, layer, log } = await mount(levels('backtracks'));
    flow.transition('l1');
    flow.transition('l2', 'data');
    [layer('l2').name, layer('l1').name] = ['l3', 'l2'];
    await nextTask();
    expect([flow.stage, flow.snapshot.history, log.at(-1)]).to.eql(['l3', ['title', 'l2'], '+l2']);
    flow.restart();
    expect([shown(root), flow.snapshot.data]).to.eql(['Two', 'data']);
    flow.backtrack();
    expect(shown(root)).to.equal('One');
  });

  it('when a stage in the history goes', async () => {
    const { flow, layer } = await mount(levels('backtracks'));
    flow.transition('l1');
    flow.transition('l2');
    layer('l1').remove();
    await nextTask();
    expect([await flow.backtrack(), flow.stage]).to.eql([true, 'title']);
  });

  for (const later of [false, true]) {
    it(`when a replacement is added ${later ? 'a while' : 'just'} before the old one goes`, async () => {
      const { flow, root, layer } = await mount(levels());
      const old = layer('l1');
      root.insertAdjacentHTML('beforeend', stage('l1', 'New'));
      if (later) await nextTask().then(() => expectError('Rename'));
      old.remove();
      await nextTask();
      flow.transition('l1');
      expect(shown(root)).to.equal('New');
    });
  }

  it('when the active stage is replaced: its visit ends, and the new one is entered with its data', async () => {
    let frames = 0;
    const { flow, root, layer, clock } = await mount(levels(), {
      hooks: { l1: { enter: (_, visit) => visit.add({ update: () => frames++ }) } },
    });
    flow.transition('l1', 7);
    layer('l1').outerHTML = stage('l1', '<button>New</button>');
    await nextTask();
    clock.frames(3);
    expect([shown(root), focusedText(), flow.snapshot.data, frames]).to.eql(['New', 'New', 7, 0]);
    expect([...flow.pauseReasons]).to.eql([]);
  });

  it('when the active stage is removed, and when all are until another comes', async () => {
    const { flow, root, layer } = await mount(levels());
    flow.transition('l1');
    layer('l1').remove();
    await nextTask();
    expect(shown(root)).to.equal('Title');
    const { visit } = layer('title');
    root.replaceChildren();
    await nextTask();
    expect(visit.paused).to.equal(true);
    root.innerHTML = stage('fresh', 'Fresh');
    await nextTask();
    expect([shown(root), layer('fresh').visit.paused]).to.eql(['Fresh', false]);
  });

  it('when an open overlay is replaced, and removed', async () => {
    const { flow, layer, at } = await mount(levels() + substage('pause'));
    flow.pushSubstage('pause', 3);
    layer('pause').outerHTML = substage('pause', '<button>New</button>');
    await nextTask();
    expect([at(), focusedText(), layer('pause').visit.data]).to.eql(['title/pause', 'New', 3]);
    layer('pause').remove();
    await nextTask();
    expect([at(), layer('title').inert]).to.eql(['title', false]);
  });

  it('when a stage goes while it loads', async () => {
    const { flow, layer } = await mount(levels(), { hooks: { l1: { load: () => new Promise(() => {}) } } });
    const request = flow.transition('l1');
    layer('l1').remove();
    expect([await request, flow.stage]).to.eql([false, 'title']);
  });

  it('when the old stage goes while the next loads, and if that load then fails', async () => {
    for (const works of [true, false]) {
      const code = Promise.withResolvers();
      const { flow, root, layer } = await mount(levels(), { hooks: { l2: { load: () => code.promise } } });
      flow.transition('l1');
      flow.transition('l2');
      layer('l1').remove();
      await nextTask();
      if (works) code.resolve();
      else code.reject(new Error('offline'));
      await nextTask();
      if (!works) expectError('offline');
      expect([shown(root), flow.pauseReasons.size]).to.eql([works ? 'Two' : 'Title', 0]);
    }
  });

  for (const hook of ['load', 'exit']) {
    it(`when stages are renamed while a change waits for its ${hook}`, async () => {
      const wait = Promise.withResolvers();
      const hooks = { [hook === 'load' ? 'l2' : 'title']: { [hook]: () => wait.promise } };
      const { flow, root, layer } = await mount(levels(), { hooks });
      flow.transition('l2');
      [layer('l2').name, layer('l1').name] = ['l3', 'l2'];
      await nextTask();
      wait.resolve();
      await nextTask();
      expect([flow.stage, shown(root)]).to.eql(['l3', 'Two']);
    });
  }

  for (const loading of [false, true]) {
    it(`when the only stage is taken away and put back${loading ? ' as it loads' : ''}`, async () => {
      const loads = [loading && new Promise(() => {})];
      const { flow, root, layer } = await mount(`<flow-root manual>${stage('a', 'A')}</flow-root>`, {
        hooks: { a: { load: () => loads.shift() } },
      });
      root.start();
      const element = layer('a');
      element.remove();
      await nextTask();
      root.append(element);
      await nextTask();
      expect([shown(root), flow.pauseReasons.size]).to.eql(['A', 0]);
    });
  }

  it('when an overlay that was asked is replaced, whose answer still arrives', async () => {
    const { flow, layer } = await mount(levels() + substage('offer'));
    const answer = flow.ask('offer');
    layer('offer').outerHTML = substage('offer');
    await nextTask();
    flow.popSubstage('yes');
    expect(await answer).to.equal('yes');
  });

  it('when a stage goes whose load has failed, which takes its Retry away', async () => {
    const { flow, root, layer } = await mount(`${levels()}<flow-loading></flow-loading>`, {
      hooks: { l1: { load: () => Promise.reject(new Error('offline')) } },
    });
    await flow.transition('l1');
    expectError('offline');
    layer('l1').remove();
    await nextTask();
    expect(root.controller.top.element.name).to.equal('title');
  });

  it("when the game's own confirm dialog comes and goes", async () => {
    const { flow, root, layer } = await mount(levels());
    const ask = async () => {
      await nextTask();
      flow.pushSubstage('flow-confirm', { message: 'Sure?' });
      const text = focusedText();
      flow.popSubstage();
      return text;
    };
    expect(await ask()).to.equal('Cancel');
    root.insertAdjacentHTML('afterbegin', substage('flow-confirm', '<button>Own</button>'));
    expect(await ask()).to.equal('Own');
    layer('flow-confirm').remove();
    expect(await ask()).to.equal('Cancel');
  });

  it('but not over a name that a script has taken', async () => {
    const { flow, root } = await mount(levels());
    flow.addStage('bonus', {});
    root.insertAdjacentHTML('beforeend', stage('bonus'));
    expectError('<flow-stage name="bonus">', 'already a stage');
  });
});
