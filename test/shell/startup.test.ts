import { expect } from 'chai';
import '../../components/index.js';
import {
  expectError,
  focusedText,
  framed,
  mount,
  nextEvent,
  nextTask,
  place,
  serve,
  stage,
  substage,
  until,
} from '../support/page.js';
import { press } from '../support/player.js';

const KIT = '<script src="/dist/stageflow.min.js"></script>';
const RECORD = `<script>
  var log = [];
  addEventListener('flow-enter', (event) => log.push(event.detail.name + ':' + event.target.innerText.trim()));
  addEventListener('flow-error', (event) => log.push(event.detail.error.message));
  addEventListener('error', (event) => log.push(event.message));
</script>`;
const GAME = `<flow-root>${stage('title', 'Hello')}${stage('game')}</flow-root>`;

async function load(page, query = '') {
  const { contentWindow } = await framed(
    (await serve('page.html', `<!doctype html>${RECORD}${page}`)) + query,
  );
  const root = contentWindow.document.querySelector('flow-root');
  await root.ready;
  return { root, log: [...contentWindow.log], window: contentWindow };
}

describe('however the page loads', () => {
  it('a body that is streamed in chunks mounts the first stage once and whole', async () => {
    const url = `/served/${crypto.randomUUID()}/page.html`;
    const send = (body) => fetch(url, { method: 'POST', body });
    await send(
      `<!doctype html><meta charset="utf-8"><head>${RECORD}${KIT}</head><body><!--${' '.repeat(2000)}-->`,
    );
    const frame = place(`<iframe src="${url}"></iframe>`).firstChild;
    const loaded = nextEvent(frame, 'load');
    await send('<flow-root><flow-stage name="title"><template>Hel<b>l</b>');
    await until(() => frame.contentDocument.querySelector('template')?.content.querySelector('b'));
    await nextTask();
    await send('o</template></flow-stage></flow-root>');
    await send('');
    await loaded;
    await frame.contentDocument.querySelector('flow-root').ready;
    expect([...frame.contentWindow.log]).to.eql(['title:Hello']);
  });

  it('two copies of the kit share a page', async () => {
    const { log } = await load(
      `${KIT}<script type="module" src="/components/index.ts"></script>${GAME}${KIT}`,
    );
    expect(log).to.eql(['title:Hello']);
  });

  for (const order of ['stage root splash', 'root splash stage', 'splash stage root']) {
    it(`elements are defined in the order: ${order}`, async () => {
      const imports = order.split(' ').map((name) => `import '/components/flow-${name}.ts';`);
      const { log } = await load(`${GAME}<script type="module">${imports.join('')}</script>`);
      expect(log).to.eql(['title:Hello']);
    });
  }

  it('hooks and context are set before upgrade, or by a later module', async () => {
    const { root } = await load(`${GAME}
      <script>document.querySelector('flow-root').context = { by: ['classic'] }</script>
      <script type="module" src="/components/index.ts"></script>
      <script type="module">document.querySelector('flow-stage').hooks = { enter: (_, v) => v.context.by.push('module') }</script>`);
    expect([...root.context.by]).to.eql(['classic', 'module']);
  });

  it('a clock is set before upgrade', async () => {
    const clock = '{ now: () => 0, setTimeout: () => 7, clearTimeout() {} }';
    const { root } = await load(
      `${GAME}<script>document.querySelector('flow-root').clock = ${clock}</script>${KIT}`,
    );
    expect(root.flow.machine.clock.setTimeout()).to.equal(7);
  });

  it('a manual root waits for start(), and starts once', async () => {
    const { root, log, flow } = await mount(
      `<flow-root manual initial="b" initial-data="7">${stage('a')}${stage('b')}</flow-root>`,
    );
    expect(log).to.eql([]);
    await Promise.all([root.start(), root.start()]);
    expect([log, flow.snapshot.data]).to.eql([['+b'], 7]);
  });

  it('stages are added later, in markup or by script', async () => {
    const { root, flow, log } = await mount(stage('a'));
    root.insertAdjacentHTML('beforeend', stage('b', '<button>B</button>'));
    flow.addSubstage('s', {});
    await flow.transition('b');
    expect(focusedText()).to.equal('B');
    await flow.pushSubstage('s');
    expect(log).to.eql(['+a', '-a', '+b', '+s']);
  });
});

