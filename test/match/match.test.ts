import { expect } from 'chai';
import * as fc from 'fast-check';
import { describe, it } from 'node:test';
import { Flow } from '../../src/flow/index.js';
import { fightingMatch, Match } from '../../src/match/index.js';
import { loggedFlow } from '../support/flows.js';

const steps = (match, count) => Array.from({ length: count }, () => match.advance());

describe('init data', () => {
  it('is layered: defaults, outer base, inner bases, own overrides; and never changed', () => {
    const init = {
      overrides: { list: [] },
      map: 'dock',
      entityBase: { script: 'unit', overrides: { b: 'outer', c: 'outer', d: 'outer', e: 'outer' } },
      playerBase: {
        input: 'any',
        overrides: { bag: [] },
        entityBase: { overrides: { c: 'players', d: 'players', e: 'players' } },
        entities: [{}],
      },
      players: [
        {
          input: 'pad1',
          entityBase: { overrides: { d: 'inner', e: 'inner' } },
          entities: [{ overrides: { e: 'own' } }, {}],
        },
        {},
      ],
      entities: [{ id: 'crate' }],
    };
    const copy = structuredClone(init);
    const seen = [];
    const unit = {
      defaults: { a: 'script', b: 'script' },
      init: (entity, { state }) => seen.push([entity.id, state.map, state.players.length]),
    };
    const { state } = new Match(init, { scripts: { unit } });
    expect(state.entities[0]).to.include({
      a: 'script',
      b: 'outer',
      c: 'players',
      d: 'inner',
      e: 'own',
      player: 0,
    });
    expect(state.entities[3]).to.include({ c: 'outer', player: null });
    expect(seen).to.eql(['p0e0', 'p0e1', 'p1e0', 'crate'].map((id) => [id, 'dock', 2]));
    state.globals.list.push(1);
    state.players[0].bag.push(1);
    expect([init, state.players[1]]).to.eql([copy, { index: 1, input: 'any', bag: [] }]);
  });

  const loop = {};
  loop.self = loop;
  for (const [init, message] of [
    [undefined, 'init must be an object'],
    [{ triggers: [{ when: { event: 'a' }, do: { call: undefined } }] }, 'has no value for "call"'],
    [{ player: [] }, 'init.player is not known here. Did you mean "players"'],
    [
      { players: [{}, { entities: [{ script: 'nijna' }] }] },
      'init.players[1].entities[0].script is "nijna", but "scripts" has no object of that name. Did you mean "ninja"',
    ],
    [{ players: [{ input: 'gamepad' }] }, 'init.players[0].input must be a device'],
    [{ overrides: { a: [{ f() {} }] } }, 'init.overrides.a[0].f must be plain JSON'],
    [{ overrides: loop }, 'contains itself'],
    [{ entities: [{ overrides: { id: 1 } }] }, 'init.entities[0].overrides.id is set by the match'],
    [{ entities: [{ id: 'a' }, { id: 'a' }] }, 'two entities with the id "a"'],
    [{ triggers: [{ when: { watch: 'a', below: 1 }, do: [] }] }, 'init.triggers[0].when.below is not known'],
    [{ triggers: [{ when: { event: 'a' } }] }, 'init.triggers[0] has no "do"'],
    [
      { triggers: [{ when: { event: 'a' }, do: [{ end: 'regular', winner: 0 }] }] },
      "init.triggers[0].do[0].winner must be a player's index",
    ],
  ]) {
    it(`is refused with its path: ${message.slice(0, 60)}`, () => {
      expect(() => new Match(init, { scripts: { ninja: {} } })).to.throw(TypeError, message);
    });
  }

  it("takes Object's own names as ordinary ones", () => {
    const match = new Match(
      JSON.parse(`{"entities": [{"overrides": {"__proto__": {"a": 1}}}], "triggers": [
        {"when": {"watch": "constructor"}, "do": {"end": "abort"}},
        {"when": {"watch": "__proto__.a", "entity": "e0", "is": 1}, "do": {"set": "__proto__.polluted", "to": true}}]}`),
    );
    match.advance();
    expect([JSON.stringify(match.state.globals), match.state.end, {}.polluted]).to.eql([
      '{"__proto__":{"polluted":true}}',
      null,
      undefined,
    ]);
  });
});

