import { expect } from 'chai';
import { describe, it } from 'node:test';
import { loggedFlow, settled } from '../support/flows.js';

function slowGame() {
  const loads = [];
  const load = (data, tools) => loads[loads.push({ ...Promise.withResolvers(), data, tools }) - 1].promise;
  return { loads, ...loggedFlow({ title: {}, game: { load }, credits: {} }, { pause: {}, shop: { load } }) };
}

describe('load', () => {
  it('runs before anything exits, reports progress, and gives visit.loaded', async () => {
    const { flow, loads, log, visits } = slowGame();
    const request = flow.transition('game', 2);
    loads[0].tools.progress(0.5);
    loads[0].tools.defer(() => log.push('freed'));
    expect(flow.snapshot).to.deep.include({ stage: 'title', loading: { name: 'game', progress: 0.5 } });
    loads[0].resolve('assets');
    expect(await request).to.equal(true);
    expect([loads[0].data, visits.game.loaded, flow.snapshot.loading]).to.eql([2, 'assets', undefined]);
    flow.transition('title');
    expect(log).to.eql(['+title', '-title', '+game', '-game', 'freed', '+title']);
  });

  it('goes on when a visit asks for it again', async () => {
    const { loads, log, visits } = slowGame();
    const first = visits.title.transition('game');
    expect(await visits.title.transition('game')).to.equal(false);
    loads[0].resolve();
    expect(await first).to.equal(true);
    expect([loads.length, log]).to.eql([1, ['+title', '-title', '+game']]);
  });

  it('is superseded by a later transition: aborted, cleaned up and never entered', async () => {
    const { flow, loads, log, errors } = slowGame();
    const request = flow.transition('game');
    const { signal, defer } = loads[0].tools;
    defer(() => log.push('early'));
    flow.transition('credits');
    defer(() => log.push('late'));
    loads[0].reject(signal.reason);
    await settled();
    expect([await request, signal.aborted, errors]).to.eql([false, true, []]);
    expect(log).to.eql(['+title', 'early', '-title', '+credits', 'late']);
  });

  it('of a substage is superseded by any later change', async () => {
    const { flow, loads } = slowGame();
    const answer = flow.ask('shop');
    flow.pushSubstage('pause');
    loads[0].resolve();
    expect([await answer, loads[0].tools.signal.aborted, flow.substages]).to.eql([
      undefined,
      true,
      ['pause'],
    ]);
  });

  it('unwinds substages opened meanwhile, and keeps a pause reason raised meanwhile', async () => {
    const { flow, loads, visits } = slowGame();
    const request = flow.transition('game');
    flow.pushSubstage('pause');
    flow.pause('ad');
    loads[0].resolve();
    await request;
    expect([flow.stage, flow.substages, visits.game.paused]).to.eql(['game', [], true]);
  });

  it('is cancelled: aborted, never entered, and no error', async () => {
    const { flow, loads, errors, clock } = slowGame();
    const request = flow.transition('game');
    flow.cancelLoad();
    loads[0].resolve();
    expect([await request, loads[0].tools.signal.aborted, errors]).to.eql([false, true, []]);
    expect([flow.stage, flow.snapshot.loading, clock.pending.timers]).to.eql(['title', undefined, 0]);
  });

  it('that is silent for a minute fails, and has twice as long on each further try', async () => {
    const { flow, loads, errors, clock } = slowGame();
    let request = flow.transition('game');
    flow.pause('ad');
    for (const [tries, ms] of [60_000, 120_000].entries()) {
      clock.advance(ms - 1);
      expect(errors).to.have.length(tries);
      clock.advance(1);
      expect([await request, errors[tries].error.code, loads[tries].tools.signal.aborted]).to.eql([
        false,
        'stalled',
        true,
      ]);
      request = errors[tries].retry();
    }
    loads[2].resolve();
    expect([await request, clock.pending.timers]).to.eql([true, 0]);
  });

  it('may take any time while it reports progress, or while the page is hidden', async () => {
    const { flow, loads, clock } = slowGame();
    const request = flow.transition('game');
    for (let tenth = 0; tenth < 10; tenth++) {
      clock.advance(59_000);
      loads[0].tools.progress(tenth / 10);
    }
    flow.pause('hidden');
    clock.advance(3_600_000);
    flow.resume('hidden');
    clock.advance(59_000);
    loads[0].resolve();
    expect(await request).to.equal(true);
  });

  it('that fails is reported, leaves the flow where it was, and can be retried', async () => {
    const { flow, loads, errors } = slowGame();
    const request = flow.transition('game', 4);
    loads[0].reject(new Error('offline'));
    expect([await request, flow.stage]).to.eql([false, 'title']);
    expect(errors[0]).to.include({ stage: 'game', hook: 'load' });
    const again = errors[0].retry();
    loads[1].resolve();
    expect([await again, flow.snapshot.data]).to.eql([true, 4]);
  });
});

describe('visit.load', () => {
  function loading() {
    const game = loggedFlow({ game: {}, title: {} });
    const tries = [];
    const loaded = game.visits.game.load(
      (tools) => tries[tries.push({ ...Promise.withResolvers(), ...tools }) - 1].promise,
    );
    return { ...game, tries, loaded };
  }

  it("is the flow's load until it is done, and gives its result", async () => {
    const { flow, tries, loaded } = loading();
    tries[0].progress(0.5);
    expect(flow.snapshot.loading).to.eql({ name: 'game', progress: 0.5 });
    tries[0].resolve('level');
    expect([await loaded, flow.snapshot.loading, tries[0].signal.aborted]).to.eql([
      'level',
      undefined,
      false,
    ]);
    flow.transition('title');
    expect(tries[0].signal.aborted).to.equal(true);
  });

  it('reports a failure or a silence, and is tried again in the same visit, once', async () => {
    const { flow, tries, loaded, errors, clock, log } = loading();
    tries[0].reject(new Error('offline'));
    await settled();
    expect([errors[0].hook, flow.snapshot.loading, tries[0].signal.aborted]).to.eql([
      'load',
      undefined,
      true,
    ]);
    errors[0].retry();
    expect(await errors[0].retry()).to.equal(false);
    clock.advance(60_000);
    expect(errors[1].error.code).to.equal('stalled');
    const retried = errors[1].retry();
    tries[1].resolve('late');
    tries[2].resolve('level');
    expect([await retried, await loaded, await errors[1].retry(), log]).to.eql([
      true,
      'level',
      false,
      ['+game'],
    ]);
  });

  it('ends with its visit, and reports nothing then', async () => {
    const { flow, tries, loaded, errors, clock } = loading();
    flow.transition('title');
    tries[0].reject(new Error('aborted'));
    clock.advance(60_000);
    expect([await loaded.catch(({ name }) => name), flow.snapshot.loading, errors]).to.eql([
      'AbortError',
      undefined,
      [],
    ]);
    expect(() => flow.lifetime.load(() => {})).to.throw('cannot load');
  });
});
