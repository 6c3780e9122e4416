import { StateMachine, StateTable } from 'stageflow/actors';
import * as yuka from 'yuka';
import { race } from './race.js';

const many = (length, make) => Array.from({ length }, (_, i) => make(i));

/** Each actor counts down, and changes between two states every 50 ticks. */
function machines(size) {
  const counting = (next) => ({
    enter: (owner) => (owner.left ||= 50),
    update: (owner, machine) => --owner.left || machine.changeTo(next),
  });
  const states = { walk: counting('rest'), rest: counting('walk') };
  class Counting extends yuka.State {
    constructor(next) {
      super();
      this.next = next;
    }
    enter(owner) {
      owner.left ||= 50;
    }
    execute(owner) {
      if (!--owner.left) owner.brain.changeTo(this.next);
    }
  }
  const [walk, rest] = [new Counting('rest'), new Counting('walk')];
  const weigh = (make) => {
    const owners = many(size, (i) => ({ left: 1 + (i % 50), brain: undefined }));
    gc();
    const before = process.memoryUsage().heapUsed;
    for (const owner of owners) owner.brain = make(owner);
    gc();
    return [Math.round((process.memoryUsage().heapUsed - before) / size), owners.map(({ brain }) => brain)];
  };
  const [ourBytes, ours] = weigh((owner) => new StateMachine(owner, states));
  const [theirBytes, theirs] = weigh((owner) =>
    new yuka.StateMachine(owner).add('walk', walk).add('rest', rest).changeTo('walk'),
  );
  const contestants = {
    stageflow(count) {
      while (count--) for (const machine of ours) machine.update(0);
    },
    Yuka(count) {
      while (count--) for (const machine of theirs) machine.update();
    },
  };
  return {
    contestants,
    memory: `| Memory of an actor's machine, of ${size} | ${ourBytes} B | Yuka ${theirBytes} B, ${(theirBytes / ourBytes).toFixed(2)}× |`,
  };
}

function tables(size) {
  const rows = many(40, (i) => ({
    name: `s${i}`,
    picture: i,
    tics: 3 + (i % 8),
    action: i % 3 ? null : 'look',
    next: `s${(i + 7) % 40}`,
  }));
  const act = (actor) => actor.looks++;
  const table = new StateTable(Object.fromEntries(rows.map((row) => [row.name, row])), act);
  const linked = rows.map((row) => ({ ...row }));
  linked.forEach((row, i) => (row.next = linked[(i + 7) % 40]));
  const ours = many(size, (i) => ({ looks: 0, state: `s${i % 40}`, tics: 1 + (i % 5), picture: 0 }));
  const theirs = many(size, (i) => ({ looks: 0, row: linked[i % 40], tics: 1 + (i % 5), picture: 0 }));
  return {
    stageflow(count) {
      while (count--) table.tickAll(ours);
    },
    'linked by hand'(count) {
      while (count--) {
        for (const actor of theirs) {
          if (actor.tics < 0 || --actor.tics > 0) continue;
          const row = (actor.row = actor.row.next);
          actor.tics = row.tics;
          actor.picture = row.picture;
          if (row.action) act(actor);
        }
      }
    },
  };
}

for (const size of [10_000, 100_000]) {
  const { contestants, memory } = machines(size);
  console.log(await race(`State machine tick, per actor of ${size}`, contestants, size));
  if (size === 100_000) console.log(memory);
}
for (const size of [1000, 10_000, 100_000])
  console.log(await race(`State table tick, per actor of ${size}`, tables(size), size));
