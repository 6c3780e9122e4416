import type { Stage } from 'stageflow';
import { batsAt, draw, HEIGHT, lanternsOf, near, WIDTH } from './field.js';
import { LEVEL_COUNT, shellFor, startOf, type Run } from './progress.js';

const SPEED = 300;
const clamp = (value: number, most: number): number => Math.min(Math.max(value, 0), most);

export default {
  enter(from, visit) {
    const { saves, settings } = shellFor(visit);
    const pen = visit.element.querySelector('flow-canvas')!.canvas.getContext('2d')!;
    const run = structuredClone(from);
    const { level, lit } = run;
    const lanterns = lanternsOf(level);
    const firefly = { ...(lanterns[lit.at(-1) ?? -1] ?? { x: 80, y: 290 }) };
    let time = 0;

    visit.show({
      run,
      get left() {
        return lanterns.length - lit.length;
      },
      get fading() {
        return run.glow < 0.25;
      },
    });

    const end = (stars: number): void => {
      const best = [...(saves.get('stars') ?? [])];
      const next = stars && level < LEVEL_COUNT ? startOf(level + 1) : undefined;
      if (next && level > best.length)
        document.querySelector('flow-toasts')!.show('Level {level} unlocked', { level: next.level });
      if (stars) best[level - 1] = Math.max(best[level - 1] ?? 0, stars);
      void saves.set('stars', best);
      void saves.set('run', next);
      const entry = { level, score: run.score };
      void visit.transition('results', { stars, entry, next, again: startOf(level) });
    };

    visit.add({
      fixedUpdate(step) {
        time += settings.get('slow') ? step / 2 : step;
        firefly.x = clamp(firefly.x + visit.input.axis('left', 'right') * SPEED * step, WIDTH);
        firefly.y = clamp(firefly.y + visit.input.axis('up', 'down') * SPEED * step, HEIGHT);
        run.glow -= batsAt(level, time).some((bat) => near(bat, firefly, 34)) ? step : step / 25;
        const reached = lanterns.findIndex((lantern, i) => !lit.includes(i) && near(lantern, firefly, 34));
        if (reached >= 0) {
          lit.push(reached);
          run.score += Math.round(100 * run.glow) * level;
          void saves.set('run', run);
        }
        if (run.glow <= 0) end(0);
        else if (lit.length === lanterns.length) end(Math.ceil(run.glow * 3));
      },
      update: () => draw(pen, { firefly, lanterns, lit, bats: batsAt(level, time), time }),
    });
  },
} satisfies Stage<Run>;
