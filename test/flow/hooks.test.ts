import { expect } from 'chai';
import { describe, it } from 'node:test';
import { Flow } from '../../src/flow/index.js';
import { loggedFlow, settled } from '../support/flows.js';

describe('data passes through the four hooks', () => {
  const calls = [];
  const heard = () => calls.splice(0);
  class Talker {
    constructor(name) {
      this.name = name;
    }
    enter(data) {
      calls.push([this.name, 'enter', data]);
    }
    exit(data) {
      calls.push([this.name, 'exit', data]);
      return `from ${this.name}.exit`;
    }
    exitToSubstage(name, data) {
      calls.push([this.name, 'exitToSubstage', name, data]);
      return `from ${this.name}.exitToSubstage`;
    }
    reenterFromSubstage(name, data) {
      calls.push([this.name, 'reenterFromSubstage', name, data]);
    }
  }

  it('enters a stage, then exits and enters it again', () => {
    const flow = new Flow({ stages: { base: new Talker('base') } });
    expect(heard()).to.eql([]);
    flow.transition('base', 'argument');
    expect(heard()).to.eql([['base', 'enter', 'argument']]);
    flow.transition('base', 'argument');
    expect(heard()).to.eql([
      ['base', 'exit', 'argument'],
      ['base', 'enter', 'from base.exit'],
    ]);
  });

  it('enters the initial stage with the initial data', () => {
    const flow = new Flow({
      stages: { base: new Talker('base') },
      initialStage: 'base',
      initialData: 'first',
    });
    expect(heard()).to.eql([['base', 'enter', 'first']]);
    expect(flow.stage).to.equal('base');
  });

  it('stacks two substages and unstacks them', () => {
    const flow = new Flow({
      stages: { base: new Talker('base') },
      substages: { a: new Talker('a'), b: new Talker('b') },
      initialStage: 'base',
    });
    expect(heard()).to.eql([['base', 'enter', undefined]]);
    flow.pushSubstage('a', 'pushed');
    expect(heard()).to.eql([
      ['base', 'exitToSubstage', 'a', 'pushed'],
      ['a', 'enter', 'from base.exitToSubstage'],
    ]);
    flow.pushSubstage('b', 'pushed');
    expect(heard()).to.eql([
      ['a', 'exitToSubstage', 'b', 'pushed'],
      ['b', 'enter', 'from a.exitToSubstage'],
    ]);
    expect(flow.substages).to.eql(['a', 'b']);
    flow.popSubstage('popped');
    expect(heard()).to.eql([
      ['b', 'exit', 'popped'],
      ['a', 'reenterFromSubstage', 'b', 'from b.exit'],
    ]);
    flow.popSubstage('popped');
    expect(heard()).to.eql([
      ['a', 'exit', 'popped'],
      ['base', 'reenterFromSubstage', 'a', 'from a.exit'],
    ]);
  });

  it('unwinds top down with undefined, and uncovers nothing', () => {
    const flow = new Flow({
      stages: { base: new Talker('base'), next: new Talker('next') },
      substages: { a: new Talker('a'), b: new Talker('b') },
      initialStage: 'base',
    });
    flow.pushSubstage('a');
    flow.pushSubstage('b');
    heard();
    flow.transition('next', 7, { unwind: true });
    expect(heard()).to.eql([
      ['b', 'exit', undefined],
      ['a', 'exit', undefined],
      ['base', 'exit', 7],
      ['next', 'enter', 'from base.exit'],
    ]);
  });

  for (const value of [0, '', false, null]) {
    it(`passes on an exit's ${JSON.stringify(value)}`, () => {
      const { flow, visits } = loggedFlow({ a: { exit: () => value }, b: {} });
      flow.transition('b', 'asked');
      expect(visits.b.data).to.equal(value);
    });
  }
});

