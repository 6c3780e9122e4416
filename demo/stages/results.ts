import type { Stage } from 'stageflow';
import { portrait } from '../arena/figure.js';
import type { Kind } from '../arena/roster.js';

export default {
  enter({ winners }, visit) {
    visit.element.querySelector('.line-up')!.append(...winners.map((kind) => portrait(kind, 'cheer')));
  },
} satisfies Stage<{ winners: Kind[] }>;
