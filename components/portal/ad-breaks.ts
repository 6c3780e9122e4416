import type { Stop } from '../../src/flow/index.js';
import type { Shell } from '../../src/shell/element/index.js';

/** An ad that has not started by then, or not finished, is given up on. */
const START_LIMIT_MS = 10_000;
const FINISH_LIMIT_MS = 90_000;

export interface AdOutcome {
  readonly shown: boolean;
  readonly earned: boolean;
}

export const NO_AD: AdOutcome = { shown: false, earned: false };

/** Asks the portal for an ad. */
export type AskForAd = (started: () => void) => PromiseLike<unknown> | undefined;

/** Holds the game for one ad at a time: its interface from the request, and its sound too from the ad's start. */
export class AdBreaks {
  /** The last break. */
  current: Promise<AdOutcome> | undefined;
  readonly #shell: Shell;
  readonly #block: (blocked: boolean) => void;
  /** More than one, if an ad that was given up on has started after all. */
  #holds = 0;

  /** `block` is called as the game must stop taking input, and as it may go on. */
  constructor(shell: Shell, block: (blocked: boolean) => void) {
    this.#shell = shell;
    this.#block = block;
  }

  get busy(): boolean {
    return this.#holds > 0;
  }

  /** It never rejects, and resolves in time whatever the portal does. `onLate` is for a reward that is earned after that. */
  run(ask: AskForAd, onLate?: () => void): Promise<AdOutcome> {
    return (this.current = new Promise((resolve) => {
      let [shown, answered, gaveUp] = [false, false, false];
      let release: Stop | undefined;
      const giveUp = (): void => {
        gaveUp = true;
        // It may still be in front of the player, and play must not start behind it.
        if (shown) this.#shell.interrupt();
        release?.();
        resolve({ shown, earned: false });
      };
      const started = (): void => {
        if (shown || answered) return;
        shown = true;
        const waiting = release;
        release = this.#hold(FINISH_LIMIT_MS, giveUp, true);
        waiting?.();
      };
      const finish = (earned: boolean): void => {
        answered = true;
        release?.();
        if (gaveUp && earned) onLate?.();
        resolve({ shown, earned });
      };
      release = this.#hold(START_LIMIT_MS, giveUp, false);
      (async () => ask(started))().then(
        (result) => finish(result === true),
        () => finish(false),
      );
    }));
  }

  #hold(limit: number, onLimit: () => void, showing: boolean): Stop {
    const shell = this.#shell;
    const { clock, flow } = shell;
    if (flow.lifetime.over) return () => {};
    if (!this.#holds++) this.#block(true);
    const timer = clock.setTimeout(onLimit, limit);
    const resume = showing ? shell.suspend('ad') : undefined;
    // The portal draws its ad outside the root, where fullscreen would hide it.
    if (showing && document.fullscreenElement) document.exitFullscreen().catch(() => {});
    return flow.lifetime.defer(() => {
      clock.clearTimeout(timer);
      resume?.();
      if (!--this.#holds) this.#block(false);
    });
  }
}
