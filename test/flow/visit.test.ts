import { expect } from 'chai';
import { EventEmitter } from 'node:events';
import { describe, it } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { loggedFlow, settled } from '../support/flows.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const start = () => loggedFlow({ game: {}, title: {} }, { pause: {}, hud: { live: true } });

describe("a visit's timers", () => {
  it('stand still in a pause, and keep what was left', () => {
    const { flow, visits, clock } = start();
    const fired = [];
    visits.game.after(1000, () => fired.push(['after', clock.now()]));
    visits.game.every(700, () => fired.push(['every', clock.now()]));
    clock.advance(400);
    flow.pushSubstage('pause');
    clock.advance(5000);
    flow.popSubstage();
    clock.advance(1000);
    expect(fired).to.eql([
      ['every', 5700],
      ['after', 6000],
      ['every', 6400],
    ]);
  });

  it('do not fire after one of them changed the stage', () => {
    const { visits, clock, log } = start();
    const { game } = visits;
    game.after(10, () => {
      game.transition('title');
      game.after(10, () => log.push('set afterwards'));
    });
    game.after(10, () => log.push('due at the same time'));
    clock.advance(100);
    expect(log).to.eql(['+game', '-game', '+title']);
    expect(clock.pending.timers).to.equal(0);
  });

  it('end a wait with an AbortError that is not reported', async () => {
    let caught;
    const enter = (_, visit) => visit.wait(100).catch((error) => Promise.reject((caught = error)));
    const { flow, errors } = loggedFlow({ a: { enter }, b: {} });
    flow.transition('b');
    await settled();
    expect([caught.name, errors]).to.eql(['AbortError', []]);
  });

  it('can be stopped, and refuse a time that is no number', () => {
    const { visits, clock } = start();
    visits.game.every(10, () => expect.fail())();
    expect(clock.pending.timers).to.equal(0);
    expect(() => visits.game.after('1s', () => {})).to.throw(RangeError, 'milliseconds');
    expect(() => visits.game.every(0, () => {})).to.throw(RangeError, 'positive');
  });

  it("wait longer than the platform's longest timeout", () => {
    const { visits, clock, log } = start();
    visits.game.after(Infinity, () => log.push('never'));
    clock.advance(2 ** 33);
    expect(log).to.eql(['+game']);
  });
});

describe('what a visit owns', () => {
  it('stops listening to targets and emitters on exit', () => {
    const { flow, visits } = start();
    const [target, emitter, heard] = [new EventTarget(), new EventEmitter(), []];
    visits.game.on(target, 'ping', ({ type }) => heard.push(type));
    visits.game.on(emitter, 'ping', (...args) => heard.push(args));
    for (let i = 0; i < 2; i++) {
      target.dispatchEvent(new Event('ping'));
      emitter.emit('ping', 1, 2);
      flow.transition('title');
    }
    expect(heard).to.eql(['ping', [1, 2]]);
  });

  for (const [kind, make, fire] of [
    ['a target', () => new EventTarget(), (target) => target.dispatchEvent(new Event('ping'))],
    ['an emitter', () => new EventEmitter(), (emitter) => emitter.emit('ping')],
  ]) {
    for (const ending of ['once', 'signal']) {
      it(`lets go of a listener on ${kind} that its ${ending} option has ended`, async () => {
        const { visits } = start();
        const [target, controller] = [make(), new AbortController()];
        let calls = 0;
        const listener = new WeakRef(() => calls++);
        visits.game.on(target, 'ping', listener.deref(), {
          once: ending === 'once',
          signal: controller.signal,
        });
        fire(target);
        if (ending === 'signal') controller.abort();
        fire(target);
        await settled();
        collectGarbage();
        expect([calls, listener.deref(), visits.game.over]).to.eql([1, undefined, false]);
      });
    }
  }

  it('disposes at once of what is added after it is over', () => {
    const { flow, visits, log, clock } = start();
    flow.transition('title');
    log.length = 0;
    visits.game.defer(() => log.push('cleanup'));
    visits.game.add({ update() {}, dispose: () => log.push('system') });
    expect([log, visits.game.signal.aborted, clock.pending.frames]).to.eql([['cleanup', 'system'], true, 0]);
  });

  it('runs the other cleanups when one throws', () => {
    const { flow, visits, log, errors } = start();
    visits.game.defer(() => log.push('ran'));
    visits.game.defer(() => expect.fail('boom'));
    flow.transition('title');
    expect([log.includes('ran'), errors[0].hook]).to.eql([true, 'cleanup']);
  });

  it('closes only its own substage', async () => {
    const { flow, visits } = start();
    flow.pushSubstage('hud');
    flow.pushSubstage('pause');
    const { pause } = visits;
    expect(await Promise.all([pause.popSubstage(), pause.popSubstage()])).to.eql([true, false]);
    expect(flow.substages).to.eql(['hud']);
  });
});

describe('pause', () => {
  it('lasts until every reason is withdrawn', () => {
    const { flow, visits } = start();
    flow.pushSubstage('pause');
    flow.pause('ad');
    flow.pause('hidden');
    flow.resume('hidden');
    expect([...flow.pauseReasons]).to.eql(['ad']);
    expect([visits.pause.paused, flow.lifetime.paused]).to.eql([true, true]);
    flow.resume('ad');
    expect([visits.game.paused, visits.pause.paused, flow.lifetime.paused]).to.eql([true, false, false]);
  });

  it('is told to systems, apart from cover, and never resumes on the way out', () => {
    const { flow, visits } = start();
    const told = [];
    const hooks = ['pause', 'resume', 'cover', 'uncover', 'dispose'];
    visits.game.add(
      Object.fromEntries(hooks.map((hook) => [hook, (why) => told.push(why ? `${hook} ${why}` : hook)])),
    );
    flow.pushSubstage('hud');
    flow.pushSubstage('pause');
    flow.popSubstage();
    flow.popSubstage();
    flow.pushSubstage('pause');
    flow.transition('title', undefined, { unwind: true });
    expect(told).to.eql([
      'cover',
      'pause substage',
      'resume',
      'uncover',
      'cover',
      'pause substage',
      'dispose',
    ]);
  });
});
