import { World } from 'miniplex';
import { fightingMatch, Match } from 'stageflow/match';
import { race } from './race.js';

const many = (length, make) => Array.from({ length }, (_, i) => make(i));
const stepping = (match) => (count) => {
  while (count--) match.advance();
};
const LIFE = 60;

/** Bullets fly for 60 steps, and as many are fired as end. With `named`, each has an id of the game's. */
function bullets(size, named) {
  const each = Math.round(size / LIFE);
  let fired = 0;
  const bullet = {
    defaults: { x: 0.5, y: 0.5, speed: 1.5, life: LIFE },
    step(self, match) {
      self.x += self.speed;
      self.y += 0.25;
      if (--self.life === 0) match.remove(self.id);
    },
  };
  const step = (match) => {
    for (let i = 0; i < each; i++)
      match.spawn({ id: named ? `b${fired++}` : undefined, script: 'bullet', overrides: { speed: i + 0.5 } });
  };
  const match = new Match({}, { scripts: { bullet }, step });
  const world = new World();
  const flying = world.with('x', 'life');
  const contestants = {
    stageflow: stepping(match),
    miniplex(count) {
      while (count--) {
        for (let i = 0; i < each; i++) world.add({ x: 0.5, y: 0.5, speed: i + 0.5, life: LIFE });
        for (const self of flying) {
          self.x += self.speed;
          self.y += 0.25;
          if (--self.life === 0) world.remove(self);
        }
      }
    },
  };
  for (const run of Object.values(contestants)) run(LIFE * 2);
  if (Math.abs(match.state.entities.length - world.size) > each) throw new Error('The contestants differ.');
  return contestants;
}

const foes = (size) => many(size, (i) => ({ id: `foe${i}`, overrides: { health: 1 + (i % 10) } }));

/** A tenth of them fire on each step, and call a function. */
function watches(size) {
  const triggers = many(size, (i) => ({
    when: { watch: 'health', entity: `foe${i}`, atMost: 0 },
    do: [{ call: 'heal', args: `foe${i}` }, { flag: 'cheer' }],
    repeat: true,
  }));
  const scripts = {
    foe: { step: (self) => self.health-- },
    heal: (match, id) => (match.entity(id).health = 10),
  };
  return {
    stageflow: stepping(
      new Match({ entityBase: { script: 'foe' }, entities: foes(size), triggers }, { scripts }),
    ),
  };
}

function events(size) {
  const names = many(size, (i) => `door${i}`);
  const triggers = names.map((event) => ({ when: { event }, do: { set: 'open', to: event }, repeat: true }));
  return {
    stageflow: stepping(
      new Match({ triggers }, { step: (match) => names.forEach((name) => match.emit(name)) }),
    ),
  };
}

function rollback(size) {
  const match = new Match({ entities: foes(size) });
  return {
    stageflow(count) {
      while (count--) match.restore(match.snapshot());
    },
  };
}

function fight(players) {
  const boxer = {
    defaults: { health: 1e9 },
    step: (self, match) => (self.health -= Math.floor(match.random() * 3)),
  };
  const init = fightingMatch({ players, script: 'boxer', seconds: 2, roundsToWin: 1000, breakSeconds: 0 });
  const match = new Match(init, { scripts: { boxer }, onEnd: () => match.reset() });
  return { stageflow: stepping(match) };
}

for (const [title, make, sizes = [1000, 10_000]] of [
  ['Match step, # entities that live 60 steps', (size) => bullets(size, false)],
  ['Match step, # such entities with ids', (size) => bullets(size, true)],
  ['Match step, # watches of which a tenth fire', watches],
  ['Match step, # events and as many triggers', events],
  ['Match snapshot and restore, # entities', rollback],
  ['Match step, a fight of # players', fight, [4, 40]],
])
  for (const size of sizes) console.log(await race(title.replace('#', size), make(size)));