describe('triggers', () => {
  function logged(triggers, rest = {}) {
    const log = [];
    const scripts = {
      log: ({ state }, args, data) => log.push([state.step, args, data].filter(Boolean).join(' ')),
      even: ({ state }) => state.step % 2 === 0,
    };
    return { log, match: new Match({ triggers, ...rest }, { scripts }) };
  }
  const say = (args) => ({ call: 'log', args });

  it('fire once, or each time that they become true, in order', () => {
    const { log, match } = logged(
      [
        { when: { script: 'even' }, do: say('again'), repeat: true },
        { when: { script: 'even' }, do: say('once') },
        { when: { watch: 'on' }, do: say('held'), repeat: true },
      ],
      { overrides: { on: true } },
    );
    steps(match, 4);
    expect([log, match.state.triggers.length]).to.eql([['1 held', '2 again', '2 once', '4 again'], 2]);
  });

  it('hear each event with its data, and what they emit or add waits a step', () => {
    const { log, match } = logged([{ when: { event: 'hit' }, do: say('all'), repeat: true }]);
    match.addTrigger({ when: { event: 'hit' }, do: say('first') });
    match.emit('hit', 'a');
    match.emit('hit', 'b');
    steps(match, 2);
    expect(log).to.eql(['1 all a', '1 all b', '1 first a']);
    const echo = new Match(
      { triggers: [{ when: { event: 'x' }, do: { call: 'echo' }, repeat: true }] },
      { scripts: { echo: (self) => self.emit('x') } },
    );
    echo.emit('x');
    echo.advance();
    expect(echo.state.events).to.have.length(1);
  });

  it('raise a flag on every entity for one step', () => {
    const seen = [];
    const init = {
      entityBase: { script: 's' },
      entities: [{}, {}],
      triggers: [{ when: { event: 'step' }, do: { flag: 'go' } }],
    };
    steps(new Match(init, { scripts: { s: { step: ({ flags }) => seen.push(flags.join()) } } }), 3);
    expect(seen).to.eql(['', '', 'go', 'go', '', '']);
  });

  it('cope with an entity that is gone', () => {
    const { log, match } = logged(
      [
        { when: { watch: 'hp', entity: 'a', isNot: 5 }, do: say('gone') },
        { when: { event: 'step' }, do: { set: 'hp', to: 9, entity: ['a', 'b'] } },
      ],
      { entities: [{ id: 'a' }, { id: 'b' }] },
    );
    match.remove('a');
    match.advance();
    expect([log, match.entity('b').hp]).to.eql([[], 9]);
  });
});

describe('the end', () => {
  function playing(options = {}) {
    const game = loggedFlow({ game: {}, results: {}, title: {}, offline: {} }, { pause: {} });
    const match = new Match(
      { players: [{}, {}] },
      { exits: { regular: 'results', abort: 'title', disconnect: 'offline' }, ...options },
    );
    game.visits.game.add(match);
    return { ...game, match };
  }

  it('comes once, with data from every part, and goes to its exit', () => {
    const { match, flow, log } = playing({
      endData: [
        ({ state }) => ({ steps: state.step }),
        (_, end) => ({ double: end.steps * 2, winner: 'ignored' }),
      ],
    });
    steps(match, 2);
    match.state.endData.combo = 7;
    match.end('regular', { winner: 1, by: 'ring out' });
    match.end('abort');
    expect(flow.snapshot.data).to.eql({
      exitType: 'regular',
      winner: 1,
      by: 'ring out',
      combo: 7,
      steps: 2,
      double: 4,
    });
    expect(log).to.eql(['+game', '-game', '+results']);
  });

  it('leaves at once from under a pause menu', () => {
    const { match, flow } = playing();
    flow.pushSubstage('pause');
    match.end('disconnect');
    expect(flow.stage).to.equal('offline');
  });

  it('is an abort when the stage is left in mid-match, which goes where it was going', () => {
    const ends = [];
    const { flow } = playing({ onEnd: (end, route) => (ends.push(end), route()) });
    flow.transition('offline');
    expect([ends, flow.stage]).to.eql([[{ exitType: 'abort', winner: null }], 'offline']);
  });

  it('goes where onEnd says, or falls back', () => {
    for (const [type, stage] of [
      ['regular', 'game'],
      ['abort', 'title'],
    ]) {
      const { match, flow } = playing({ onEnd: (end, route) => end.exitType === 'regular' || route() });
      match.end(type);
      expect(flow.stage).to.equal(stage);
    }
  });

  it('with nowhere to go says so', () => {
    const { match, errors } = playing({ exits: {} });
    match.end();
    expect(errors[0].error.message).to.contain("exits: { regular: '…' }");
  });

  for (const [ends, result] of [
    [
      [
        ['regular', 0],
        ['regular', 0],
      ],
      { exitType: 'regular', winner: 0 },
    ],
    [
      [
        ['regular', 0],
        ['regular', 1],
      ],
      { exitType: 'regular', winner: null },
    ],
    [[['regular', 0], ['disconnect', 1], ['abort']], { exitType: 'disconnect', winner: 1 }],
  ]) {
    it(`of ${JSON.stringify(ends)} in one step is ${JSON.stringify(result)}`, () => {
      const { clock, flow } = playing({
        step: (match) => ends.forEach(([type, winner]) => match.end(type, { winner })),
      });
      clock.frames(1);
      expect(flow.snapshot.data).to.eql(result);
    });
  }
});

