import { expect } from 'chai';
import { AnimatedSprite, Application, Container, Graphics, Texture, Ticker } from 'pixi.js';
import { pixi, pixiScene } from '../../src/engines/pixi.js';
import { expectError, mount, nextTask, stage, until } from '../support/page.js';
import { itWith, setPixelRatio } from '../support/player.js';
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

describe('pixi', () => {
  itWith('viewport emulation', "has one pixel for each of the screen's with a resolution of 2", async () => {
    await setPixelRatio(2);
    const { root, $, layer } = await mount(
      `<flow-root style="width: 320px; height: 240px">${stage('a', '<flow-canvas></flow-canvas>')}</flow-root>`,
    );
    const { canvas } = $('flow-canvas');
    const app = new Application();
    const engine = pixi(app, { canvas, resolution: devicePixelRatio, autoDensity: true });
    layer('a').visit.add(engine);
    await engine.ready;
    expect([canvas.width, app.screen.width]).to.eql([640, 320]);
    root.style.width = '200px';
    await until(() => app.screen.width === 200);
    expect(canvas.width).to.equal(400);
  });

  it('tells a PixiJS with no init to use flow-embed', async () => {
    const { flow } = await mount(stage('a'));
    flow.lifetime.add(pixi({ renderer: {}, stage: {} }));
    await nextTask();
    expectError('PixiJS 8 or later', '<flow-embed');
  });
});
