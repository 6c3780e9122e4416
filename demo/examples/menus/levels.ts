import type { Stage } from 'stageflow';
import { LEVEL_COUNT, shellFor, startOf } from './progress.js';

export default {
  enter(_, visit) {
    const stars = shellFor(visit).saves.get('stars') ?? [];
    const levels = Array.from({ length: LEVEL_COUNT }, (_, i) => ({
      start: startOf(i + 1),
      stars: stars[i],
      locked: i > stars.length,
    }));
    visit.show({ levels });
  },
} satisfies Stage;