describe('url-start', () => {
  const page = (attribute) => KIT + GAME.replace('<flow-root', `<flow-root ${attribute}`);

  it('starts a listed stage with its data', async () => {
    const { root } = await load(page('url-start="title, game"'), '?stage=game&data={"level":3}');
    expect([root.flow.stage, root.flow.snapshot.data.level]).to.eql(['game', 3]);
  });

  it('ignores the URL when it is absent', async () => {
    expect((await load(page(''), '?stage=game')).log).to.eql(['title:Hello']);
  });

  for (const [query, part] of [
    ['?stage=title2', 'Add it to url-start'],
    ['?stage=game&data={a}', 'not valid JSON'],
  ]) {
    it(`refuses ${query}, and starts as usual`, async () => {
      const { log } = await load(page('url-start="game"'), query);
      expect([log.length, log[0].includes(part), log[1]]).to.eql([2, true, 'title:Hello']);
    });
  }

  it('refuses data over 64 kB', async () => {
    const { href } = location;
    history.replaceState(null, '', `${href}&stage=game&data="${'x'.repeat(64_000)}"`);
    const { at } = await mount(GAME.replace('<flow-root', '<flow-root url-start="game"')).finally(() =>
      history.replaceState(null, '', href),
    );
    expectError('over 64 kB');
    expect(at()).to.equal('title');
  });
});

describe('nothing leaks', () => {
  /** Counts the listeners on targets that outlive a stage. */
  function countListeners() {
    const { addEventListener, removeEventListener } = EventTarget.prototype;
    let live = [];
    const without = (...entry) => live.filter((other) => other.some((part, i) => part !== entry[i]));
    EventTarget.prototype.addEventListener = function (type, listener, options) {
      live = [...without(this ?? window, type, listener), [this ?? window, type, listener]];
      addEventListener.call(this, type, listener, options);
    };
    EventTarget.prototype.removeEventListener = function (type, listener, options) {
      live = without(this ?? window, type, listener);
      removeEventListener.call(this, type, listener, options);
    };
    return {
      count: () => live.filter(([target]) => target === window || target.isConnected).length,
      restore: () => Object.assign(EventTarget.prototype, { addEventListener, removeEventListener }),
    };
  }
  const markup =
    stage('title', '<flow-menu><button>Play</button></flow-menu>') +
    stage('game', '<flow-cutscene next="title" duration="9s"></flow-cutscene>', 'pause-menu="pause"') +
    substage('pause', '<flow-menu><button>Resume</button></flow-menu>');
  const game = {
    enter(_, visit) {
      visit.on(window, 'resize', () => {});
      visit.every(100, () => {});
      visit.add({ update() {} });
    },
  };

  it('over fifty round trips', async () => {
    const listeners = countListeners();
    const { flow, clock, root } = await mount(markup, { hooks: { game } });
    const trip = async () => {
      await flow.transition('game');
      clock.frames(2);
      await flow.pushSubstage('pause');
      await flow.transition('title', 0, { unwind: true });
      clock.advance(1);
      return [listeners.count(), root.querySelectorAll('*').length, clock.pending];
    };
    const first = await trip();
    for (let i = 0; i < 48; i++) await trip();
    const last = await trip().finally(listeners.restore);
    expect(last).to.eql(first);
    expect(last[2]).to.eql({ timers: 0, frames: 0 });
  });

  it('when the root is removed, and it starts afresh when it is put back', async () => {
    const listeners = countListeners();
    const { flow, clock, root, log } = await mount(markup, { hooks: { game } });
    const host = root.parentNode;
    await flow.transition('game');
    await press('x');
    root.remove();
    await nextTask();
    clock.advance(1);
    listeners.restore();
    expect([listeners.count(), clock.pending]).to.eql([0, { timers: 0, frames: 0 }]);
    log.length = 0;
    host.append(root);
    await root.ready;
    expect([log, root.querySelectorAll('button').length]).to.eql([['+title'], 1]);
  });

  it('when the root is moved, and it carries on', async () => {
    const { flow, root, log } = await mount(markup, { hooks: { game } });
    await flow.transition('game');
    await flow.pushSubstage('pause');
    place('').append(root);
    await nextTask();
    expect([root.flow === flow, focusedText()]).to.eql([true, 'Resume']);
    await press('Escape');
    expect(log).to.eql(['+title', '-title', '+game', '+pause', '-pause']);
  });
});
