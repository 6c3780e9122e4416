import { expect } from 'chai';
import '../../components/index.js';
import { ManualClock } from '../../src/flow/index.js';
import { plugPad } from '../support/pad.js';
import {
  expectError,
  focusedText,
  framed,
  hasState,
  mount,
  nextEvent,
  nextFrame,
  nextTask,
  place,
  serve,
  stage,
  takeErrors,
  until,
} from '../support/page.js';
import { hideTab, itWith, mouseDown, mouseUp, moveTo, press } from '../support/player.js';

const RUN = '{"version":1,"values":{"run":{"version":1,"value":"forty hours"}}}';

/** A portal's async storage, which does as its `fault` says. */
function portal(fault) {
  const items = new Map([['stageflow-saves:test', RUN]]);
  const calls = { getItem: 0, setItem: 0 };
  const call = async (method, act) => {
    calls[method]++;
    await (storage.fault === 'hangs' ? new Promise(() => {}) : nextTask());
    if (storage.fault) throw new Error('offline');
    return act();
  };
  const storage = {
    fault,
    items,
    calls,
    getItem: (key) => call('getItem', () => items.get(key)),
    setItem: (key, text) => call('setItem', () => void items.set(key, text)),
  };
  return storage;
}

/** Does not wait for the root to be ready, which may be up to the player. */
function begin(storage, extra = '<flow-loading></flow-loading>') {
  const root = document.createElement('flow-root');
  const clock = new ManualClock();
  root.innerHTML = stage('title', '<button>Play</button>') + extra;
  place('').append(Object.assign(root, { name: 'test', clock, storage }));
  const loading = root.querySelector('flow-loading');
  return {
    root,
    clock,
    loading,
    buttons: () => [...loading.shadowRoot.querySelectorAll('button')].map((b) => b.textContent),
  };
}

async function told(fault) {
  const storage = portal(fault);
  const page = begin(storage);
  await until(() => storage.calls.getItem === 2);
  if (fault === 'hangs') {
    page.clock.advance(250);
    expect([hasState(page.loading, 'active'), page.buttons()]).to.eql([true, []]);
    page.clock.advance(9750);
  }
  await until(() => page.root.saves.record.failing);
  expect(takeErrors().join()).to.contain('"stageflow-saves:test" could not be read');
  return { ...page, storage };
}

describe('when the first read of a storage', () => {
  for (const fault of ['rejects', 'hangs']) {
    it(`${fault}, the player is told, and Retry starts the game with their save`, async () => {
      const { root, buttons, storage, loading } = await told(fault);
      expect([buttons(), focusedText(), root.flow.stage]).to.eql([
        ['Retry', 'Play without saving'],
        'Retry',
        undefined,
      ]);
      storage.fault = undefined;
      await press('Enter');
      await root.ready;
      expect([
        root.saves.get('run'),
        focusedText(),
        hasState(loading, 'active'),
        hasState(root, 'unsaved'),
      ]).to.eql(['forty hours', 'Play', false, false]);
    });
  }

  it('fails again on Retry, they are told again; and the game starts by itself once it works', async () => {
    const { root, storage, clock } = await told('rejects');
    await press('Enter');
    await until(() => storage.calls.getItem === 4 && focusedText() === 'Retry');
    storage.fault = undefined;
    await until(() => (clock.advance(1000), root.flow.stage));
    expect(root.saves.get('run')).to.equal('forty hours');
  });

  it('fails, they can play without saving, and their new game never replaces the old', async () => {
    const { root, storage, clock } = await told('rejects');
    plugPad(clock).press('dpad-right', 'south');
    await root.ready;
    expect([
      root.saves.get('run'),
      await root.saves.set('run', 'new game'),
      hasState(root, 'unsaved'),
    ]).to.eql([undefined, false, true]);
    storage.fault = undefined;
    await until(() => (clock.advance(1000), !root.saves.unread));
    expect([
      await root.saves.set('run', 'new game, later'),
      storage.items.get('stageflow-saves:test'),
    ]).to.eql([false, RUN]);
    expect(hasState(root, 'unsaved')).to.equal(true);
    expectError('so that value is kept');
  });

  it('fails and there is no loading screen, that is reported and the game starts', async () => {
    const { root } = begin(portal('rejects'), '');
    await root.ready;
    expect([root.flow.stage, takeErrors().length]).to.eql(['title', 2]);
  });
});

