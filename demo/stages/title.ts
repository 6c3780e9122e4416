import type { Stage } from 'stageflow';
import { portrait } from '../arena/figure.js';

export default {
  enter(_, visit) {
    visit.element
      .querySelector('.line-up')!
      .append(portrait('gale', 'jump'), portrait('wick', 'cheer'), portrait('moss'));
  },
} satisfies Stage;
