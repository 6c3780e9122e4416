import type { Stage } from 'stageflow';
import { portrait } from '../arena/figure.js';
import type { Kind } from '../arena/roster.js';

export default {
  enter({ winners, pickedIn }, visit) {
    visit.element.querySelector('.line-up')!.append(...winners.map((kind) => portrait(kind, 'cheer')));
    visit.element.querySelector('.change')!.setAttribute('data-flow-restart', pickedIn);
  },
} satisfies Stage<{ winners: Kind[]; pickedIn: string }>;
