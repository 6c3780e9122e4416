import type { Stage } from 'stageflow';
import { fightingMatch } from 'stageflow/match';
import { startBout } from '../arena/bout.js';
import { computer } from '../arena/brain.js';
import { IDLE, type Seat } from '../arena/types.js';
import { QUICK_START } from './fight.js';

export default {
  enter({ seats } = QUICK_START, visit) {
    const { settings } = visit.element.closest('flow-root')!;
    const players = seats.map(({ pick, device }) => ({ input: device, characters: [pick] }));
    const spar = computer(Number(settings.get('skill')));
    const match = startBout(visit, fightingMatch({ players, distance: 240, seconds: null }), (bout) => {
      const dummy = settings.get('dummy');
      return dummy === 'fight' ? spar(bout) : { ...IDLE, block: dummy === 'block', jump: dummy === 'jump' };
    });
    // Nobody is ever knocked out.
    for (const { id: entity } of match.state.entities) {
      match.addTrigger({
        when: { watch: 'health', entity, atMost: 30 },
        do: { set: 'health', entity, to: 100 },
        repeat: true,
      });
    }
  },
} satisfies Stage<{ seats: Seat[] } | undefined>;
