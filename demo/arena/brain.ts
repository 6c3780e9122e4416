// The computer's way of fighting.
import { StateMachine, type States } from 'stageflow/actors';
import { fightersOf, SPECIAL_COST } from './rules.js';
import { IDLE, type Bout, type Fighter, type Intent } from './types.js';

interface Mind {
  self: Fighter;
  foe: Fighter;
  gap: number;
  towards: number;
  /** From 0 to 1. */
  skill: number;
  /** Steps until it thinks again. */
  patience: number;
  intent: Intent;
  chance(odds: number): boolean;
}

const lasts = (steps: number) => (mind: Mind) => (mind.patience = steps);

const STATES: States<Mind, 'watch' | 'approach' | 'attack' | 'retreat' | 'leap' | 'guard'> = {
  watch: {
    enter: (mind) => (mind.patience = 45 - mind.skill * 40),
    fixedUpdate(mind, brain) {
      if (mind.patience > 0) return;
      const ranged = mind.gap > 130 && mind.gap < (mind.self.kind === 'wick' ? 600 : 280);
      if (ranged && mind.self.energy >= SPECIAL_COST && mind.chance(0.4)) {
        mind.intent.special = true;
        brain.changeTo('watch');
      } else brain.changeTo(mind.gap < 260 && mind.chance(0.25) ? 'leap' : 'approach');
    },
  },
  approach: {
    enter: lasts(50),
    fixedUpdate(mind, brain) {
      mind.intent.move = mind.towards;
      if (mind.gap < 95 && mind.foe.picture !== 'down') brain.changeTo('attack');
      else if (mind.patience <= 0) brain.changeTo('watch');
    },
  },
  attack: {
    enter: (mind) => (mind.patience = mind.chance(mind.skill) ? 44 : 6),
    fixedUpdate(mind, brain) {
      mind.intent.attack = true;
      if (mind.patience <= 0) brain.changeTo(mind.chance(0.5) ? 'retreat' : 'watch');
    },
  },
  retreat: {
    enter: lasts(28),
    fixedUpdate(mind, brain) {
      mind.intent.move = -mind.towards;
      if (mind.patience <= 0) brain.changeTo('watch');
    },
  },
  leap: {
    enter: lasts(36),
    fixedUpdate(mind, brain) {
      Object.assign(mind.intent, {
        move: mind.towards,
        jump: true,
        attack: mind.self.vy < 0 && mind.gap < 150,
      });
      if (mind.patience <= 0) brain.changeTo('watch');
    },
  },
  guard: {
    backtracks: true,
    enter: lasts(24),
    fixedUpdate(mind, brain) {
      mind.intent.block = true;
      if (mind.patience <= 0) brain.backtrack();
    },
  },
};

/** Plays the second fighter, as well as `skillNow` says. Call the result once a step. */
export function computer(skillNow: () => number): (match: Bout) => Intent {
  const mind = { skill: skillNow() } as Mind;
  const brain = new StateMachine(mind, STATES);
  return (match) => {
    const [foe, self] = fightersOf(match);
    const skill = (mind.skill = skillNow());
    const gap = Math.abs(foe.x - self.x);
    const chance = (odds: number): boolean => match.random() < odds;
    Object.assign(mind, { self, foe, gap, chance, towards: Math.sign(foe.x - self.x), intent: { ...IDLE } });
    mind.patience--;
    const incoming = match.state.entities.some(
      (body) => body.script === 'shot' && !body.player && Math.abs(body.x - self.x) < 170,
    );
    if ((incoming || (foe.picture === 'wind' && gap < 190)) && chance(skill * 0.2)) brain.changeTo('guard');
    brain.fixedUpdate(1 / 60);
    return mind.intent;
  };
}