describe('the order of a change', () => {
  it('is load, unwind, exit, abort, cleanup in reverse, enter', async () => {
    const { flow, log, visits } = loggedFlow({ a: {}, b: { load: () => void log.push('load') } }, { s: {} });
    visits.a.defer(() => log.push('first deferred'));
    visits.a.defer(async () => log.push(await Promise.resolve('last deferred')));
    visits.a.signal.addEventListener('abort', () => log.push('abort'));
    visits.a.ask('s').then(() => log.push('answered'));
    log.length = 0;
    await flow.transition('b', 1, { unwind: true });
    expect(log.slice(0, 6)).to.eql(['load', '-s', '-a', 'abort', 'last deferred', 'first deferred']);
    expect(log.slice(6)).to.have.members(['+b', 'answered']);
  });

  it('runs a request made by a hook after the current change, and observers see both', () => {
    const { flow, log } = loggedFlow({ a: {}, b: { enter: (_, visit) => visit.transition('c') }, c: {} });
    const seen = [];
    flow.subscribe(({ stage }) => seen.push(stage));
    flow.transition('b');
    expect(log).to.eql(['+a', '-a', '+b', '-b', '+c']);
    expect(seen).to.eql(['b', 'c']);
  });

  it('keeps the call stack flat along a chain of changes', () => {
    const depths = new Set();
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = Infinity;
    const hop = {
      enter(left, visit) {
        if (left < 899) depths.add(new Error().stack.split('\n').length);
        if (left) visit.transition('hop', left - 1);
      },
    };
    const flow = new Flow({ stages: { hop }, initialStage: 'hop', initialData: 900 });
    Error.stackTraceLimit = limit;
    expect(flow.snapshot.data).to.equal(0);
    expect(depths.size).to.equal(1);
  });

  it('awaits an exit, and queues what is asked meanwhile', async () => {
    const exit = Promise.withResolvers();
    const { flow, log, visits } = loggedFlow({ a: { exit: () => exit.promise }, b: {}, c: {} });
    const both = Promise.all([flow.transition('b'), flow.transition('c')]);
    await settled();
    expect(log).to.eql(['+a', '-a']);
    exit.resolve('late');
    expect(await both).to.eql([true, true]);
    expect(log).to.eql(['+a', '-a', '+b', '-b', '+c']);
    expect(visits.b.data).to.equal('late');
  });

  it('lets the first of two requests from one visit win', async () => {
    const { log, visits } = loggedFlow({ a: {}, b: {} });
    const { a } = visits;
    expect(await Promise.all([a.transition('b'), a.transition('b')])).to.eql([true, false]);
    expect(log).to.eql(['+a', '-a', '+b']);
  });

  it("holds a stopped visit's transition until it is uncovered", async () => {
    const { flow, visits } = loggedFlow({ a: {}, b: {} }, { pause: {}, hud: { live: true } });
    flow.pushSubstage('pause');
    const request = visits.a.transition('b');
    expect(flow.stage).to.equal('a');
    flow.popSubstage();
    expect(await request).to.equal(true);
    flow.pushSubstage('hud');
    expect(await visits.b.transition('a')).to.equal(true);
    expect(flow.substages).to.eql([]);
  });
});

describe('ask', () => {
  it('resolves with what the exit passes on', async () => {
    const { flow, visits } = loggedFlow({ a: {} }, { sure: { exit: (yes) => ({ yes }) } });
    const answer = flow.ask('sure', 'Quit?');
    expect(visits.sure.data).to.equal('Quit?');
    visits.sure.popSubstage(true);
    expect(await answer).to.eql({ yes: true });
  });

  it('resolves undefined when unwound or disposed of', async () => {
    const { flow } = loggedFlow({ a: {} }, { sure: { exit: () => 'ignored' } });
    const unwound = flow.ask('sure');
    flow.restart();
    const disposed = flow.ask('sure');
    flow.dispose();
    expect(await Promise.all([unwound, disposed])).to.eql([undefined, undefined]);
  });
});

