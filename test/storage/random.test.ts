// Two tabs save at random to a storage that misbehaves at random. SEED and RUNS set the run.
import { expect } from 'chai';
import * as fc from 'fast-check';
import { it } from 'node:test';
import { ManualClock } from '../../src/flow/index.js';
import { KEY, openSaves, pass } from '../support/stores.js';

/** When a call takes effect and when it answers, in milliseconds, and whether it rejects. */
const MANNERS = {
  quick: { acts: 0, answers: 0 },
  slow: { acts: 700, answers: 1500 },
  'answers after later calls': { acts: 0, answers: 25_000 },
  rejects: { answers: 100, rejects: true },
  'rejects, though it acted': { acts: 0, answers: 100, rejects: true },
  hangs: {},
  'hangs, though it acted': { acts: 0 },
  'acts after later calls': { acts: 25_000, answers: 25_000 },
};

class World {
  clock = new ManualClock();
  text = JSON.stringify({ version: 1, values: { old: { version: 1, value: 'precious' } } });
  quota = Infinity;
  tabs = [];
  lock = Promise.resolve();

  constructor(manners) {
    this.manners = [...manners];
  }

  stored(name) {
    return JSON.parse(this.text).values[name]?.value;
  }

  /** Closes what was in the slot. Its timers stop, it hears no more, and its writes land now or never. */
  open(slot) {
    this.tabs[slot]?.close();
    const tab = { alive: true, latest: new Map() };
    const closed = new Promise((resolve) => (tab.release = resolve));
    const later = (callback, ms) => this.clock.setTimeout(() => tab.alive && callback(), ms);
    const call = (act) => {
      const { acts, answers, rejects } = MANNERS[this.manners.shift() ?? 'quick'];
      let outcome = () => {};
      const run = () => {
        try {
          const result = act();
          outcome = () => result;
        } catch (error) {
          outcome = () => Promise.reject(error);
        }
      };
      if (acts === 0 && tab.alive) run();
      else if (acts) later(run, acts);
      return new Promise((resolve, reject) => {
        if (answers !== undefined)
          later(() => (rejects ? reject(new Error('offline')) : resolve(outcome())), answers);
      });
    };
    const storage = {
      getItem: (key) => call(() => (key === KEY ? this.text : null)),
      setItem: (_, text) =>
        call(() => void (this.text = text.length > this.quota ? expect.fail('full') : text)),
    };
    const send = (message) => {
      for (const other of this.tabs)
        if (tab.alive && other !== tab) queueMicrotask(() => other?.alive && other.hear(message));
    };
    const openTabs = (_, onChange) => {
      const tabs = {
        shared: false,
        announce: (edits) => send(edits),
        exclusive: (work) => (this.lock = this.lock.then(() => tab.alive && Promise.race([work(), closed]))),
        close() {},
      };
      tab.hear = (message) => (
        (tabs.shared = true),
        message === 'opened' ? tabs.announce() : onChange(message)
      );
      send('opened');
      return tabs;
    };
    const clock = {
      now: () => this.clock.now(),
      setTimeout: later,
      clearTimeout: (id) => this.clock.clearTimeout(id),
    };
    tab.saves = openSaves(storage, { clock, openTabs });
    tab.close = () => {
      tab.saves.record.flush(true);
      tab.alive = false;
      tab.release();
    };
    this.tabs[slot] = tab;
  }
}

const slot = fc.nat(1);
const STEPS = {
  set: fc.tuple(fc.constant('set'), slot, fc.nat(2), fc.constantFrom(0, 0, 0, 500)),
  time: fc.tuple(fc.constant('time'), fc.constantFrom(1, 300, 2000, 12_000)),
  quota: fc.tuple(fc.constant('quota'), fc.constantFrom(Infinity, 700)),
  reload: fc.tuple(fc.constant('reload'), slot),
};

async function play(manners, steps, checksAlways) {
  const world = new World(manners);
  Date.now = () => 1_800_000_000_000 + world.clock.now();
  const confirmed = new Map();
  let count = 0;
  const check = () => {
    expect(world.stored('old')).to.equal('precious');
    for (const [name, least] of confirmed) expect(world.stored(name)?.count, name).to.be.at.least(least);
  };
  world.open(0);
  world.open(1);

  for (const [kind, ...parts] of steps) {
    if (kind === 'reload') world.open(parts[0]);
    else if (kind === 'quota') world.quota = parts[0];
    else if (kind === 'time') await pass(world.clock, parts[0], 1000);
    else {
      const { saves, latest } = world.tabs[parts[0]];
      const [name, value] = [`tab${parts[0]}-${parts[1]}`, { count: ++count, padding: 'x'.repeat(parts[2]) }];
      // As a game does that takes a failed read for a new player.
      if (saves.get('old') === undefined) saves.set('old', 'new game');
      saves.get(name);
      latest.set(name, saves.unread ? undefined : value);
      saves
        .set(name, value)
        .then((done) => done && confirmed.set(name, Math.max(value.count, confirmed.get(name) ?? 0)));
    }
    await pass(world.clock, 0);
    if (checksAlways) check();
  }

  world.manners.length = 0;
  world.quota = Infinity;
  await pass(world.clock, 250_000, 5000);
  await pass(world.clock, 40, 1);
  check();
  for (const { saves, latest } of world.tabs) {
    for (const name of saves.names) expect(saves.get(name), name).to.eql(world.stored(name));
    expect([saves.unread, saves.unsaved]).to.eql([false, false]);
    for (const [name, value] of latest) if (value) expect(world.stored(name), name).to.eql(value);
  }
}

const options = { seed: Number(process.env.SEED ?? 11), numRuns: Number(process.env.RUNS ?? 150) };
const calls = (names) =>
  fc.array(fc.constantFrom('quick', 'quick', ...names), { maxLength: 60, size: 'max' });
const steps = (...kinds) =>
  fc.array(fc.oneof(...kinds.map((kind) => STEPS[kind])), { maxLength: 30, size: 'max' });

it('at no moment is a confirmed value lost or an unread one replaced, through reloads; and in the end all is stored', () =>
  fc.assert(
    fc.property(
      calls(Object.keys(MANNERS).filter((name) => name !== 'acts after later calls')),
      steps('set', 'set', 'time', 'time', 'quota', 'reload'),
      (manners, played) => play(manners, played, true),
    ),
    options,
  ));

// Only a page that is still open can know of such a write, so there are no reloads here.
it('a write that lands on top of later ones is mended', () =>
  fc.assert(
    fc.property(
      calls(Object.keys(MANNERS)),
      steps('set', 'set', 'time', 'time', 'quota'),
      (manners, played) => play(manners, played, false),
    ),
    options,
  ));
