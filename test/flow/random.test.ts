import { expect } from 'chai';
import * as fc from 'fast-check';
import { it } from 'node:test';
import { Flow, FlowError, ManualClock } from '../../src/flow/index.js';
import { settled } from '../support/flows.js';

const STAGES = ['a', 'b', 'c', 'd'];
const SUBSTAGES = ['p', 'q', 'r'];

const request = fc.oneof(
  fc.tuple(
    fc.constant('transition'),
    fc.constantFrom(...STAGES),
    fc.nat(),
    fc.record({ unwind: fc.boolean() }),
  ),
  fc.tuple(fc.constantFrom('pushSubstage', 'ask'), fc.constantFrom(...SUBSTAGES)),
  fc.tuple(fc.constantFrom('popSubstage', 'backtrack', 'restart')),
);
const behaviour = fc.record({
  does: fc.constantFrom('return', 'return', 'throw', 'slow', 'slow', 'reject', 'hang'),
  asks: fc.option(fc.tuple(fc.boolean(), request), { freq: 2 }),
});
const stage = fc.record(
  {
    load: behaviour,
    enter: behaviour,
    exit: behaviour,
    cleanup: behaviour,
    exitToSubstage: behaviour,
    reenterFromSubstage: behaviour,
    backtracks: fc.boolean(),
    live: fc.boolean(),
  },
  { requiredKeys: [] },
);
const step = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant('ask'), fc.nat(3), request) },
  { weight: 3, arbitrary: fc.tuple(fc.constant('finish'), fc.nat()) },
  fc.tuple(fc.constantFrom('pause', 'resume', 'time')),
);

it('keeps its promises under random requests and hooks that are slow, throw and make requests', async () => {
  const plans = fc.array(stage, { minLength: 7, maxLength: 7 });
  const property = fc.property(
    plans,
    fc.array(step, { maxLength: 40, size: 'max' }),
    async (planned, steps) => {
      const clock = new ManualClock();
      const [open, slow, faults] = [[], [], []];
      let [unsettled, owned, budget] = [0, 0, 150];

      const ask = (from, [method, ...args]) => {
        if (budget-- < 0) return;
        unsettled++;
        from[method](...args)
          .catch((error) => error instanceof FlowError || faults.push(error))
          .finally(() => unsettled--);
      };
      const act = ({ does, asks } = {}, visit) => {
        if (asks) ask(asks[0] && visit ? visit : flow, asks[1]);
        if (does === 'throw') throw new Error('planned');
        if (does === 'hang') return new Promise(() => {});
        if (does === 'slow') return new Promise((resolve) => slow.push(resolve));
        if (does === 'reject')
          return new Promise((_, reject) => slow.push(() => reject(new Error('planned'))));
      };
      const build = (name, plan) => ({
        backtracks: plan.backtracks,
        live: plan.live,
        load: plan.load && ((_, { defer }) => (owned++, defer(() => owned--), act(plan.load))),
        enter(_, visit) {
          if (STAGES.includes(name) === open.length > 0)
            faults.push(`${name} entered over ${open.length} layers`);
          open.push(visit);
          owned++;
          visit.add({ update: () => visit.over && faults.push('ran when over'), dispose: () => owned-- });
          visit.every(100, () => (visit.over || visit.paused) && faults.push('ticked when stopped'));
          visit.defer(() => act(plan.cleanup, visit));
          return act(plan.enter, visit);
        },
        exit(_, visit) {
          if (open.pop() !== visit) faults.push(`${name} exited out of turn`);
          return act(plan.exit, visit);
        },
        exitToSubstage: (_, __, visit) => act(plan.exitToSubstage, visit),
        reenterFromSubstage: (_, __, visit) => act(plan.reenterFromSubstage, visit),
      });
      const all = (names, from) =>
        Object.fromEntries(names.map((name, i) => [name, build(name, planned[from + i])]));
      const onError = (error) =>
        error.message === 'planned' || error.code === 'stalled' || faults.push(error);
      const flow = new Flow({ stages: all(STAGES, 0), substages: all(SUBSTAGES, 4), clock, onError });

      for (const [kind, which, what] of [['ask', 3, ['transition', 'a']], ...steps]) {
        if (kind === 'ask') ask(open[which] ?? flow, what);
        else if (kind === 'finish') slow.splice(which % slow.length, 1)[0]?.();
        else if (kind === 'time') clock.frames(2, 0.35);
        else flow[kind]('test');
        await settled();
        const { history, substages } = flow.snapshot;
        expect(history.length).to.be.below(STAGES.length);
        expect(new Set(substages).size).to.equal(substages.length);
      }

      let disposed = false;
      flow.dispose().then(() => (disposed = true));
      for (let turns = 0; turns < 20 && !disposed; turns++) {
        clock.advance(5000);
        await settled();
      }
      await settled();
      expect({ disposed, open, faults, unsettled, owned }).to.eql({
        disposed: true,
        open: [],
        faults: [],
        unsettled: 0,
        owned: 0,
      });
      clock.advance(0);
      expect(clock.pending).to.eql({ timers: 0, frames: 0 });
    },
  );
  await fc.assert(property, { seed: 20270104, numRuns: Number(process.env.RUNS ?? 400) });
});
