import type { Stop, Visit } from '../../src/flow/index.js';
import type { Shell } from '../../src/shell/element/index.js';
import { Track } from './track.js';

/** What one `flow-music` asks for. */
export interface Wish {
  readonly visit: Visit;
  /** Empty for silence. */
  readonly url: string;
  readonly volume: number;
  failed(): void;
}

/** A file that has failed is tried again on the player's first input after this long. */
const RETRY_MS = 5000;

const ofShell = new WeakMap<Shell, Player>();

/** Plays one piece at a time in a root: that of the highest layer which has one. */
export class Player {
  static of(shell: Shell): Player {
    if (!ofShell.has(shell)) ofShell.set(shell, new Player(shell));
    return ofShell.get(shell) as Player;
  }

  readonly #shell: Shell;
  readonly #wishes = new Set<Wish>();
  readonly #tracks = new Map<string, Track>();
  #due = false;
  #failedAt = Infinity;

  constructor(shell: Shell) {
    this.#shell = shell;
    shell.subscribe('top', this.update);
    shell.subscribe('playing', this.update);
    shell.flow.subscribe(this.update);
    const { lifetime } = shell.flow;
    lifetime.on(window, 'online', this.update);
    const retry = (): unknown => shell.clock.now() - this.#failedAt > RETRY_MS && this.update();
    for (const type of ['flow-input', 'pointerup']) lifetime.on(shell.root, type, retry);
  }

  add(wish: Wish): Stop {
    this.#wishes.add(wish);
    this.update();
    return () => this.#wishes.delete(wish) && this.update();
  }

  /** It waits until a change of stage is complete, so that a piece which both stages have is not touched. */
  readonly update = (): void => {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      if (!this.#shell.flow.lifetime.over) this.#follow();
    });
  };

  #follow(): void {
    const shell = this.#shell;
    const { visits } = shell;
    if (visits[0]?.over) return;
    const wishes = [...this.#wishes].sort((a, b) => visits.indexOf(a.visit) - visits.indexOf(b.visit));
    const top = wishes.at(-1);
    if (top?.url) {
      const screen = visits.includes(top.visit) ? top.visit : visits[0];
      const held = !screen || (screen.paused && shell.isPlay(screen));
      this.#trackFor(top).play(top.volume, held);
    }
    for (const [url, track] of this.#tracks)
      if (url !== top?.url) track.stop(wishes.some((wish) => wish.url === url));
  }

  #trackFor(wish: Wish): Track {
    const { url } = wish;
    const tracks = this.#tracks;
    const known = tracks.get(url);
    if (known && !known.media.error) return known;
    known?.end();
    this.#failedAt = Infinity;
    const fadesIn = [...tracks.values()].some(({ audible }) => audible);
    const track = new Track(url, this.#shell.flow.lifetime, fadesIn, () => tracks.delete(url));
    track.media.addEventListener('error', () => {
      this.#failedAt = this.#shell.clock.now();
      wish.failed();
    });
    tracks.set(url, track);
    return track;
  }
}
