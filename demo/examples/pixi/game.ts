import { Application, Assets, Sprite, type Texture } from 'pixi.js';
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
    for (let i = 0; i < COUNT; i++) {
      const bubble = app.stage.addChild(
        new Sprite({ texture: visit.loaded[i % visit.loaded.length], anchor: 0.5, eventMode: 'static' }),
      );
      const drift = (): unknown =>
        bubble.position.set(130 + i * 140, 270 + Math.sin(seconds * (0.6 + i / 5) + i * 2) * 190);
      app.ticker.add(drift);
      bubble.on('pointerdown', () => {
        app.ticker.remove(drift);
        bubble.destroy();
        if (!app.stage.children.length)
          void visit.transition('title', { news: `All popped in ${seconds.toFixed(1)} s.` });
      });
    }
    app.ticker.add(({ deltaMS }) => (seconds += deltaMS / 1000));
  },
} satisfies Stage<unknown, Texture[]>;
