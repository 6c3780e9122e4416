import { expect } from 'chai';
import { World } from 'miniplex';
import { describe, it } from 'node:test';
import { Flow } from '../../src/flow/index.js';
import { loggedFlow } from '../support/flows.js';

function counted() {
  const game = loggedFlow({ game: {}, title: {} }, { pause: {} });
  const seen = { steps: 0, dts: [], alphas: [] };
  game.visits.game.add({
    fixedUpdate: () => seen.steps++,
    update: (dt, alpha) => seen.dts.push(dt) && seen.alphas.push(alpha),
  });
  return { ...game, seen };
}

describe('the loop', () => {
  for (const hz of [30, 60, 75, 144]) {
    it(`makes 60 fixed steps in a second at ${hz} Hz`, () => {
      const { clock, seen } = counted();
      clock.frames(hz, hz);
      expect([seen.steps, seen.dts.length]).to.eql([60, hz]);
      expect(seen.alphas.every((alpha) => alpha >= 0 && alpha < 1)).to.equal(true);
    });
  }

  it('caps dt and the catch-up after a minute with no frames', () => {
    const { clock, seen } = counted();
    clock.advance(60_000);
    clock.frames(1);
    expect([seen.steps, seen.dts]).to.eql([6, [0.1]]);
  });

  it('asks for no frames in a pause, and does not count its time', () => {
    const { flow, clock, seen } = counted();
    flow.pushSubstage('pause');
    expect(clock.pending.frames).to.equal(0);
    clock.advance(5000);
    flow.popSubstage();
    clock.frames(1);
    expect(seen.steps).to.equal(1);
    expect(seen.dts[0]).to.be.closeTo(1 / 60, 1e-9);
  });

  it("stops a visit's systems in mid-frame", () => {
    const { visits, clock, seen } = counted();
    const { game } = visits;
    game.add({ fixedUpdate: () => game.transition('title') }, { order: -1 });
    clock.frames(1, 20);
    expect([seen.steps, seen.dts, clock.pending.frames]).to.eql([0, [], 0]);
  });

  it('reports a system that throws on every frame once, and keeps running', () => {
    const { visits, clock, seen, errors } = counted();
    visits.game.add({ update: () => expect.fail('boom') }, { order: -1 });
    clock.frames(5);
    expect([seen.dts.length, errors.map(({ hook }) => hook)]).to.eql([5, ['update']]);
  });

  it('reports each of its faults once, though they take turns or count the frames', () => {
    const { visits, clock, errors } = counted();
    let frame = 0;
    visits.game.add({
      fixedUpdate: () => expect.fail(`no tile at ${++frame / 7}`),
      update: () => expect.fail(frame % 2 ? 'odd' : 'even'),
    });
    visits.game.every(16, () => expect.fail('tick'));
    clock.frames(600);
    expect(errors.map(({ hook }) => hook)).to.eql(['timer', 'fixedUpdate', 'update', 'update']);
  });

  it('runs on real time where there is no display', async () => {
    const flow = new Flow();
    const dt = await new Promise((resolve) => flow.lifetime.add({ update: resolve }));
    await flow.dispose();
    expect(dt).to.be.within(0, 0.1);
  });

  it('runs ECS systems in order, which leave with the visit while the world stays', () => {
    const world = new World();
    const ship = world.add({ x: 0, speed: 0 });
    const moving = world.with('x', 'speed');
    const fly = {
      enter(_, visit) {
        const each = (change) => ({ fixedUpdate: () => [...visit.context.moving].forEach(change) });
        visit.add(
          each((entity) => (entity.x += entity.speed)),
          { order: 2 },
        );
        visit.add(
          each((entity) => entity.speed++),
          { order: 1 },
        );
      },
    };
    const { flow, clock } = loggedFlow({ fly, map: {} }, {}, { context: { world, moving } });
    clock.frames(3);
    flow.transition('map');
    clock.frames(3);
    expect(flow.context.world.entities).to.eql([{ x: 6, speed: 3 }]);
    flow.transition('fly');
    clock.frames(1);
    expect(ship.x).to.equal(10);
  });
});
