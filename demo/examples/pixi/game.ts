import { Application, Assets, Graphics, Sprite, type Texture } from 'pixi.js';
import type { Stage } from 'stageflow';
import { pixi } from 'stageflow/pixi';

const PICTURES = Object.values(
  import.meta.glob<string>('./*.svg', { eager: true, query: '?no-inline', import: 'default' }),
);
const COUNT = 6;

export default {
  load: async (_, { progress }) => Object.values(await Assets.load<Texture>(PICTURES, progress)),

  async enter(_, visit) {
    const app = new Application();
    const engine = pixi(app, {
      canvas: visit.element.querySelector('flow-canvas')!.canvas,
      background: '#0b2a3d',
    });
    visit.add(engine);
    await engine.ready;

    let seconds = 0;
    const bubbles = new Set<Sprite>();
    const pop = (bubble: Sprite): void => {
      bubbles.delete(bubble);
      bubble.destroy();
      if (!bubbles.size) void visit.transition('title', { news: `All popped in ${seconds.toFixed(1)} s.` });
    };
    for (let i = 0; i < COUNT; i++) {
      const texture = visit.loaded[i % visit.loaded.length];
      const bubble = new Sprite({ texture, anchor: 0.5, eventMode: 'static', x: 130 + i * 140 });
      bubbles.add(app.stage.addChild(bubble).on('pointerdown', () => pop(bubble)));
    }

    // For keys and pads.
    const sight = app.stage.addChild(new Graphics().circle(0, 0, 14).stroke({ width: 4, color: '#ffc94d' }));
    sight.position.set(130, 270);
    sight.eventMode = 'none';
    const move = (from: number, by: number, most: number): number => Math.min(Math.max(from + by, 0), most);
    visit.add({
      update(dt) {
        const { input } = visit;
        seconds += dt;
        sight.x = move(sight.x, input.axis('left', 'right') * 520 * dt, 960);
        sight.y = move(sight.y, input.axis('up', 'down') * 520 * dt, 540);
        for (const bubble of bubbles) {
          bubble.y = 270 + Math.sin(seconds * (0.5 + bubble.x / 700) + bubble.x) * 190;
          if (input.pressed('pop') && Math.hypot(bubble.x - sight.x, bubble.y - sight.y) < 70) pop(bubble);
        }
      },
    });
  },
} satisfies Stage<unknown, Texture[]>;
