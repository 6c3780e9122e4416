import { expect } from 'chai';
import { describe, it } from 'node:test';
import { runInNewContext } from 'node:vm';
import { ManualClock } from '../../src/flow/index.js';
import { settled } from '../support/flows.js';
import { KEY, openSaves as open, pass, slowed, storageWith } from '../support/stores.js';

const stored = (values, version = 1) =>
  storageWith(
    JSON.stringify({
      version: 1,
      values: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { version, value }])),
    }),
  );

describe('saves', () => {
  it('are stored in version 1 of their format, listed, copied and deleted', async () => {
    const storage = storageWith();
    const saves = open(storage);
    const run = { level: 2 };
    const confirmed = saves.set('run', run);
    run.level = 3;
    expect([await confirmed, await saves.set('best', null)]).to.eql([true, true]);
    expect(storage.items.get(KEY)).to.equal(
      '{"version":1,"values":{"run":{"version":1,"value":{"level":2}},"best":{"version":1,"value":null}}}',
    );
    expect([open(storage).names, open(storage).get('run')]).to.eql([['run', 'best'], { level: 2 }]);
    await saves.set('run', undefined);
    expect([saves.names, open(storage).names]).to.eql([['best'], ['best']]);
  });

  it('are confirmed only once storage has them', async () => {
    const [storage, clock] = [storageWith(), new ManualClock()];
    const saves = open(slowed(storage, clock, 100), { clock, alone: true });
    const seen = [];
    for (const level of [1, 2])
      saves.set('run', level).then((done) => seen.push([done, storage.values().run.value]));
    await pass(clock, 300);
    expect([seen, storage.calls.writes]).to.eql([
      [
        [true, 2],
        [true, 2],
      ],
      1,
    ]);
  });

  it('store what fits beside one that does not, and that too once it can', async () => {
    const storage = storageWith();
    let quota = 1000;
    const saves = open({
      ...storage,
      setItem: (key, text) => (text.length > quota ? expect.fail('full') : storage.setItem(key, text)),
    });
    const outcomes = await Promise.all([
      saves.set('a', 1),
      saves.set('map', 'x'.repeat(2000)),
      saves.set('b', 2),
    ]);
    expect([outcomes, await saves.set('c', 3), Object.keys(storage.values())]).to.eql([
      [true, false, true],
      true,
      ['a', 'b', 'c'],
    ]);
    expect([saves.unsaved, saves.problems.length]).to.eql([true, 1]);
    expect(saves.problems[0]).to.contain('"map" could not be stored');
    quota = 5000;
    await pass(saves.clock, 3000);
    expect([open(storage).get('map').length, saves.unsaved]).to.eql([2000, false]);
  });

  it('go on after a write that hangs, and mend what it undoes by landing late', async () => {
    const storage = storageWith();
    const hung = Promise.withResolvers();
    const waits = [hung.promise];
    const saves = open(
      {
        getItem: async (key) => storage.getItem(key),
        setItem: async (key, text) => (await waits.shift(), storage.setItem(key, text)),
      },
      { alone: true },
    );
    await settled();
    const first = saves.set('run', 1);
    await settled();
    const second = saves.set('run', 2);
    await pass(saves.clock, 10_500, 500);
    expect([await first, await second, storage.values().run.value]).to.eql([false, true, 2]);
    hung.resolve();
    await pass(saves.clock, 500);
    expect([storage.values().run.value, storage.calls.writes]).to.eql([2, 3]);
  });

  it('get through a storage that always takes longer than the time limit', async () => {
    const [storage, clock] = [stored({ old: 1 }), new ManualClock()];
    const saves = open(slowed(storage, clock, 15_000), { clock, alone: true });
    await pass(clock, 15_000, 1000);
    saves.set('run', saves.get('old') + 1);
    await pass(clock, 120_000, 1000);
    expect([storage.values().run.value, saves.unsaved, clock.pending.timers]).to.eql([2, false, 0]);
  });

  for (const [how, look] of Object.entries({
    get: (saves) => saves.get('run'),
    names: (saves) => saves.names,
  })) {
    it(`that the game missed by ${how}, while they were unread, are not replaced until it has seen them`, async () => {
      const [storage, clock] = [stored({ run: 'forty hours' }), new ManualClock()];
      const saves = open(slowed(storage, clock, 100), { clock });
      look(saves);
      await pass(clock, 100);
      expect([
        await saves.set('run', 'new game'),
        await saves.set('run', undefined),
        saves.get('run'),
      ]).to.eql([false, false, 'forty hours']);
      saves.set('run', 'new game');
      await pass(clock, 500);
      expect(storage.values().run.value).to.equal('new game');
    });
  }

  it('that the game missed are not replaced because a label follows them, or the names are listed again', async () => {
    const [storage, clock] = [stored({ run: 'forty hours' }), new ManualClock()];
    const saves = open(slowed(storage, clock, 100), { clock });
    saves.subscribe('run', () => {});
    expect([saves.get('run'), saves.names]).to.eql([undefined, []]);
    await pass(clock, 100);
    expect([saves.names, await saves.set('run', 'new game')]).to.eql([['run'], false]);
  });

  it('are not cut down by a page that hears its last write fail as it closes', async () => {
    const storage = storageWith();
    const saves = open(
      {
        getItem: async (key) => storage.getItem(key),
        setItem: async (...args) => (storage.setItem(...args), expect.fail('unloading')),
      },
      { alone: true },
    );
    await settled();
    saves.set('a', 1);
    saves.set('b', 2);
    await pass(saves.clock, 500);
    expect(Object.keys(storage.values())).to.eql(['a', 'b']);
  });

  it('keep what another device has saved while this one was idle', async () => {
    const storage = storageWith();
    const saves = open(storage, { alone: true });
    await open(storage).set('phone', 1);
    await pass(saves.clock, 11_000, 1000);
    await saves.set('desktop', 2);
    expect(Object.keys(storage.values())).to.eql(['phone', 'desktop']);
  });

  it('may be named by a number', async () => {
    const storage = storageWith();
    await open(storage).set(1, 'first');
    expect([open(storage).get(1), open(storage).names]).to.eql(['first', ['1']]);
  });

  /** A service, and a way to tell the saves that it may have changed. */
  async function onService(storage) {
    let refresh;
    const openTabs = (_, onChange) => (
      (refresh = onChange),
      { shared: false, announce() {}, exclusive: (work) => work() }
    );
    const saves = open(
      { getItem: async (key) => storage.getItem(key), setItem: async (...args) => storage.setItem(...args) },
      { openTabs },
    );
    await settled();
    return { saves, refresh: () => (refresh(), settled()) };
  }

  it("of a guest are not written over an account's that is older", async () => {
    const storage = storageWith();
    const { saves, refresh } = await onService(storage);
    await saves.set('run', 'guest');
    storage.items.set(KEY, stored({ run: 'account' }).items.get(KEY));
    await refresh();
    expect([saves.get('run'), storage.values().run.value]).to.eql(['account', 'account']);
  });

  it('stay beside a record that was garbled when it was first read', async () => {
    const storage = storageWith('{"version":1,"val');
    const { saves, refresh } = await onService(storage);
    await saves.set('run', 'new game');
    storage.items.set(KEY, stored({ run: 'forty hours' }).items.get(KEY));
    await refresh();
    await saves.set('run', 'new game, later');
    expect([saves.get('run'), storage.values().run.value]).to.eql(['new game, later', 'forty hours']);
  });

  it("wait for their next try after a failed write, whatever another tab's writes announce", async () => {
    let writes = 0;
    const { saves, refresh } = await onService({
      ...storageWith(),
      setItem: () => expect.fail(`busy ${++writes}`),
    });
    await saves.set('run', 1);
    for (let i = 0; i < 5; i++) await refresh();
    expect(writes).to.equal(1);
  });

  it('are written again, even unchanged, to a service that has lost them', async () => {
    const storage = storageWith();
    const { saves, refresh } = await onService(storage);
    await saves.set('run', 1);
    storage.items.clear();
    await refresh();
    expect([await saves.set('run', 1), storage.values().run.value]).to.eql([true, 1]);
  });

  it('are not wiped by a service that for a moment has nothing', async () => {
    const storage = storageWith();
    let lapse = false;
    const saves = open({ ...storage, getItem: async (key) => (lapse ? null : storage.getItem(key)) });
    await saves.set('a', 1);
    lapse = true;
    await saves.set('b', 2);
    expect(Object.keys(storage.values())).to.eql(['a', 'b']);
  });
});

