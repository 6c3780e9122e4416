import { ManualClock } from '../../src/flow/index.js';
import { Saves } from '../../src/storage/saves.js';
import { Settings } from '../../src/storage/settings.js';
import { settled } from './flows.js';

export const KEY = 'stageflow:game';

/** A sync storage that counts its calls. */
export function storageWith(text) {
  const items = new Map(text ? [[KEY, text]] : []);
  const calls = { reads: 0, writes: 0 };
  return {
    items,
    calls,
    values: () => JSON.parse(items.get(KEY) ?? '{}').values,
    getItem: (key) => (calls.reads++, items.get(key)),
    setItem: (key, value) => void (calls.writes++, items.set(key, value)),
  };
}

/** The same storage, answering after `ms` of the clock. */
export function slowed(storage, clock, ms) {
  const later = (call) => new Promise((resolve) => clock.setTimeout(resolve, ms)).then(call);
  return {
    getItem: (key) => later(() => storage.getItem(key)),
    setItem: (key, text) => later(() => storage.setItem(key, text)),
  };
}

const tabs = (shared) => () => ({ shared, announce() {}, exclusive: (work) => work(), close() {} });

function open(
  Store,
  storage,
  { name = 'game', clock = new ManualClock(), alone = false, openTabs = tabs(!alone) } = {},
) {
  const problems = [];
  const store = new Store({
    report: (problem) => problems.push(problem),
    subscriberFailed: (error) => problems.push(error),
    statusChanged() {},
  });
  store.open({
    storage,
    keys: [`stageflow:${name}`, `stageflow-spare:${name}`],
    openTabs,
    cacheMs: Store === Saves ? 10_000 : Infinity,
    clock,
    writeClock: clock,
  });
  store.record.attach();
  return Object.assign(store, { problems, clock });
}

export const openSettings = (storage, options) => open(Settings, storage, options);
export const openSaves = (storage, options) => open(Saves, storage, options);

/** Lets time pass in steps, with a turn for promises after each. */
export async function pass(clock, ms, step = 50) {
  for (await settled(); ms > 0; ms -= step) {
    clock.advance(Math.min(step, ms));
    await settled();
  }
}
