import type { Stage } from 'stageflow';
import { fightingMatch } from 'stageflow/match';
import { startBout } from '../arena/bout.js';
import { computer } from '../arena/brain.js';
import { ROSTER } from '../arena/roster.js';
import type { Seat } from '../arena/types.js';

/** For a start from the URL, as in `?stage=fight`. */
export const QUICK_START: { seats: Seat[] } = {
  seats: [
    { pick: 'wick', device: 'any' },
    { pick: 'moss', device: null },
  ],
};

export default {
  enter({ seats } = QUICK_START, visit) {
    const { settings } = visit.element.closest('flow-root')!;
    const init = fightingMatch({
      players: seats.map(({ pick, device }) => ({ input: device, characters: [pick] })),
      distance: 320,
      seconds: 60,
      breakSeconds: 2.5,
      seed: Date.now(),
    });
    startBout(visit, init, computer(Number(settings.get('skill'))), {
      exits: { regular: 'results' },
      endData({ state }, { winner }) {
        const winners = seats.filter((_, i) => winner === null || winner === i).map(({ pick }) => pick);
        return {
          winners,
          pickedIn: seats.every(({ device }) => device) ? 'versus' : 'select',
          headline: winner === null ? 'A draw' : `${ROSTER[winners[0]!].name} wins`,
          score: state.players.map(({ wins }) => wins).join('–'),
          bestCombo: state.globals.bestCombo,
        };
      },
    });
  },
} satisfies Stage<{ seats: Seat[] } | undefined>;