it('rolls back: a snapshot and the same inputs give the same state and end', async () => {
  const scripts = {
    brawler: {
      defaults: { health: 20 },
      step(self, match, input) {
        if (input.held('fire'))
          match.spawn({
            script: 'shot',
            player: self.player,
            overrides: { fuse: 1 + Math.floor(match.random() * 3) },
          });
        if (input.held('trap'))
          match.addTrigger({ when: { event: 'hit' }, do: { set: 'health', to: 9, entity: self.id } });
      },
    },
    shot: {
      step(self, match) {
        if (self.fuse--) return;
        match.entity(`p${1 - self.player}e0`).health -= match.random() * 12;
        match.emit('hit');
        match.remove(self.id);
      },
    },
  };
  const action = fc.constantFrom('fire', 'fire', 'trap', 'wait');
  const frames = fc.array(fc.tuple(action, action), { maxLength: 120, size: 'max' });
  let ended = 0;
  const property = fc.property(fc.integer(), frames, fc.nat(), (seed, recording, cut) => {
    const init = fightingMatch({ script: 'brawler', seconds: 0.4, breakSeconds: 0.05, seed });
    const play = (match, part) =>
      part.forEach((pair) => match.advance(pair.map((held) => ({ held: (name) => name === held }))));
    const [match, elsewhere] = [new Match(init, { scripts }), new Match(init, { scripts })];
    const rest = recording.slice(cut % (recording.length + 1));
    play(match, recording.slice(0, recording.length - rest.length));
    const snapshot = match.snapshot();
    play(match, rest);
    const expected = match.snapshot();
    ended += Number(!!expected.end);
    match.restore(snapshot);
    elsewhere.restore(JSON.parse(JSON.stringify(snapshot)));
    for (const each of [match, elsewhere]) play(each, rest);
    expect([match.state, elsewhere.state]).to.eql([expected, expected]);
  });
  await fc.assert(property, { seed: 53, numRuns: 150 });
  expect(ended).to.be.above(30);
});

