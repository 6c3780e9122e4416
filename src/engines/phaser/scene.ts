import type { Game, Scene, Sound } from 'phaser';
import { suggest } from '../../flow/suggest.js';
import { sceneSystem, type EngineSystem } from '../engine.js';
import { HeldSounds, skipTweenTime, soundsOf } from './time.js';

/**
 * Starts a scene of a long-lived game, and stops it when the visit ends, with the scenes and sounds that it started.
 * With no `key` it starts none, and the visit plays whatever is running.
 */
export function phaserScene(game: Game, key?: string, data?: object): EngineSystem {
  return sceneSystem(game, 'phaser', (visit) => {
    const manager = game.scene;
    if (key !== undefined && !manager.getScene(key)) {
      throw new Error(`Phaser has no scene "${key}". ${suggest(key, Object.keys(manager.keys))}`);
    }
    const earlier = manager.scenes.filter((scene) => isStarted(scene) && scene.sys.settings.key !== key);
    const earlierSounds = soundsOf(game).filter(isSounding);
    // Phaser would give the scene its last data again.
    if (key !== undefined) manager.start(key, data ?? {});
    const own = (): Scene[] => manager.scenes.filter((scene) => isStarted(scene) && !earlier.includes(scene));
    const ownSounds = (): Sound.BaseSound[] =>
      soundsOf(game).filter((sound) => !earlierSounds.includes(sound));
    const sounds = new HeldSounds(game);
    let paused: Scene[] = [];
    let disabled: { enabled: boolean }[] = [];

    // An overlay's keys are kept from listeners on the window, but this overlay's are its scene's.
    const keyboard = game.input.keyboard as unknown as Record<string, (event: Event) => void> | null;
    for (const [type, handler] of Object.entries(visit.kind === 'substage' ? KEY_HANDLERS : {}))
      visit.on(window, type, (event: Event) => event.cancelBubble && keyboard?.[handler]?.(event));

    return {
      run(on) {
        for (const scene of paused.splice(0).filter(({ sys }) => sys.isPaused())) {
          skipTweenTime(scene);
          scene.sys.resume();
        }
        if (on) return sounds.resume();
        paused = own().filter(({ sys }) => sys.isActive() && sys.pause());
        sounds.pause(ownSounds());
      },
      listen(on) {
        for (const plugin of disabled.splice(0)) plugin.enabled = true;
        if (on) return;
        // A scene may have been made without these plugins.
        const plugins = own().flatMap(({ input }: Partial<Scene>) =>
          [input ?? [], input?.keyboard ?? []].flat(),
        );
        disabled = plugins.filter(({ enabled }) => enabled);
        for (const plugin of disabled) plugin.enabled = false;
      },
      end() {
        for (const plugin of disabled) plugin.enabled = true;
        for (const { sys } of own()) manager.stop(sys.settings.key);
        for (const sound of ownSounds().filter(isSounding)) sound.stop();
      },
    };
  });
}

const KEY_HANDLERS = { keydown: 'onKeyDown', keyup: 'onKeyUp' };

/** From `START` to `SLEEPING`, in Phaser's list of a scene's states. */
function isStarted({ sys }: Scene): boolean {
  return sys.settings.status >= 2 && sys.settings.status <= 7;
}

function isSounding({ isPlaying, isPaused }: Sound.BaseSound): boolean {
  return isPlaying || isPaused;
}
