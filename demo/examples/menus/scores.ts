import type { Stage } from 'stageflow';
import { shellFor, type Score } from './progress.js';

export default {
  enter(entry, visit) {
    if (!entry) return;
    const { saves } = shellFor(visit);
    const scores = [...(saves.get('scores') ?? []), entry].sort((a, b) => b.score - a.score);
    void saves.set('scores', scores.slice(0, 5));
    void saves.set('name', entry.name);
  },
} satisfies Stage<Score | undefined>;
