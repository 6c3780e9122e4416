import { action, createMachine, interpret, state, transition } from 'robot3';
import { Flow } from 'stageflow/core';
import * as xstate from 'xstate';
import { race } from './race.js';

let calls = 0;
const hook = () => void calls++;

function rings(size) {
  const names = Array.from({ length: size }, (_, i) => `s${i}`);
  const each = (make) => Object.fromEntries(names.map((name, i) => [name, make(names[(i + 1) % size])]));
  const flow = new Flow({ stages: each(() => ({ enter: hook, exit: hook })), initialStage: 's0' });
  const robot = interpret(
    createMachine(each((next) => state(transition('go', next, action(hook), action(hook))))),
    () => {},
  );
  const states = each((next) => ({ entry: hook, exit: hook, on: { go: next } }));
  const actor = xstate.createActor(xstate.createMachine({ initial: 's0', states })).start();
  let at = 0;
  return {
    stageflow(count) {
      while (count--) flow.transition(names[(at = (at + 1) % size)]);
    },
    robot3(count) {
      while (count--) robot.send('go');
    },
    XState(count) {
      while (count--) actor.send({ type: 'go' });
    },
  };
}

function stack(depth, live) {
  const names = Array.from({ length: depth }, (_, i) => `s${i}`);
  const flow = new Flow({
    stages: { game: {} },
    substages: Object.fromEntries(names.map((name) => [name, { enter: hook, exit: hook, live }])),
    initialStage: 'game',
  });
  for (const name of names.slice(1)) flow.pushSubstage(name);
  return (count) => {
    while (count--) {
      flow.pushSubstage('s0');
      flow.popSubstage();
    }
  };
}

/** A clock that does no work of its own, so that only the kit's is measured. */
function playing(systems, timers) {
  let [now, next] = [0, undefined];
  const clock = {
    now: () => now,
    setTimeout: () => 0,
    clearTimeout() {},
    requestFrame: (callback) => ((next = callback), 0),
    cancelFrame() {},
  };
  const { lifetime } = new Flow({ clock });
  for (let i = 0; i < systems; i++) lifetime.add({ update: hook, fixedUpdate: hook });
  for (let i = 0; i < timers; i++) lifetime.every(1e9, hook);
  return (count) => {
    while (count--) next((now += 17));
    if (now > 1e9) now = 0;
  };
}

/** The least of several tries, because the optimiser allocates too. */
function bytesPerFrame(frames) {
  const tries = Array.from({ length: 9 }, () => {
    gc();
    const before = process.memoryUsage().heapUsed;
    frames(2000);
    return (process.memoryUsage().heapUsed - before) / 2000;
  });
  return Math.round(Math.min(...tries));
}

for (const size of [10, 1000]) console.log(await race(`Flow change, ring of ${size} stages`, rings(size)));
for (const live of [false, true])
  for (const depth of [10, 100])
    console.log(
      await race(`Push and pop, ${depth} ${live ? 'live ' : ''}overlays deep`, {
        stageflow: stack(depth, live),
      }),
    );
for (const [systems, timers] of [
  [1, 0],
  [100, 0],
  [10_000, 0],
  [1, 100],
  [1, 10_000],
]) {
  const frames = playing(systems, timers);
  const line = await race(`Frame, ${timers ? 'timers' : 'systems'}: ${timers || systems}`, {
    stageflow: frames,
  });
  console.log(line.replace(/ \|$/, `allocates ${bytesPerFrame(frames)} bytes |`));
}
