import { expect } from 'chai';
import { describe, it } from 'node:test';
import { StateMachine } from '../../src/actors/index.js';
import { loggedFlow } from '../support/flows.js';

const logging = (states) =>
  Object.fromEntries(
    Object.entries(states).map(([name, { enter, exit, ...rest }]) => [
      name,
      {
        ...rest,
        enter: (log, machine) => (log.push(`+${name}`), enter?.(machine)),
        exit: (log, machine) => (log.push(`-${name}`), exit?.(machine)),
      },
    ]),
  );

describe('StateMachine', () => {
  it('starts in the first state, or the one given, and shares its states between owners', () => {
    const states = logging({ wander: {}, chase: {} });
    const [first, second] = [new StateMachine([], states), new StateMachine([], states, 'chase')];
    first.changeTo('chase');
    expect([first.owner, second.owner, first.state]).to.eql([
      ['+wander', '-wander', '+chase'],
      ['+chase'],
      'chase',
    ]);
  });

  it('is a system: it gets steps, frames and input, and exits with its visit', () => {
    const { visits, clock, flow } = loggedFlow({ game: {}, title: {} });
    const machine = new StateMachine(
      [],
      logging({
        run: { input: (_, self, { action }) => action === 'dash' && !self.changeTo('dash') },
        dash: { fixedUpdate: (log, _, step) => log.push(step), update: (_, self) => self.changeTo('run') },
      }),
    );
    visits.game.add(machine);
    expect([machine.input({ action: 'jump' }), machine.input({ action: 'dash' })]).to.eql([false, true]);
    clock.frames(2);
    flow.transition('title');
    machine.changeTo('dash');
    expect(machine.owner).to.eql(['+run', '-run', '+dash', 1 / 60, '-dash', '+run', '-run']);
  });

  it('makes a change asked for in enter or exit when the hook returns, and traces each', () => {
    const machine = new StateMachine(
      [],
      logging({
        a: { exit: (self) => self.changeTo('c') },
        b: { enter: (self) => self.changeTo('d') },
        c: {},
        d: {},
      }),
    );
    const trace = [];
    machine.trace = (from, to) => trace.push(from + to);
    machine.changeTo('b');
    expect([machine.owner.join(''), trace]).to.eql(['+a-a+b-b+c-c+d', ['ab', 'bc', 'cd']]);
  });

  it('goes back only from states that ask for it, with a history that never grows', () => {
    const machine = new StateMachine([], {
      a: {},
      b: {},
      stunned: { backtracks: true },
      frozen: { backtracks: true },
    });
    for (let i = 0; i < 100; i++) for (const name of ['a', 'b', 'stunned', 'frozen']) machine.changeTo(name);
    const back = () => (machine.backtrack(), machine.state);
    expect([back(), back()]).to.eql(['stunned', 'b']);
    expect(back).to.throw('Mark it with "backtracks"').with.property('code', 'no-history');
  });

  it('names a runaway, and works afterwards', () => {
    const bounce = (to) => ({ enter: (_, self) => self.changeTo(to) });
    const machine = new StateMachine({}, { idle: {}, ping: bounce('pong'), pong: bounce('ping') });
    expect(() => machine.changeTo('ping'))
      .to.throw('ping → pong → ping')
      .with.property('code', 'runaway');
    machine.changeTo('idle');
    expect(machine.state).to.equal('idle');
  });

  it('still changes state when an exit throws, and passes the error on', () => {
    const machine = new StateMachine([], logging({ a: { exit: () => expect.fail('boom') }, b: {} }));
    expect(() => machine.changeTo('b')).to.throw('boom');
    expect([machine.state, machine.owner]).to.eql(['b', ['+a', '-a', '+b']]);
  });

  it("refuses an unknown state, Object's own names too", () => {
    const machine = new StateMachine({}, { wander: {}, chase: {}, ['__proto__']: {} });
    expect(() => machine.changeTo('chaes')).to.throw('mean "chase"');
    expect(() => machine.changeTo('constructor')).to.throw('no state "constructor"');
    expect(() => new StateMachine({}, {})).to.throw('None is declared');
    machine.changeTo('__proto__');
    expect(machine.state).to.equal('__proto__');
  });
});