describe('a save of another version', () => {
  const at = (version, storage) => Object.assign(open(storage), { version });

  it('that is older is migrated as it is read, once, and stored anew only when it is set', async () => {
    const storage = stored({ run: { gold: 5 } }, 2);
    const saves = at(4, storage);
    const calls = [];
    saves.migrate = (value, ...rest) => (calls.push(rest), { coins: value.gold });
    expect([saves.get('run'), saves.get('run'), calls]).to.eql([{ coins: 5 }, { coins: 5 }, [[2, 'run']]]);
    await saves.set('other', 1);
    expect(storage.values().run).to.eql({ version: 2, value: { gold: 5 } });
    await saves.set('run', saves.get('run'));
    expect(storage.values().run).to.eql({ version: 4, value: { coins: 5 } });
  });

  for (const [fault, version, migrate, part] of [
    ['is newer', 3, (value) => value, 'needs a newer build'],
    ['has no migration', 1, undefined, 'Set root.saves.migrate'],
    ['has one that throws', 1, (value) => ((value.gold = 0), expect.fail('boom')), 'boom'],
    ['has one that returns nothing', 1, () => {}, 'Return the new value'],
    ['has one that is async', 1, async (value) => value, 'is a Promise'],
  ]) {
    it(`that ${fault} is kept untouched, and reported once`, async () => {
      const storage = stored({ run: { gold: 5 } }, version);
      const saves = Object.assign(at(2, storage), { migrate });
      expect([
        saves.get('run'),
        await saves.set('run', {}),
        await saves.set('run', undefined),
        await saves.set('other', 1),
      ]).to.eql([undefined, false, false, true]);
      expect([storage.values().run, saves.problems.length]).to.eql([{ version, value: { gold: 5 } }, 1]);
      expect(saves.unsaved).to.equal(true);
      expect(saves.problems[0]).to.contain('The save "run"').and.to.contain(part);
    });
  }
});

