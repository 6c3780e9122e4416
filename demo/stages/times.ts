import type { Stage } from 'stageflow';
import type { Time } from '../stored.js';

export default {
  enter(time, { element }) {
    const { saves } = element.closest('flow-root')!;
    const times = [...(saves.get('times') ?? []), time ?? []].flat().sort((a, b) => a.seconds - b.seconds);
    if (!time) return;
    void saves.set('times', times.slice(0, 5));
    void saves.set('unnamed', undefined);
  },
} satisfies Stage<Time | undefined>;