it('a save goes under the name that the root had when it was set', async () => {
  const { root } = await mount(stage('a'));
  const done = root.saves.set('run', 'first player');
  root.name = 'second';
  expect([await done, root.saves.get('run'), Object.keys(localStorage)]).to.eql([
    true,
    undefined,
    ['stageflow-saves:test'],
  ]);
});

it('the root gets ready though code entered a stage while storage was failing', async () => {
  const storage = portal('hangs');
  const { root, clock } = begin(storage, '');
  await until(() => storage.calls.getItem);
  root.flow.transition('title');
  clock.advance(10_000);
  await root.ready;
  expect(takeErrors()).to.have.length(2);
});

it('a listener can read the save that it is told cannot be opened', async () => {
  localStorage.setItem('stageflow-saves:test', '{"version":1,"values":{"run":{"version":2,"value":1}}}');
  const { root } = await mount(stage('a'));
  root.addEventListener('flow-error', () => root.saves.get('run'));
  expect(root.saves.get('run')).to.equal(undefined);
  expectError('needs a newer build');
});

describe('what cannot be stored is reported', () => {
  it('for a storage with the wrong methods', async () => {
    const { root } = await mount(stage('a'), { storage: { get() {}, set() {} } });
    expectError('<flow-root name="test">', 'lacks getItem or setItem');
    expect([await root.saves.set('run', 1), root.saves.get('run'), hasState(root, 'unsaved')]).to.eql([
      false,
      1,
      true,
    ]);
  });

  it('for one that rejects on a missing key', async () => {
    await mount(stage('a'), {
      storage: { getItem: () => Promise.reject(new Error('not found')), setItem() {} },
    });
    expect(takeErrors()[0]).to.contain('getItem must give null');
  });

  it('for a root with no name, and is stored once it has one', async () => {
    const { root } = await mount(`<flow-root>${stage('a')}</flow-root>`);
    root.settings.set('a', 1);
    root.settings.set('b', 1);
    expectError('has no name', 'name="my-game"');
    root.name = 'late';
    await nextTask();
    expect([localStorage.getItem('stageflow:late'), hasState(root, 'unsaved')]).to.eql([
      '{"version":1,"values":{"a":1,"b":1}}',
      false,
    ]);
  });

  it("for a value over the browser's quota, beside which small ones are stored", async () => {
    const { root } = await mount(stage('a'));
    const big = 'ü€'.repeat(1_900_000);
    const outcomes = [];
    for (const name of ['one', 'two', 'three']) outcomes.push(await root.saves.set(name, big));
    expect([outcomes.at(-1), await root.saves.set('small', 1), hasState(root, 'unsaved')]).to.eql([
      false,
      true,
      true,
    ]);
    expect(takeErrors()[0]).to.match(/"\w+" could not be stored \(QuotaExceededError/);
    await Promise.all(['one', 'two', 'three'].map((name) => root.saves.set(name, undefined)));
    expect(hasState(root, 'unsaved')).to.equal(false);
  });

  it('for a save-version that is no whole number', async () => {
    const { root } = await mount(`<flow-root name="test" save-version="1.2.0">${stage('a')}</flow-root>`);
    expectError('save-version cannot be "1.2.0"');
    expect([await root.saves.set('run', 1), localStorage.length]).to.eql([false, 0]);
  });
});

describe("a portal's storage", () => {
  it('gets the last save of a tab that closes while another is writing, from that other', async () => {
    const storage = portal();
    const closing = { ...storage, getItem: (key) => (gone ? new Promise(() => {}) : storage.getItem(key)) };
    let gone = false;
    const first = await mount(stage('a'), { storage: closing });
    const second = await mount(stage('a'), { storage });
    await second.root.saves.set('a', 1);
    await until(() => first.root.saves.get('a'));
    gone = true;
    await second.root.saves.set('b', 2);
    await nextFrame().then(nextFrame);
    first.root.saves.set('last', 3);
    first.root.remove();
    await nextTask();
    // A page that has closed holds no lock.
    await until(
      () => (first.clock.advance(10_000), storage.items.get('stageflow-saves:test').includes('"last":{')),
    );
    expect(second.root.saves.names).to.eql(['run', 'a', 'b', 'last']);
  });

  it('gets a few writes and no reads for a drag of a slider', async () => {
    const storage = portal();
    const { $, root } = await mount(
      stage(
        'a',
        '<flow-settings><input type="range" name="music" value="0" style="width: 400px"></flow-settings>',
      ),
      { storage },
    );
    const { left, top } = $('input').getBoundingClientRect();
    let changes = 0;
    await moveTo([left + 6, top + 8]);
    await mouseDown();
    await nextTask().then(nextTask);
    root.settings.subscribe('music', () => changes++);
    const [start, before] = [performance.now(), { ...storage.calls }];
    for (let x = 10; x <= 400; x += 10) await moveTo([left + x, top + 8]);
    await mouseUp();
    // A machine that is busy drags more slowly, and may pause.
    const most = 4 + (performance.now() - start) / 250;
    await until(() => storage.items.get('stageflow:test')?.includes('"music":100}'));
    expect([changes > 20, storage.calls.getItem - before.getItem]).to.eql([true, 0]);
    expect(storage.calls.setItem).to.be.at.most(most);
  });

  it("keeps two tabs' changes, and tells each of the other's", async () => {
    const storage = portal();
    const tabs = [(await mount(stage('a'), { storage })).root, (await mount(stage('a'), { storage })).root];
    await tabs[0].saves.set('first', 0);
    await until(() => tabs[1].saves.get('first') === 0);
    const done = await Promise.all([0, 1, 2, 3].map((i) => tabs[i % 2].saves.set(`slot${i}`, i)));
    await until(() => tabs.every(({ saves }) => saves.names.length === 6));
    expect([done, Object.keys(JSON.parse(storage.items.get('stageflow-saves:test')).values).length]).to.eql([
      [true, true, true, true],
      6,
    ]);
  });

  itWith(
    'a second tab',
    'gets what is waiting as the tab is hidden, though an earlier write hangs',
    async () => {
      const storage = portal();
      const { root } = await mount(stage('a'), { storage });
      storage.fault = 'hangs';
      root.saves.set('run', 1);
      await until(() => storage.calls.setItem);
      storage.fault = undefined;
      root.saves.set('run', 2);
      await hideTab();
      await nextTask().then(nextTask);
      expect(storage.items.get('stageflow-saves:test')).to.contain('"value":2');
      root.clock.advance(10_000);
      await nextTask();
      expectError('did not answer in time');
    },
  );
});

for (const [kind, script] of Object.entries({
  localStorage: '',
  'an async storage': `document.querySelector('flow-root').storage = {
    getItem: async (key) => localStorage.getItem(key),
    setItem: (key, text) => (localStorage.setItem(key, text), new Promise((resolve) => setTimeout(resolve, 50))),
  }`,
})) {
  it(`a save made just before the page closes is kept, in ${kind}`, async () => {
    const page = `<!doctype html><script src="/dist/stageflow.min.js"></script><flow-root name="closing">${stage('a')}</flow-root><script>${script}</script>`;
    const frame = await framed(await serve('page.html', page));
    const root = () => frame.contentDocument.querySelector('flow-root');
    await root().ready;
    // These use up the writes that go at once.
    for (const step of [1, 2, 3, 4]) await root().saves.set('step', step);
    root().saves.set('step', 'last');
    frame.contentWindow.location.reload();
    await nextEvent(frame, 'load');
    await root().ready;
    expect(root().saves.get('step')).to.equal('last');
  });
}
