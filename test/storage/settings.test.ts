import { expect } from 'chai';
import { describe, it } from 'node:test';
import { Settings } from '../../src/storage/settings.js';
import { settled } from '../support/flows.js';

const KEY = 'stageflow:game';

function storageWith(text) {
  const items = new Map(text ? [[KEY, text]] : []);
  return { items, getItem: (key) => items.get(key), setItem: (key, value) => void items.set(key, value) };
}

function open(storage, name = 'game') {
  const settings = new Settings((error) => expect.fail(error));
  settings.open(name, () => storage);
  return settings;
}

describe('stored settings', () => {
  it('open version 1, and keep what this build does not know', () => {
    const storage = storageWith(
      '{"version":1,"note":"x","values":{"volume":0.5,"later":[1],"flow.keys.jump":["KeyJ"]}}',
    );
    const settings = open(storage);
    expect([settings.get('volume'), settings.get('flow.keys.jump')]).to.eql([0.5, ['KeyJ']]);
    settings.set('volume', 0);
    expect(storage.items.get(KEY)).to.equal(
      '{"version":1,"note":"x","values":{"volume":0,"later":[1],"flow.keys.jump":["KeyJ"]}}',
    );
  });

  it('are kept apart by name', () => {
    const storage = storageWith();
    open(storage, 'one').set('volume', 1);
    expect(open(storage, 'two').get('volume')).to.equal(undefined);
  });

  it("are not overwritten by another tab's", () => {
    const storage = storageWith();
    const [first, second] = [open(storage), open(storage)];
    first.set('a', 1);
    second.set('b', 2);
    first.set('c', 3);
    expect(JSON.parse(storage.items.get(KEY)).values).to.eql({ a: 1, b: 2, c: 3 });
  });

  for (const text of [
    '{"version":2,"values":{"volume":1}}',
    '{"version":1,"val',
    'null',
    '[]',
    '{"version":1,"values":[]}',
  ]) {
    it(`leave ${text} as it is, and keep changes beside it`, () => {
      const storage = storageWith(text);
      open(storage).set('volume', 0.2);
      expect([storage.items.get(KEY), open(storage).get('volume')]).to.eql([text, 0.2]);
    });
  }

  for (const method of ['getItem', 'setItem']) {
    it(`last for the page when ${method} throws, and are saved once it works`, () => {
      const storage = storageWith('{"version":1,"values":{"old":1}}');
      const working = storage[method];
      storage[method] = () => expect.fail('forbidden');
      const settings = open(storage);
      settings.set('a', 1);
      expect(settings.get('a')).to.equal(1);
      storage[method] = working;
      settings.set('b', 2);
      expect(JSON.parse(storage.items.get(KEY)).values).to.eql({ old: 1, a: 1, b: 2 });
    });
  }

  it("work over a portal's async storage, with changes made before it answers", async () => {
    const { items, getItem, setItem } = storageWith('{"version":1,"values":{"a":1,"b":1}}');
    const settings = open({
      getItem: async (key) => getItem(key),
      setItem: async (...args) => setItem(...args),
    });
    const heard = [];
    settings.subscribe('a', (value) => heard.push(value));
    settings.set('b', 2);
    settings.set('b', 3);
    await settled();
    expect([heard, JSON.parse(items.get(KEY)).values]).to.eql([[undefined, 1], { a: 1, b: 3 }]);
  });

  it("take Object's own names as ordinary ones", () => {
    const storage = storageWith();
    expect(open(storage).get('constructor')).to.equal(undefined);
    open(storage).set('__proto__', { polluted: true });
    open(storage).set('constructor', 1);
    expect([open(storage).get('__proto__'), open(storage).get('polluted'), {}.polluted]).to.eql([
      { polluted: true },
      undefined,
      undefined,
    ]);
  });
});
