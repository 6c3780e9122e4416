import type { Game, Renderer, Scene, Sound } from 'phaser';
import { suggest } from '../flow/suggest.js';
import { onResize, releaseCanvas } from './canvas.js';
import { engineSystem, sceneSystem, type EngineSystem } from './engine.js';
import { rootOf } from './root.js';

export type { EngineSystem };

/**
 * Ties a Phaser game to a visit, and destroys it when that ends.
 * On `flow.lifetime` it lasts throughout, and stages play it through `phaserScene`.
 */
export function phaser(game: Game): EngineSystem {
  return engineSystem(game, async (visit) => {
    if (!game.isRunning) await new Promise((resolve) => game.events.once('ready', resolve));
    const { canvas, loop, scale } = game;
    let silenced: Sound.BaseSound[] = [];

    const redraw = (): void => {
      if (loop.running || !game.renderer || visit.over) return;
      game.renderer.preRender();
      game.scene.render(game.renderer);
      game.renderer.postRender();
    };
    // Phaser maps the pointer by where it last saw the canvas, which an effect or a resize may have moved.
    const measure = (): void => {
      scale.updateBounds();
      scale.displayScale.set(
        scale.baseSize.width / scale.canvasBounds.width,
        scale.baseSize.height / scale.canvasBounds.height,
      );
    };
    visit.on(scale, 'resize', redraw);
    onResize(visit, canvas, () => scale.resize(canvas.width, canvas.height));
    for (const type of ['pointermove', 'pointerdown']) visit.on(canvas, type, measure);
    let mutedByKit = false;
    const stopMuting = rootOf(visit)?.controller.subscribe('muted', (muted) => {
      if (muted ? !game.sound.mute : mutedByKit) game.sound.mute = mutedByKit = muted;
    });

    return {
      run(on) {
        if (on === loop.running) return;
        if (on) {
          for (const sound of silenced.splice(0)) sound.resume();
          for (const scene of game.scene.scenes) skipTweenTime(scene);
          loop.resetDelta();
          loop.wake();
        } else {
          loop.sleep();
          // A game made with `noAudio` has no such method, whatever its type says.
          silenced = game.sound.getAllPlaying?.().filter((sound) => sound.pause()) ?? [];
          redraw();
        }
      },
      listen(on) {
        game.input.enabled = on;
        if (game.input.keyboard) game.input.keyboard.enabled = on;
        if (!on) for (const scene of game.scene.scenes) scene.input?.keyboard?.resetKeys();
      },
      end() {
        stopMuting?.();
        const { gl } = (game.renderer ?? {}) as Partial<Renderer.WebGL.WebGLRenderer>;
        game.destroy(true);
        // `destroy` only asks for it on the next step, which a sleeping or hidden game never takes.
        game.step(0, 0);
        releaseCanvas(canvas, gl);
      },
    };
  });
}

/**
 * Starts a scene of a long-lived game, and stops it when the visit ends, with any that it started or launched.
 * With no `key` it starts none, and the visit plays whatever is running.
 */
export function phaserScene(game: Game, key?: string, data?: object): EngineSystem {
  return sceneSystem(game, 'phaser', () => {
    const manager = game.scene;
    if (key !== undefined && !manager.getScene(key)) {
      throw new Error(`Phaser has no scene "${key}". ${suggest(key, Object.keys(manager.keys))}`);
    }
    const earlier = manager.scenes.filter((scene) => isStarted(scene) && scene.sys.settings.key !== key);
    // Phaser would give the scene its last data again.
    if (key !== undefined) manager.start(key, data ?? {});
    const own = (): Scene[] => manager.scenes.filter((scene) => isStarted(scene) && !earlier.includes(scene));
    let paused: Scene[] = [];
    let disabled: { enabled: boolean }[] = [];

    return {
      run(on) {
        for (const scene of paused.splice(0).filter(({ sys }) => sys.isPaused())) {
          skipTweenTime(scene);
          scene.sys.resume();
        }
        if (!on) paused = own().filter(({ sys }) => sys.isActive() && sys.pause());
      },
      listen(on) {
        for (const plugin of disabled.splice(0)) plugin.enabled = true;
        if (on) return;
        disabled = own().flatMap(({ input }) =>
          [input, input.keyboard ?? []].flat().filter(({ enabled }) => enabled),
        );
        for (const plugin of disabled) plugin.enabled = false;
      },
      end() {
        for (const plugin of disabled) plugin.enabled = true;
        for (const scene of own()) manager.stop(scene);
      },
    };
  });
}

/** From `START` to `SLEEPING`, in Phaser's list of a scene's states. */
function isStarted({ sys }: Scene): boolean {
  return sys.settings.status >= 2 && sys.settings.status <= 7;
}

/** Tweens keep their own time, by the wall clock. */
function skipTweenTime({ tweens }: Scene): void {
  tweens?.getDelta(true);
}
