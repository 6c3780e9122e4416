import { expect } from 'chai';
import { describe, it } from 'node:test';
import { ManualClock } from '../../src/flow/index.js';
import { settled } from '../support/flows.js';
import { KEY, openSettings as open, pass, slowed, storageWith } from '../support/stores.js';

describe('stored settings', () => {
  it('open version 1, and keep what this build does not know', async () => {
    const storage = storageWith(
      '{"version":1,"note":"x","values":{"volume":0.5,"later":[1],"flow.keys.jump":["KeyJ"]}}',
    );
    const settings = open(storage);
    expect([settings.get('volume'), settings.get('flow.keys.jump')]).to.eql([0.5, ['KeyJ']]);
    settings.set('volume', 0);
    await settled();
    expect(storage.items.get(KEY)).to.equal(
      '{"version":1,"note":"x","values":{"volume":0,"later":[1],"flow.keys.jump":["KeyJ"]}}',
    );
  });

  it('are kept apart by name', async () => {
    const storage = storageWith();
    open(storage, { name: 'one' }).set('volume', 1);
    await settled();
    expect(open(storage, { name: 'two' }).get('volume')).to.equal(undefined);
  });

  it("are not overwritten by another tab's", async () => {
    const storage = storageWith();
    const [first, second] = [open(storage), open(storage)];
    first.set('a', 1);
    second.set('b', 2);
    first.set('c', 3);
    await settled();
    expect(storage.values()).to.eql({ a: 1, b: 2, c: 3 });
  });

  for (const text of [
    '{"version":2,"values":{"volume":1}}',
    '{"version":1,"val',
    'null',
    '[]',
    '{"version":1,"values":[]}',
  ]) {
    it(`leave ${text} as it is, say so, and keep changes beside it`, async () => {
      const storage = storageWith(text);
      const settings = open(storage);
      settings.set('volume', 0.2);
      await settled();
      expect([storage.items.get(KEY), open(storage).get('volume')]).to.eql([text, 0.2]);
      expect(settings.problems).to.have.length(1);
      expect(settings.problems[0]).to.contain('is damaged or from a newer version');
    });
  }

  for (const method of ['getItem', 'setItem']) {
    it(`last for the page when ${method} throws, and are saved once it works, with one report`, async () => {
      const storage = storageWith('{"version":1,"values":{"old":1}}');
      const working = storage[method];
      storage[method] = () => expect.fail('forbidden');
      const settings = open(storage);
      settings.set('a', 1);
      await pass(settings.clock, 60_000, 1000);
      expect([settings.get('a'), settings.unsaved, settings.problems.length]).to.eql([1, true, 1]);
      storage[method] = working;
      settings.set('b', 2);
      await pass(settings.clock, 30_000, 1000);
      expect([storage.values(), settings.unsaved, settings.clock.pending.timers]).to.eql([
        { old: 1, a: 1, b: 2 },
        false,
        0,
      ]);
    });
  }

  it("work over a portal's async storage, where what is set before it answers replaces nothing", async () => {
    const [storage, clock] = [storageWith('{"version":1,"values":{"a":1,"b":1}}'), new ManualClock()];
    const settings = open(slowed(storage, clock, 100), { clock });
    const heard = [];
    settings.subscribe('a', (value) => heard.push(value));
    settings.set('b', 2);
    settings.set('c', 3);
    await pass(clock, 500);
    expect([heard, storage.values(), settings.get('b')]).to.eql([[undefined, 1], { a: 1, b: 1, c: 3 }, 1]);
    expect(settings.problems.join()).to.contain('"b" was set without its stored value having been read');
  });

  it('keep a best score whose first read failed', async () => {
    const storage = storageWith('{"version":1,"values":{"best":9000}}');
    const answers = [() => Promise.reject(new Error('offline'))];
    const settings = open({ ...storage, getItem: async (key) => (answers.shift() ?? storage.getItem)(key) });
    const score = (points) => settings.set('best', Math.max(settings.get('best') ?? 0, points));
    await settled();
    score(10);
    await pass(settings.clock, 2000);
    expect([storage.values(), settings.get('best')]).to.eql([{ best: 9000 }, 9000]);
    score(9001);
    await settled();
    expect(storage.values()).to.eql({ best: 9001 });
  });

  it('cost a portal a few writes and no reads for a drag of a slider', async () => {
    const [storage, clock] = [storageWith(), new ManualClock()];
    const settings = open(slowed(storage, clock, 55), { clock, alone: true });
    await pass(clock, 100);
    storage.calls.reads = 0;
    for (let step = 1; step <= 100; step++) {
      settings.set('music', step / 100);
      await pass(clock, 16);
    }
    await pass(clock, 400);
    expect([storage.values(), storage.calls.reads]).to.eql([{ music: 1 }, 0]);
    expect(storage.calls.writes).to.be.at.most(4);
  });

  it('tell only the subscribers of the name that changed', () => {
    const settings = open(storageWith());
    let checks = 0;
    settings.setControl('other', { default: 0, allowed: (value) => (checks++, value) });
    settings.set('other', 1);
    settings.subscribe('other', () => {});
    settings.set('music', 1);
    expect(checks).to.equal(1);
  });

  it("take Object's own names as ordinary ones", async () => {
    const storage = storageWith();
    expect(open(storage).get('constructor')).to.equal(undefined);
    open(storage).set('__proto__', { polluted: true });
    open(storage).set('constructor', 1);
    await settled();
    expect([open(storage).get('__proto__'), open(storage).get('polluted'), {}.polluted]).to.eql([
      { polluted: true },
      undefined,
      undefined,
    ]);
  });
});