describe('a match', () => {
  it('has other numbers for each seed, and the same as ever for a whole one', () => {
    const firsts = [0.123, 0.987, 1, 1.5, 1e30, 2e30].map((seed) => new Match({ seed }).random());
    expect([new Set(firsts).size, firsts[2]]).to.eql([6, 0.5883937727194279]);
  });

  it('takes an undefined override as absent', () => {
    const { state } = new Match(
      {
        playerBase: { overrides: { lives: 3 } },
        players: [
          { overrides: { lives: undefined }, entities: [{ script: 's', overrides: { speed: undefined } }] },
        ],
      },
      { scripts: { s: { defaults: { speed: 2 } } } },
    );
    expect([state.entities[0].speed, state.players[0].lives]).to.eql([2, 3]);
  });

  it("gives every entity a flag that one's script raises, once", () => {
    const seen = [];
    const step = (self, match) => {
      if (self.id === 'e1' && match.state.step === 1) match.raise('bang');
      if (self.flags.length) seen.push(`${match.state.step} ${self.id}`);
    };
    steps(
      new Match({ entityBase: { script: 's' }, entities: [{}, {}, {}] }, { scripts: { s: { step } } }),
      3,
    );
    expect(seen).to.eql(['2 e0', '2 e1', '2 e2']);
  });

  it('keeps the effects that follow a reset, and drops an end from before it', () => {
    const play = (...effects) => {
      const match = new Match(
        { entities: [{ id: 'a' }], triggers: [{ when: { event: 'step' }, do: effects }] },
        { scripts: { reset: (self) => self.reset() } },
      );
      match.advance();
      return [match.state.globals.lives, match.entity('a').hp, match.state.end?.exitType];
    };
    const reset = { call: 'reset' };
    expect(
      play(reset, { set: 'lives', to: 2 }, { set: 'hp', to: 5, entity: 'a' }, { end: 'regular' }),
    ).to.eql([2, 5, 'regular']);
    expect(play({ end: 'regular' }, reset)).to.eql([undefined, undefined, undefined]);
  });

  it("routes an end that comes from a script's init", async () => {
    const scripts = { s: { init: (_, match) => match.end('regular', { by: 'init' }) } };
    const enter = (_, visit) =>
      visit.add(new Match({ entities: [{ script: 's' }] }, { scripts, exits: { regular: 'results' } }));
    const flow = new Flow({ stages: { game: { enter }, results: {} } });
    await flow.transition('game');
    expect([flow.stage, flow.snapshot.data.by]).to.eql(['results', 'init']);
  });

  it('is restored from text, and left as it is by what is no snapshot', () => {
    const match = new Match({ entities: [{ id: 'a' }] });
    const text = JSON.stringify(match.snapshot());
    match.remove('a');
    for (const bad of [null, '[]', { step: 1 }, { ...JSON.parse(text), entities: 3 }])
      expect(() => match.restore(bad)).to.throw(/^snapshot.* must be/);
    expect(match.state.entities).to.eql([]);
    match.restore(text);
    expect([match.entity('a').id, JSON.stringify(match.state)]).to.eql(['a', text]);
  });

  it('agrees with a plain list, however entities come and go, in a step or between, by its calls or by hand', async () => {
    const move = fc.tuple(
      fc.constantFrom('spawn', 'spawn', 'remove', 'removeSelf', 'find', 'read', 'push', 'swap', 'filter'),
      fc.nat(7),
    );
    const moves = fc.array(move, { maxLength: 5 });
    const property = fc.property(
      fc.array(fc.tuple(moves, fc.array(moves, { maxLength: 6 })), { maxLength: 8 }),
      (rounds) => {
        let [model, turns, stepped, made] = [[], [], [], 0];
        const byHand = () => ({ id: `h${made++}`, script: 's', player: null, flags: [] });
        const make = ([name, n], self) => {
          const id = `n${n}`;
          const lacks = (gone) => (entity) => entity.id !== gone;
          if (name === 'spawn' && model.every(lacks(id))) model.push(match.spawn({ id, script: 's' }));
          if (name === 'find')
            expect(
              model.every((entity) => match.entity(entity.id) === entity) &&
                !!match.entity(id) === !model.every(lacks(id)),
            ).to.equal(true);
          if (name === 'read') expect(match.state.entities).to.eql(model);
          if (name === 'push') match.state.entities.push((model[model.length] = byHand()));
          if (name === 'swap' && !self && n < model.length) match.state.entities[n] = model[n] = byHand();
          if (name === 'filter') match.state.entities = match.state.entities.filter(lacks(id));
          const gone = name === 'removeSelf' ? self?.id : /^(remove|filter)$/.test(name) && id;
          if (gone && name !== 'filter') match.remove(gone);
          model = model.filter(lacks(gone));
        };
        const step = (self) => {
          expect(model.includes(self)).to.equal(true);
          stepped.push(self);
          for (const each of turns.shift() ?? []) make(each, self);
        };
        const match = new Match({}, { scripts: { s: { step } } });
        for (const [between, inTurns] of rounds) {
          for (const each of between) make(each);
          const before = [...model];
          [turns, stepped] = [[...inTurns], []];
          match.advance();
          expect(stepped).to.eql(
            before.filter((entity) => stepped.includes(entity) || model.includes(entity)),
          );
        }
        expect(match.snapshot().entities).to.eql(model);
      },
    );
    await fc.assert(property, { seed: 16, numRuns: 1000 });
  });
});
