import type { Game, Loader, Scene } from 'phaser';
import type { System } from '../../flow/system.js';
import type { LoadTools } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';

/** In Phaser's list of a scene's states: its `preload` has asked for files, and `create` is waiting for them. */
const LOADING = 3;

/**
 * Shows the loading screen, with progress, while any scene's `preload` is loading. If the network fails, Retry
 * restarts the stage. A file that a scene loads as it plays does not count.
 */
export function phaserLoader(game: Game): System {
  const followed = new Set<Scene>();
  return {
    attach(visit) {
      const look = (): void => {
        for (const scene of game.scene.scenes) {
          if (scene.sys.settings.status !== LOADING || !scene.load?.isLoading() || followed.has(scene))
            continue;
          followed.add(scene);
          follow(scene.load, visit).then(
            () => followed.delete(scene),
            () => {},
          );
        }
      };
      // Scenes start within a step, and the first as the game boots.
      visit.on(game.events, 'poststep', look);
      visit.on(game.events, 'ready', () => Promise.resolve().then(look));
      look();
    },
  };
}

function follow(loader: Loader.LoaderPlugin, visit: Visit): Promise<void> {
  let tries = 0;
  return visit.load(async ({ progress, signal }: LoadTools) => {
    if (tries++) return void visit.flow.restart();
    await new Promise((resolve, reject) => {
      const failed = ({ src, xhrLoader }: Loader.File): void => {
        const status = xhrLoader?.status ?? 404;
        // A file that is simply not there is missing when the game runs on its own too.
        if (!status || status >= 500) reject(new Error(`Phaser could not load ${src}.`));
      };
      // The loader starts more files on each step, and the game takes none behind the loading screen.
      const more = (): unknown => Promise.resolve().then(() => visit.over || loader.update());
      const done = new AbortController();
      const options = { signal: AbortSignal.any([signal, done.signal]) };
      visit.on(loader, 'progress', progress, options);
      visit.on(loader, 'progress', more, options);
      visit.on(loader, 'loaderror', failed, options);
      for (const [emitter, type] of [
        [loader, 'complete'],
        [loader.systems.events, 'shutdown'],
      ] as const)
        visit.on(emitter, type, () => resolve(done.abort()), options);
    });
  });
}
