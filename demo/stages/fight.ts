import type { Stage } from 'stageflow';
import { fightingMatch } from 'stageflow/match';
import { startBout } from '../arena/bout.js';
import { computer } from '../arena/brain.js';
import type { Kind } from '../arena/roster.js';
import { fightersOf } from '../arena/rules.js';
import { IDLE, type Bout, type Intent } from '../arena/types.js';
import { climb, RUNGS } from './ladder.js';

/** What the menus and `flow-seats` have settled. */
export interface Plan {
  mode: 'ladder' | 'computer' | 'versus' | 'training';
  seats: { pick: Kind; device: string }[];
  /** On the ladder: how many foes have been beaten, and the time so far. */
  rung?: number;
  seconds?: number;
}

/** For a start from the URL, as in `?stage=fight`. */
const QUICK_START: Plan = { mode: 'computer', seats: [{ pick: 'wick', device: 'keyboard' }] };

export default {
  enter(plan = QUICK_START, visit) {
    const root = visit.element.closest('flow-root')!;
    const { mode, seats } = plan;
    const [two, training] = [mode === 'versus', mode === 'training'];
    const rung = mode === 'ladder' ? RUNGS[plan.rung ?? 0] : undefined;
    const kinds = [
      seats[0]!.pick,
      seats[1]?.pick ?? rung?.foe ?? (seats[0]!.pick === 'wick' ? 'gale' : 'wick'),
    ];
    // Someone who plays alone may pick up any device.
    const inputs = two ? seats.map(({ device }) => device) : ['any', null];
    visit.context.training = training;
    visit.show({ devices: two ? inputs : [''] });
    if (rung) void root.saves.set('ladder', plan);

    const spar = computer(() => rung?.skill ?? Number(root.settings.get('skill')));
    const train = (match: Bout): Intent => {
      const dummy = root.settings.get('dummy');
      // Nobody is ever knocked out, and the dummy never tires of blocking.
      for (const fighter of fightersOf(match)) if (fighter.health <= 30) fighter.health = 100;
      if (dummy === 'block') fightersOf(match)[1].energy = 100;
      return dummy === 'fight' ? spar(match) : { ...IDLE, block: dummy === 'block', jump: dummy === 'jump' };
    };
    const init = fightingMatch({
      players: kinds.map((kind, i) => ({ input: inputs[i], characters: [kind] })),
      distance: 320,
      roundsToWin: rung ? 1 : 2,
      seconds: training ? null : 60,
      breakSeconds: 2.5,
      seed: Math.random(),
    });
    const match = startBout(visit, init, training ? train : spar, {
      onEnd({ exitType, winner }) {
        if (exitType !== 'regular') return;
        const { players, globals, step } = match.state;
        const results = {
          winners: kinds.filter((_, i) => winner === null || winner === i),
          player: winner !== null && inputs[winner] ? winner + 1 : undefined,
          lost: winner === 1 && !two,
          score: players.map(({ wins }) => wins).join('–'),
          bestCombo: globals.bestCombo,
          ...(rung
            ? climb(root, plan, winner === 0, step / 60)
            : { again: plan, choice: { mode, two, players: seats.length } }),
        };
        void visit.transition('time' in results ? 'champion' : 'results', results);
      },
    });
  },
} satisfies Stage<Plan | undefined>;
