import { expect } from 'chai';
import { describe, it } from 'node:test';
import { Flow, FlowError } from '../../src/flow/index.js';
import { loggedFlow, refusal, settled } from '../support/flows.js';

describe('misuse is refused and changes nothing', () => {
  const cases = [
    ['unknown-stage', (flow) => flow.transition('nowhere')],
    ['unknown-stage', (flow) => flow.restart('nowhere')],
    ['unknown-stage', (flow) => flow.transition()],
    ['unknown-stage', (flow) => flow.transition('constructor')],
    ['unknown-substage', (flow) => flow.pushSubstage('nowhere')],
    ['unknown-substage', (flow) => flow.ask('__proto__')],
    ['no-substage', (flow) => flow.popSubstage()],
    ['no-history', (flow) => flow.backtrack()],
    ['substages-open', (flow) => flow.transition('game'), 'pause'],
    ['already-open', (flow) => flow.pushSubstage('pause'), 'pause'],
  ];
  for (const [code, misuse, open] of cases) {
    it(`${code}: ${String(misuse)}`, async () => {
      const { flow, log } = loggedFlow({ title: {}, game: {} }, { pause: {} });
      if (open) flow.pushSubstage(open);
      const [snapshot, calls] = [flow.snapshot, log.length];
      await refusal(misuse(flow), code);
      expect([flow.snapshot, log.length]).to.eql([snapshot, calls]);
      expect(await flow.transition('game', 0, { unwind: true })).to.equal(true);
    });
  }

  it('no-stage: before the first transition', async () => {
    const flow = new Flow({ stages: { a: {} }, substages: { s: {} } });
    await refusal(flow.pushSubstage('s'), 'no-stage');
    await refusal(flow.restart(), 'no-stage');
  });

  it('duplicate-name: adding a name twice', () => {
    const flow = new Flow({ stages: { a: {} } }).addSubstage('s', {});
    expect(() => flow.addStage('a', {}))
      .to.throw(FlowError)
      .with.property('code', 'duplicate-name');
    expect(() => flow.addSubstage('s', {})).to.throw(FlowError, 'already a substage "s"');
  });

  it('throws for an unknown initial stage, and for a stage that is no object', () => {
    expect(() => new Flow({ stages: { a: {} }, initialStage: 'b' })).to.throw(FlowError, 'no stage "b"');
    expect(() => new Flow({ stages: { a: undefined } })).to.throw(TypeError, '"a" must be an object');
  });

  it('gives the nearest names, or says that the name is of the other kind', async () => {
    const { flow } = loggedFlow({ title: {}, options: {}, credits: {}, results: {} }, { pause: {} });
    expect((await refusal(flow.transition('resluts'), 'unknown-stage')).message).to.contain('mean "results"');
    expect((await refusal(flow.transition('pause'), 'unknown-stage')).message).to.contain('It is a substage');
  });

  it("takes Object's own names as ordinary ones", () => {
    const flow = new Flow({ stages: { constructor: {}, ['__proto__']: {} }, initialStage: '__proto__' });
    flow.transition('constructor');
    expect(flow.stage).to.equal('constructor');
  });
});

describe('runaway', () => {
  const bounce = (to, wait) => ({
    async enter(_, visit) {
      if (wait) await Promise.resolve();
      await visit.transition(to);
    },
  });
  for (const wait of [false, true]) {
    it(`names a cycle of ${wait ? 'microtasks' : 'queued requests'}, and the flow lives on`, async () => {
      const { flow, errors } = loggedFlow({
        idle: {},
        ping: bounce('pong', wait),
        pong: bounce('ping', wait),
      });
      flow.transition('ping');
      await settled();
      expect(errors.map(({ error }) => error.code)).to.eql(['runaway']);
      expect(errors[0].error.message).to.match(/ping → pong → ping|pong → ping → pong/);
      expect(await flow.transition('idle')).to.equal(true);
    });
  }

  it('does not count changes that are spread over time, or made from outside', async () => {
    const again = { enter: (n, visit) => void (n && visit.after(1, () => visit.transition('again', n - 1))) };
    const { flow, errors, clock } = loggedFlow({ again }, {}, { initialData: 1500 });
    clock.advance(1500);
    expect(flow.snapshot.data).to.equal(0);
    for (let i = 0; i < 1500; i++) flow.transition('again', 0);
    await settled();
    expect(errors).to.eql([]);
  });
});
