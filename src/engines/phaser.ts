import type { Game, Renderer, Scene } from 'phaser';
import type { Visit } from '../flow/visit.js';
import type { AudioOptions } from './audio.js';
import { bitmapOf, onResize, releaseCanvas, type Size } from './canvas.js';
import { engineSystem, tooOld, type EngineSystem } from './engine.js';
import { HeldSounds, skipTweenTime } from './phaser/time.js';
import { rootOf } from './root.js';
import { followVolume, muter } from './volume.js';

export { phaserLoader } from './phaser/loader.js';
export { phaserScene } from './phaser/scene.js';
export type { EngineSystem };

/**
 * Ties a Phaser game to a visit, and destroys it when that ends. `volume` names the settings that its sound follows.
 * On `flow.lifetime` it lasts throughout, and stages play it through `phaserScene`.
 */
export function phaser(game: Game, { volume = [] }: AudioOptions = {}): EngineSystem {
  return engineSystem(game, async (visit) => {
    // The scale manager came in 3.16.
    if (!game.events || !game.scale) throw tooOld('Phaser 3.16');
    if (!game.isRunning) await new Promise((resolve) => game.events.once('ready', resolve));
    const { canvas, loop, scale, sound } = game;
    const sounds = new HeldSounds(game);
    moveIntoStage(game, visit);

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
    onResize(visit, canvas, (size) => resize(game, size));
    for (const type of ['pointermove', 'pointerdown']) visit.on(canvas, type, measure);
    const stops = [
      rootOf(visit)?.controller.subscribe('muted', muter(game.sound, 'mute')),
      followVolume(visit, volume, (level) => (game.sound.volume = level)),
    ];

    return {
      run(on) {
        if (on === loop.running) return;
        if (on) {
          sounds.resume();
          game.scene.scenes.forEach(skipTweenTime);
          loop.resetDelta();
          loop.wake();
        } else {
          loop.sleep();
          sounds.pause();
          redraw();
        }
      },
      listen(on) {
        game.input.enabled = on;
        if (game.input.keyboard) game.input.keyboard.enabled = on;
        // A scene may have been made without these plugins.
        if (!on)
          for (const scene of game.scene.scenes as Partial<Scene>[]) scene.input?.keyboard?.resetKeys();
      },
      end() {
        for (const stop of stops) stop?.();
        const { gl } = (game.renderer ?? {}) as Partial<Renderer.WebGL.WebGLRenderer>;
        game.destroy(true);
        // `destroy` only asks for it on the next step, which a sleeping or hidden game never takes.
        game.step(0, 0);
        // Early versions leave a click listener that resumes the context, which fails while that is closing.
        Object.assign(sound, { context: null });
        releaseCanvas(canvas, gl);
      },
    };
  });
}

/** A config with a `parent`, or with no `canvas`, has put the game somewhere else on the page. */
function moveIntoStage(game: Game, visit: Visit): void {
  const { canvas, scale } = game;
  const root = rootOf(visit);
  if (!root || canvas.parentElement?.localName === 'flow-canvas') return;
  const { element } = visit as { element?: Element };
  const view = element?.querySelector(element === root ? ':scope > flow-canvas' : 'flow-canvas');
  if (!view) {
    if (root.contains(canvas)) return;
    throw new Error(
      "Phaser's canvas is outside the root, where no menu covers it. Put a <flow-canvas> in the stage, and it is moved there.",
    );
  }
  if (scale.scaleMode !== RESIZE && !view.hasAttribute('width'))
    Object.assign(view, { width: canvas.width, height: canvas.height });
  view.querySelector('canvas')?.remove();
  view.append(canvas);
  // The element does the scaling from here on.
  Object.assign(scale, { parent: view, parentIsWindow: false, scaleMode: 0, autoCenter: 0 });
  resize(game, bitmapOf(canvas) ?? canvas);
}

function resize({ scale, scene }: Game, { width, height }: Size): void {
  // Early versions leave a camera that filled the game at its old size.
  for (const camera of scene.scenes.flatMap(({ cameras }) => cameras?.cameras ?? []))
    if (camera.width === scale.width && camera.height === scale.height) camera.setSize(width, height);
  scale.resize(width, height);
}

/** `Phaser.Scale.RESIZE`. This module does not import Phaser, which may be a global. */
const RESIZE = 5;
