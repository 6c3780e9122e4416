import { onAbort, withRole, type Shell } from '../../src/shell/element/index.js';
import type { Portal } from './portal.js';

/** Calls one of a portal's members. What that throws costs the player nothing. */
export type Tell = (call: () => unknown) => void;

/** Tells a portal of loading and play, as they follow from the flow. */
export class PlayEvents {
  readonly #shell: Shell;
  readonly #portal: Portal;
  readonly #tell: Tell;
  /** What it has been told so far. */
  readonly #told = { firstFrame: false, ready: false, loading: false, playing: false };
  #inAd = false;
  #due = false;

  constructor(shell: Shell, portal: Portal, tell: Tell, signal: AbortSignal) {
    this.#shell = shell;
    this.#portal = portal;
    this.#tell = tell;
    // Once a change is complete: a restart from the pause menu passes through states that nobody sees.
    const soon = (): void => {
      if (this.#due) return;
      this.#due = true;
      queueMicrotask(() => {
        this.#due = false;
        if (!signal.aborted) this.#follow();
      });
    };
    const names = ['top', 'playing', 'hasInput', 'away', 'loading', 'suspended'] as const;
    onAbort(signal, ...names.map((name) => shell.subscribe(name, soon)), shell.flow.subscribe(soon), () =>
      this.#setPlaying(false),
    );
  }

  /** Play stops before an ad, and nothing more is said until it is over. */
  setInAd(inAd: boolean): void {
    if (inAd) this.#setPlaying(false);
    this.#inAd = inAd;
    if (!inAd) queueMicrotask(() => this.#follow());
  }

  #follow(): void {
    const [shell, portal, told] = [this.#shell, this.#portal, this.#told];
    const { top, flow } = shell;
    const visit = top?.visit;
    if (this.#inAd || flow.lifetime.over || visit?.over) return;
    const { loading } = flow.snapshot;
    // A stage that loads after its entry has its own name on the load, and so has one whose load has failed.
    const usable = !!visit && shell.loading?.name !== visit.name;
    const interactive = usable && !loading && !withRole(top.element, 'cutscene').length;

    if (top && !told.firstFrame) {
      told.firstFrame = true;
      this.#tell(() => portal.firstFrame?.());
    }
    const isLoading = told.ready ? !!loading && !visit : !interactive;
    if (isLoading) this.#setPlaying(false);
    if (isLoading !== told.loading) {
      told.loading = isLoading;
      this.#tell(() => portal.loading?.(isLoading));
    }
    if (interactive && !told.ready) {
      told.ready = true;
      this.#tell(() => portal.ready?.());
    }
    const playing = told.ready && shell.hasInput && shell.playing && usable && !visit.paused;
    if (playing || !(shell.away && portal.playsWhileAway)) this.#setPlaying(playing);
  }

  #setPlaying(playing: boolean): void {
    if (playing === this.#told.playing) return;
    this.#told.playing = playing;
    this.#tell(() => this.#portal.playing?.(playing));
  }
}