describe('hooks that fail', () => {
  for (const hook of ['enter', 'exit', 'exitToSubstage', 'reenterFromSubstage']) {
    for (const manner of ['throws', 'rejects']) {
      it(`reports a ${hook} that ${manner}, and goes on`, async () => {
        const error = new Error('boom');
        const fail = () => {
          if (manner === 'throws') throw error;
          return Promise.reject(error);
        };
        const { flow, errors, visits } = loggedFlow({ a: { [hook]: fail }, b: {} }, { s: {} });
        await flow.pushSubstage('s', 1);
        await flow.popSubstage();
        await flow.transition('b', 2);
        expect(errors).to.eql([{ error, stage: 'a', hook }]);
        expect([visits.s.data, visits.b.data]).to.eql([1, 2]);
      });
    }
  }

  it('reports an exit that awaits the flow as stalled after 5 s', async () => {
    const { flow, errors, clock } = loggedFlow({ a: { exit: () => flow.transition('c') }, b: {}, c: {} });
    const request = flow.transition('b');
    clock.advance(4999);
    await settled();
    expect(errors).to.eql([]);
    clock.advance(1);
    expect(await request).to.equal(true);
    expect(errors.map(({ error, hook }) => [error.code, hook])).to.eql([['stalled', 'exit']]);
    expect(flow.stage).to.equal('c');
  });

  it('waits 5 s in all, however many exits and cleanups hang, and still runs each', async () => {
    const hang = () => new Promise(() => {});
    const late = Promise.withResolvers();
    const { flow, errors, clock, visits, log } = loggedFlow(
      { a: { exit: async () => 'passed on' }, b: {} },
      { s: { exit: () => late.promise }, t: { exit: hang } },
    );
    flow.pushSubstage('s');
    flow.pushSubstage('t');
    for (let i = 0; i < 6; i++) visits.a.defer(() => (log.push(`cleanup ${i}`), hang()));
    flow.transition('b', undefined, { unwind: true });
    clock.advance(5000);
    await settled();
    expect(flow.snapshot).to.include({ stage: 'b', data: 'passed on' });
    expect([log.filter((line) => line.startsWith('cleanup')).length, errors.length]).to.eql([6, 1]);
    late.reject(new Error('too late'));
    await settled();
    expect([errors[1].error.message, clock.pending.timers]).to.eql(['too late', 0]);
  });

  it('counts the time that earlier cleanups took', async () => {
    const slow = Promise.withResolvers();
    const { flow, clock, visits } = loggedFlow({ a: {}, b: {} });
    visits.a.defer(() => new Promise(() => {}));
    visits.a.defer(() => slow.promise);
    flow.transition('b');
    const stages = [];
    for (const ms of [3000, 1999, 1]) {
      clock.advance(ms);
      slow.resolve();
      await settled();
      stages.push(flow.stage);
    }
    expect(stages).to.eql(['a', 'a', 'b']);
  });
});

describe('dispose', () => {
  it('exits every layer once, ends the lifetime last, and refuses more', async () => {
    const { flow, log, clock } = loggedFlow({ a: {}, b: { load: () => new Promise(() => {}) } }, { s: {} });
    flow.lifetime.defer(() => log.push('lifetime'));
    flow.lifetime.add({ update() {} });
    const loading = flow.transition('b');
    flow.pushSubstage('s');
    await Promise.all([flow.dispose(), flow.dispose()]);
    expect(log).to.eql(['+a', '+s', '-s', '-a', 'lifetime']);
    expect([await loading, await flow.transition('a'), flow.stage]).to.eql([false, false, undefined]);
    expect(clock.pending).to.eql({ timers: 0, frames: 0 });
  });
});

describe('snapshots', () => {
  it('are frozen, and stable between changes', () => {
    const { flow } = loggedFlow({ a: {}, b: {} });
    const before = flow.snapshot;
    expect(flow.snapshot).to.equal(before).and.to.be.frozen;
    const seen = [];
    const { subscribe } = flow;
    const stop = subscribe((snapshot) => seen.push(snapshot));
    flow.transition('b', 3);
    stop();
    flow.pause('ad');
    expect(before.stage).to.equal('a');
    expect(seen.map(({ stage, data }) => [stage, data])).to.eql([['b', 3]]);
    expect(flow.snapshot.pauseReasons).to.eql(['ad']);
  });
});
