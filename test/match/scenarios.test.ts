// Whole kinds of game, each written as its author would.
import { expect } from 'chai';
import { describe, it } from 'node:test';
import { fightingMatch, Match } from '../../src/match/index.js';
import { loggedFlow } from '../support/flows.js';

const hero = { defaults: { health: 100, x: 0 }, step: (self, _, input) => (self.x += input?.axis() ?? 0) };
const steps = (match, count, inputs) => Array.from({ length: count }, () => match.advance(inputs));
const RIGHT = [{ axis: () => 1 }];

describe('a fighting game', () => {
  const fight = (config, scripts) =>
    new Match(fightingMatch({ script: 'hero', breakSeconds: 0, ...config }), {
      scripts: { hero, mid: hero, anchor: hero, ...scripts },
    });
  const hurt = (match, ...health) => {
    match.state.entities.forEach((entity, i) => (entity.health = health[i]));
    match.advance();
  };

  it('is three a side, from ∓20000, and a side is out when all three are', () => {
    const match = fight({
      characters: ['hero', 'mid', 'anchor'],
      players: [{ input: 'pad0' }, { input: 'keyboard' }],
      roundsToWin: 1,
      map: 'forge',
      music: 'theme',
    });
    expect(match.state.entities.map(({ x }) => x)).to.eql([-20000, -20000, -20000, 20000, 20000, 20000]);
    expect([match.state.map, match.state.music, match.state.players[1].input]).to.eql([
      'forge',
      'theme',
      'keyboard',
    ]);
    hurt(match, 0, 0, 1, 50, 50, 50);
    match.advance();
    expect(match.state.end).to.equal(null);
    hurt(match, 0, 0, 0, 50, 50, 50);
    match.advance();
    expect(match.state.end).to.eql({ exitType: 'regular', winner: 1, wins: [0, 1], by: 'knockout' });
  });

  it('is one of five against three of one', () => {
    const { entities } = fight({ players: [{ characters: 5 }, {}, {}, {}], distance: 2 }).state;
    expect(entities.map(({ player, x }) => [player, x]).slice(4)).to.eql([
      [0, -3],
      [1, -1],
      [2, 1],
      [3, 3],
    ]);
  });

  it('resets between rounds, after a break, until one has won enough', () => {
    const match = fight({ breakSeconds: 0.5 });
    steps(match, 5, RIGHT);
    hurt(match, 30, 0);
    expect([match.state.globals.lastRound, match.entity('p0e0').flags]).to.eql([
      { winner: 0, by: 'knockout' },
      ['round-over'],
    ]);
    steps(match, 30);
    expect(match.entity('p0e0')).to.deep.include({ health: 100, x: -20000, flags: ['round-start'] });
    hurt(match, 30, 0);
    steps(match, 30);
    expect([match.state.globals.round, match.state.end.winner]).to.eql([2, 0]);
  });

  it('carries on between rounds, and heals the loser', () => {
    const match = fight({ rounds: 'continue' });
    steps(match, 5, RIGHT);
    hurt(match, 30, 0);
    match.advance();
    expect(match.state.entities.map(({ health, x }) => [health, x])).to.eql([
      [30, -19995],
      [100, 20000],
    ]);
  });

  it('carries on without starting anyone again, and heals to the health that each began with', () => {
    let starts = 0;
    const tough = { ...hero, init: (self) => (self.health *= ++starts) };
    const match = fight({ script: 'tough', rounds: 'continue' }, { tough });
    match.spawn({ script: 'tough', player: 1, overrides: { fighter: true } });
    hurt(match, 30, 0, 0);
    match.advance();
    expect([starts, match.state.entities.map(({ health }) => health)]).to.eql([3, [30, 200, 300]]);
  });

  for (const rounds of ['reset', 'continue']) {
    it(`shows fighters the end of a round and then the next, even with no break (${rounds})`, () => {
      const seen = [];
      const watcher = { ...hero, step: ({ player, flags }) => player === 0 && seen.push([...flags]) };
      const match = fight({ script: 'watcher', rounds }, { watcher });
      hurt(match, 30, 0);
      steps(match, 3);
      expect(seen).to.eql([[], ['round-over'], ['round-start'], []]);
    });
  }

  it('is won on time by the most health, and drawn by a double knockout', () => {
    const timed = fight({ seconds: 1, roundsToWin: 1 });
    hurt(timed, 40, 60);
    steps(timed, 59);
    expect(timed.state.end).to.equal(null);
    timed.advance();
    expect(timed.state.end).to.include({ winner: 1, by: 'time' });
    const drawn = fight({ roundsToWin: 1 });
    hurt(drawn, -5, 0);
    drawn.advance();
    expect(drawn.state.end).to.deep.include({ winner: null, wins: [1, 1] });
  });

  it('refuses a bad config, and a fighter with no health', () => {
    expect(() => fightingMatch({ roundsToWin: 0 })).to.throw('config.roundsToWin must be a whole number');
    expect(() => fightingMatch({ round: 'reset' })).to.throw('mean "rounds"');
    expect(() => new Match(fightingMatch()).advance()).to.throw('"p0e0" has no health');
  });
});

