// What goes on in Phaser while its loop sleeps.
import type { Game, Scene, Sound } from 'phaser';

/** From 3.60 on, tweens keep their own time, by the wall clock. */
export function skipTweenTime({ tweens }: Scene): void {
  tweens?.getDelta?.(true);
}

/** The list is private, but older versions have no other way to it. */
export function soundsOf(game: Game): Sound.BaseSound[] {
  return [...((game.sound as { sounds?: Sound.BaseSound[] }).sounds ?? [])];
}

/** The sounds that a pause has stopped. One that has been ended since stays so. */
export class HeldSounds {
  readonly #game: Game;
  readonly #paused: Sound.BaseSound[] = [];

  constructor(game: Game) {
    this.#game = game;
  }

  pause(among = soundsOf(this.#game)): void {
    this.#paused.push(...among.filter((sound) => sound.isPlaying && sound.pause()));
  }

  resume(): void {
    for (const sound of this.#paused.splice(0)) if (sound.isPaused && !sound.pendingRemove) sound.resume();
  }
}
