import type { Stop, System, Visit } from '../../src/flow/index.js';
import { audio, type MediaSystem } from '../../src/shell/element/index.js';

const FADE_MS = 800;
const FADE_STEP_MS = 25;

/** One file that loops. It is a system of the flow's lifetime, so that it can outlast a stage. */
export class Track implements System {
  readonly media: HTMLAudioElement;
  readonly #sound: MediaSystem;
  readonly #lifetime: Visit;
  /** Ends it at once. */
  readonly end: Stop;
  readonly #onEnd: () => void;
  #volume = 1;
  /** How far it has faded in, from 0 to 1. */
  #fade: number;
  #goal: number;
  #stopFading: Stop | undefined;
  /** Whether its screen is paused. */
  #held = true;
  #wanted = true;
  #playing = true;

  constructor(url: string, lifetime: Visit, fadesIn: boolean, onEnd: () => void) {
    this.media = Object.assign(new Audio(url), { loop: true });
    this.#sound = audio(this.media);
    this.#lifetime = lifetime;
    this.#onEnd = onEnd;
    this.#goal = this.#fade = fadesIn ? 0 : 1;
    this.#sync();
    this.end = lifetime.add(this);
  }

  get audible(): boolean {
    return this.#playing && this.#fade > 0;
  }

  /** Fades in, and plays unless it is held. */
  play(volume: number, held: boolean): void {
    [this.#volume, this.#held, this.#wanted] = [volume, held, true];
    this.#fadeTo(1);
  }

  /** Fades out. It then keeps its place if it is still `wanted`, and otherwise ends. */
  stop(wanted: boolean): void {
    this.#wanted = wanted;
    this.#fadeTo(0);
  }

  attach(visit: Visit): void {
    this.#sound.attach?.(visit);
  }

  pause(): void {
    this.#sync();
  }

  resume(): void {
    this.#sync();
  }

  dispose(): void {
    this.#stopFading?.();
    this.#sound.dispose?.();
    // This ends its download, and frees its decoder.
    this.media.removeAttribute('src');
    this.media.load();
    this.#onEnd();
  }

  #fadeTo(goal: number): void {
    this.#goal = goal;
    if (goal !== this.#fade || !this.#wanted)
      this.#stopFading ??= this.#lifetime.every(FADE_STEP_MS, () => this.#step());
    this.#sync();
  }

  #step(): void {
    const step = FADE_STEP_MS / FADE_MS;
    this.#fade = this.#goal ? Math.min(this.#fade + step, 1) : Math.max(this.#fade - step, 0);
    this.#sync();
    if (this.#fade !== this.#goal) return;
    this.#stopFading?.();
    this.#stopFading = undefined;
    if (!this.#wanted) this.end();
  }

  #sync(): void {
    // Two that cross by this curve are as loud together as one.
    this.#sound.setLevel(this.#volume * Math.sqrt(this.#fade));
    const playing = !this.#held && !this.#lifetime.paused && this.#fade + this.#goal > 0;
    if (playing === this.#playing) return;
    this.#playing = playing;
    if (playing) this.#sound.resume?.();
    else this.#sound.pause?.('paused');
  }
}
