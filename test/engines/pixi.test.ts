import { AnimatedSprite, Application, Container, Graphics, Texture, Ticker } from 'pixi.js';
import { pixi, pixiScene } from '../../src/engines/pixi.js';
import { conformance, ownKeys, tick } from './conformance.js';

function level(visit, probe) {
  const ground = new Graphics().rect(0, 0, 4000, 4000).fill(0xff0000);
  ground.eventMode = 'static';
  ground.on('pointerdown', () => probe.clicks++);
  const sprite = new AnimatedSprite([Texture.WHITE, Texture.EMPTY]);
  sprite.onFrameChange = () => tick(probe);
  sprite.play();
  const onShared = () => tick(probe);
  Ticker.shared.add(onShared);
  visit.defer(() => Ticker.shared.remove(onShared));
  ownKeys(visit, probe);
  return new Container({ children: [ground, sprite] });
}

conformance('PixiJS', {
  async own(visit, canvas, probe) {
    const app = new Application();
    const engine = pixi(app, { canvas });
    visit.add(engine);
    await engine.ready;
    app.stage.addChild(level(visit, probe));
  },
  share(lifetime, canvas) {
    const app = new Application();
    lifetime.add(pixi(app, { canvas }));
    return async (visit, _, probe) => {
      const scene = new Container();
      const system = pixiScene(app, scene);
      visit.add(system);
      await system.ready;
      scene.addChild(level(visit, probe));
    };
  },
});