describe('a value that JSON would change', () => {
  const cycle = { party: [{}] };
  cycle.party[0].leader = cycle;
  let wide = [];
  for (let i = 0; i < 60; i++) wide = [wide, wide];
  let deep = [];
  for (let i = 0; i < 100_000; i++) deep = [deep];

  for (const [value, message] of [
    [{ bag: new Map() }, 'run.bag is a Map'],
    [{ hero: { x: NaN } }, 'run.hero.x is NaN'],
    [[1, Infinity], 'run[1] is Infinity'],
    [[undefined], 'run[0] is undefined'],
    [{ at: new Date() }, 'run.at is a Date'],
    [{ at: new (class Vector {})() }, 'run.at is a Vector'],
    [{ tiles: new Uint8Array(2) }, 'run.tiles is a Uint8Array'],
    [{ act() {} }, 'run.act is a function'],
    [1n, 'run is a bigint'],
    [cycle, 'run.party[0].leader contains itself'],
    [deep, 'is over 500 deep'],
    ['x'.repeat(4_000_000), 'run is over 4 MB'],
    ['"'.repeat(2_000_000), 'run is over 4 MB'],
    [wide, 'run is over 4 MB'],
  ]) {
    it(`is refused, and the stored one stays: ${message}`, async () => {
      const saves = open(stored({ run: 1 }));
      expect((await saves.set('run', value).catch((error) => error)).message).to.contain(message);
      expect(saves.get('run')).to.equal(1);
    });
  }

  it('is not one with a member that is undefined or there twice, nor one from another frame', async () => {
    const saves = open(storageWith());
    const sword = runInNewContext('({ power: [1] })');
    expect(await saves.set('run', { held: sword, bag: [sword], shield: undefined })).to.equal(true);
    expect(saves.get('run')).to.eql({ held: { power: [1] }, bag: [{ power: [1] }] });
  });
});
