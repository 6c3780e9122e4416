// What the markup shows of a match.
import { ROSTER } from './roster.js';
import { fightersOf, READY_STEPS, SPECIAL_COST } from './rules.js';
import type { Bout } from './types.js';

export function hudOf(match: Bout): object {
  const { globals, players } = match.state;
  return {
    get sides() {
      return fightersOf(match).map((fighter, id) => ({
        ...ROSTER[fighter.kind],
        id,
        fighter,
        charged: fighter.energy >= SPECIAL_COST,
        combo: fighter.combo > 1 && fighter.combo,
        rounds: Array.from(
          { length: globals.roundTime ? globals.roundsToWin : 0 },
          (_, i) => i < players[id]!.wins,
        ),
      }));
    },
    get clock() {
      return globals.timeLeft === null ? '' : Math.ceil(globals.timeLeft / 60);
    },
    /** What is announced now. */
    get call() {
      const { timeLeft, roundTime, round, breakLeft, lastRound } = globals;
      if (breakLeft !== null) return { [lastRound!.by]: true, draw: lastRound!.winner === null };
      const elapsed = timeLeft === null ? Infinity : roundTime! - timeLeft;
      return elapsed < READY_STEPS ? { round } : { brawl: elapsed < READY_STEPS + 35 };
    },
  };
}