describe('other modes', () => {
  const solo = (more, scripts) =>
    new Match(
      { players: [{ entities: [{ id: 'you', script: 'hero' }] }], ...more },
      { scripts: { hero, ...scripts } },
    );

  it('training: values change on the fly, the dummy never falls, and all resets', () => {
    const match = solo({
      overrides: { dummy: 'stand' },
      entities: [{ id: 'dummy', script: 'hero' }],
      triggers: [
        {
          when: { watch: 'health', entity: 'dummy', atMost: 0 },
          do: { set: 'health', entity: 'dummy', to: 100 },
          repeat: true,
        },
      ],
    });
    match.state.globals.dummy = 'block';
    for (let i = 0; i < 2; i++) {
      match.entity('dummy').health = 0;
      match.advance(RIGHT);
      expect(match.entity('dummy').health).to.equal(100);
    }
    match.reset();
    expect([match.entity('you').x, match.state.globals.dummy]).to.eql([0, 'stand']);
  });

  it('a combo trial: its own way to win', () => {
    const match = solo(
      {
        overrides: { combo: [] },
        triggers: [
          { when: { event: 'hit' }, do: { call: 'note' }, repeat: true },
          { when: { script: 'landed', args: 'jab jab kick' }, do: { end: 'regular', winner: 0 } },
        ],
      },
      {
        note: ({ state }, _, move) => state.globals.combo.push(move),
        landed: ({ state }, moves) => state.globals.combo.join(' ').endsWith(moves),
      },
    );
    const ends = ['jab', 'kick', 'jab', 'jab', 'kick'].map(
      (move) => (match.emit('hit', move), match.advance(), match.state.end?.winner),
    );
    expect(ends).to.eql([undefined, undefined, undefined, undefined, 0]);
  });

  it('a tutorial and a story: text as the player gets on, and a cutscene that holds the match', () => {
    const { flow, visits, clock } = loggedFlow({ game: {} }, { cutscene: {} });
    const match = solo(
      {
        overrides: { text: 'Walk right' },
        triggers: [
          { when: { watch: 'x', entity: 'you', atLeast: 3 }, do: { set: 'text', to: 'Well done' } },
          { when: { watch: 'text', is: 'Well done' }, do: { call: 'play', args: 'rival' } },
        ],
      },
      { play: (_, scene) => flow.pushSubstage('cutscene', scene) },
    );
    visits.game.add(match);
    steps(match, 3, RIGHT);
    clock.frames(10);
    expect([match.state.globals.text, visits.cutscene.data, match.state.step]).to.eql([
      'Well done',
      'rival',
      3,
    ]);
  });

  it('a brawler: a wave spawns and locks the screen until it is beaten', () => {
    const match = solo(
      {
        triggers: [
          {
            when: { watch: 'x', entity: 'you', atLeast: 2 },
            do: [
              { set: 'locked', to: true },
              { call: 'wave', args: 3 },
            ],
          },
        ],
      },
      {
        thug: { defaults: { health: 10 }, step: (self, own) => self.health > 0 || own.remove(self.id) },
        cleared: ({ state }) => !state.entities.some(({ script }) => script === 'thug'),
        wave(own, count) {
          for (let i = 0; i < count; i++) own.spawn({ script: 'thug' });
          own.addTrigger({ when: { script: 'cleared' }, do: { set: 'locked', to: false } });
        },
      },
    );
    steps(match, 5, RIGHT);
    expect([match.state.globals.locked, match.state.entities.length]).to.eql([true, 4]);
    for (const thug of match.state.entities.slice(1)) thug.health = 0;
    match.advance();
    expect([match.state.globals.locked, match.state.entities.length]).to.eql([false, 1]);
  });

  it("a linear game: one level's end data feeds the next one's init", () => {
    const level = {
      enter({ number = 1, health = 100 } = {}, visit) {
        const init = {
          map: `level${number}`,
          players: [{ entities: [{ id: 'you', script: 'hero', overrides: { health } }] }],
          triggers: [
            { when: { watch: 'health', entity: 'you', atMost: health - 2 }, do: { end: 'regular' } },
          ],
        };
        const options = {
          scripts: { hero },
          step: (match) => match.entity('you').health--,
          endData: (match) => ({ number: number + 1, health: match.entity('you').health }),
          exits: { regular: 'level' },
        };
        visit.add(new Match(init, options));
      },
    };
    const { flow, clock } = loggedFlow({ level });
    clock.frames(4);
    expect(flow.snapshot.data).to.include({ number: 3, health: 96 });
  });

  it('an open level: spawn points, and what was collected stays collected', () => {
    const coin = {
      step(self, match) {
        if (match.entity('you').x !== self.x) return;
        match.state.endData.collected.push(self.id);
        match.remove(self.id);
      },
    };
    const explore = (door, collected) => {
      const coins = [
        { id: 'near', overrides: { x: 2 } },
        { id: 'far', overrides: { x: 52 } },
      ].filter(({ id }) => !collected.includes(id));
      const you = { id: 'you', script: 'hero', overrides: { x: { west: 0, east: 50 }[door] } };
      const match = solo(
        { entityBase: { script: 'coin' }, entities: coins, players: [{ entities: [you] }] },
        { coin },
      );
      match.state.endData.collected = [...collected];
      steps(match, 5, RIGHT);
      match.end();
      return match.state.end.collected;
    };
    expect(explore('east', explore('west', explore('west', [])))).to.eql(['near', 'far']);
  });
});
