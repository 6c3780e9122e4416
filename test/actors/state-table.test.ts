import { expect } from 'chai';
import { describe, it } from 'node:test';
import { StateTable } from '../../src/actors/index.js';

const STATES = {
  stand: { picture: 0, tics: 2, action: 'look', next: 'stand2' },
  stand2: { picture: 1, tics: 1, next: 'stand' },
  aim: { picture: 2, tics: 0, action: 'face', next: 'fire' },
  fire: { picture: 3, tics: 1, action: 'shoot', next: null },
  dead: { picture: 4, tics: -1 },
};

function start(name, act = () => {}) {
  const actions = [];
  const table = new StateTable(STATES, (actor, action) => (actions.push(action), act(actor, action, table)));
  const actor = {};
  table.enter(actor, name);
  const pictures = (ticks) => Array.from({ length: ticks }, () => (table.tick(actor), actor.picture));
  return { table, actor, actions, pictures };
}

describe('StateTable', () => {
  it('shows each picture for its tics, and runs actions on entry', () => {
    const { actor, actions, pictures } = start('stand');
    expect(actor).to.eql({ state: 'stand', tics: 2, picture: 0 });
    expect([pictures(6), actions]).to.eql([
      [0, 1, 0, 0, 1, 0],
      ['look', 'look', 'look'],
    ]);
  });

  it('passes through zero tics, finishes on null, and holds on -1', () => {
    const { table, actor, actions, pictures } = start('aim');
    expect([actor.state, actions]).to.eql(['fire', ['face', 'shoot']]);
    pictures(3);
    expect(actor.state).to.equal(null);
    table.enter(actor, 'dead');
    expect([pictures(3), actor.tics]).to.eql([[4, 4, 4], -1]);
    table.enter(actor, null);
    expect(actor.state).to.equal(null);
  });

  it("enters the state that an actor's own action asks for, once that returns", () => {
    const during = [];
    const { actor } = start('aim', (self, action, table) => {
      table.enter(self, 'dead');
      during.push([action, self.state]);
    });
    expect([during, actor.state]).to.eql([[['face', 'aim']], 'dead']);
  });

  it("enters another actor's at once", () => {
    const victim = {};
    let seen;
    start('fire', (_, __, table) => (table.enter(victim, 'dead'), (seen = victim.state)));
    expect(seen).to.equal('dead');
  });

  it('respects an action that changes tics', () => {
    expect(start('stand', (actor) => (actor.tics = 0)).actor.state).to.equal('stand2');
    expect(start('aim', (actor) => (actor.tics = 3)).pictures(3)).to.eql([2, 2, 3]);
  });

  it('ticks many actors, and leaves alone those that it never entered', () => {
    const { table, actor } = start('stand2');
    const actors = new Set([actor, { ...actor }, {}]);
    table.tickAll(actors);
    expect([...actors].map(({ state }) => state)).to.eql(['stand', 'stand', undefined]);
  });

  it('names a runaway, and forgets what a throwing action asked for', () => {
    const loop = new StateTable({ a: { tics: 0, next: 'b' }, b: { tics: 0, next: 'a' } });
    expect(() => loop.enter({}, 'a'))
      .to.throw('a → b → a')
      .with.property('code', 'runaway');
    const { table, actor } = start('dead', (self, _, own) => (own.enter(self, 'aim'), expect.fail('boom')));
    expect(() => table.enter(actor, 'fire')).to.throw('boom');
    table.enter(actor, 'stand2');
    expect(actor.state).to.equal('stand2');
  });

  for (const [state, problem] of [
    [{ tics: 1, next: 'wlak' }, 'mean "walk"'],
    [{ tics: 1, next: 'constructor' }, 'no state'],
    [{ tics: 1 }, 'no next'],
    [{ tics: 1.5, next: null }, '1.5 for tics'],
    [{ tics: '8', next: null }, '"8" for tics'],
    [{ tics: -2, next: null }, '-2 for tics'],
    [{ tics: -1, action: 'look' }, 'second argument'],
  ]) {
    it(`refuses ${JSON.stringify(state)} when it is built`, () => {
      expect(() => new StateTable({ walk: state }))
        .to.throw(problem)
        .and.to.have.property('message')
        .that.contains('The state "walk"');
    });
  }
});

it('a table whose states are numbered follows a next that is a number', () => {
  const table = new StateTable({ 1: { tics: 1, next: 2 }, 2: { tics: -1, picture: 'end' } });
  const actor = {};
  table.enter(actor, 1);
  table.tick(actor);
  expect(actor).to.eql({ state: '2', tics: -1, picture: 'end' });
});
