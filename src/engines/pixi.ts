import { AnimatedSprite, Ticker, type Application, type ApplicationOptions, type Container } from 'pixi.js';
import { bitmapOf, onResize, releaseCanvas, type Size } from './canvas.js';
import { engineSystem, sceneSystem, tooOld, type EngineSystem, type Switches } from './engine.js';

export type { EngineSystem };

/** Every application that an adapter has, and whether it runs. They all use the shared ticker. */
const running = new Map<Application, boolean>();

/**
 * Ties a PixiJS application to a visit, and destroys it when that ends. It calls `init` with `options`, unless you have.
 * On `flow.lifetime` it lasts throughout, and stages play it through `pixiScene`.
 */
export function pixi(app: Application, options: Partial<ApplicationOptions> = {}): EngineSystem {
  return engineSystem(app, async (visit) => {
    if (!app.init) throw tooOld('PixiJS 8');
    const { width, height } = options.canvas ?? {};
    const init = (): Promise<void> => app.init({ ...(width && { width, height }), ...options });
    // It imports its renderer as it starts. If the network fails, the player gets the loading screen's Retry.
    const tryAgain = (error: unknown): Promise<void> =>
      error instanceof TypeError && visit.kind !== 'lifetime' ? visit.load(init) : Promise.reject(error);
    if (!app.renderer) await init().catch(tryAgain);
    const { canvas, renderer } = app;
    const stage = containerSwitches(app.stage);
    // A `flow-canvas` has counted the pixel ratio already, so `resolution` sets only the scene's units.
    const fit = (size: Size | undefined): void =>
      size && renderer.resize(size.width / renderer.resolution, size.height / renderer.resolution);
    fit(bitmapOf(canvas));
    onResize(visit, canvas, (size) => {
      fit(size);
      app.render();
    });

    return {
      run(on) {
        stage.run(on);
        if (on) app.start();
        else app.stop();
        // Draws what there is, should it be paused before its first frame.
        if (!on && !visit.over) app.render();
        running.set(app, on);
        syncSharedTicker();
      },
      listen: stage.listen,
      end() {
        const gl = 'gl' in renderer ? renderer.gl : undefined;
        running.delete(app);
        syncSharedTicker();
        app.destroy(true, { children: true });
        releaseCanvas(canvas, gl);
      },
    };
  });
}

/** Shows a container on a long-lived application for one visit, and then destroys it with its children. */
export function pixiScene(app: Application, scene: Container): EngineSystem {
  return sceneSystem(app, 'pixi', () => containerSwitches(app.stage.addChild(scene)));
}

function containerSwitches(container: Container): Switches {
  let stopped: AnimatedSprite[] = [];
  let before: Pick<Container, 'eventMode'> | undefined;
  return {
    run(on) {
      for (const sprite of stopped.splice(0)) if (!sprite.destroyed) sprite.play();
      if (!on) stopped = playingIn(container);
      for (const sprite of stopped) sprite.stop();
    },
    listen(on) {
      if (before) container.eventMode = before.eventMode;
      before = on ? undefined : { eventMode: container.eventMode };
      if (!on) container.eventMode = 'none';
    },
    end: () => container.destroy({ children: true }),
  };
}

function playingIn(container: Container): AnimatedSprite[] {
  return container instanceof AnimatedSprite && container.playing
    ? [container]
    : container.children.flatMap(playingIn);
}

/** `app.stop()` leaves the shared ticker running, and much of a game hangs on that. */
function syncSharedTicker(): void {
  const { shared } = Ticker;
  shared.autoStart = !running.size || [...running.values()].includes(true);
  if (shared.autoStart) shared.start();
  else shared.stop();
}
