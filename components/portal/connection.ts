import { onAbort, type Shell } from '../../src/shell/element/index.js';
import { AdBreaks, NO_AD, type AdOutcome } from './ad-breaks.js';
import { controlHider, type Hidden } from './hidden-controls.js';
import { PlayEvents, type Tell } from './play-events.js';
import type { Portal } from './portal.js';
import { guardLinks, hostFor, surround } from './surround.js';

/** The first stage waits this long for an SDK. One that answers later is told then how things stand. */
const INIT_WAIT_MS = 3000;

/** What a connection needs of its element. */
export interface ConnectionView {
  /** The game must take no input, or may again. */
  block(blocked: boolean): void;
  /** `portal` or `hasAds` has changed. */
  changed(): void;
  report(error: unknown): void;
}

/** One life of a flow on a portal, or on none. */
export class Connection {
  /** Undefined if there is none, or it has turned out not to be there. */
  portal: Portal | undefined;
  readonly #shell: Shell;
  readonly #view: ConnectionView;
  readonly #breaks: AdBreaks;
  readonly #hide: (kinds: readonly Hidden[]) => void;
  readonly #reported = new Set<string>();
  /** Defined once the SDK has started. */
  #events: PlayEvents | undefined;
  #noAds = false;

  constructor(shell: Shell, portal: Portal | undefined, view: ConnectionView, signal: AbortSignal) {
    this.portal = portal;
    this.#shell = shell;
    this.#view = view;
    this.#hide = controlHider(shell, signal);
    this.#breaks = new AdBreaks(shell, (blocked) => {
      this.#events?.setInAd(blocked);
      view.block(blocked);
    });
    this.#changed();
    if (!portal) return;
    const { clock } = shell;
    let timer = 0;
    const late = new Promise<void>((resolve) => (timer = clock.setTimeout(resolve, INIT_WAIT_MS)));
    const stopTimer = (): void => clock.clearTimeout(timer);
    onAbort(signal, stopTimer);
    shell.delayStart(Promise.race([this.#start(portal, signal).finally(stopTimer), late]));
  }

  get hasAds(): boolean {
    return !!this.#events && !this.#noAds;
  }

  get hasRewards(): boolean {
    return this.hasAds && !!this.portal?.rewardedAd;
  }

  /** During another ad, it waits for that one. */
  ad(): Promise<unknown> {
    const { portal } = this;
    if (this.#breaks.busy) return this.#breaks.current ?? Promise.resolve();
    return this.hasAds && portal?.ad
      ? this.#breaks.run((started) => portal.ad?.(started))
      : Promise.resolve();
  }

  /** During another ad it gives nothing, so that one ad is never two rewards. */
  rewardedAd(id: string, onLate: () => void): Promise<AdOutcome> {
    if (this.#breaks.busy || !this.hasRewards) return Promise.resolve(NO_AD);
    return this.#breaks.run((started) => this.portal?.rewardedAd?.(started, id), onLate);
  }

  async #start(portal: Portal, outer: AbortSignal): Promise<void> {
    const shell = this.#shell;
    const { root } = shell;
    const leave = new AbortController();
    const signal = AbortSignal.any([outer, leave.signal]);
    const choosesLanguage = !root.language;
    surround(shell, portal, signal);
    guardLinks(shell, portal, (url) => this.#events && this.#tell(() => portal.openLink?.(url)), signal);
    const noAds = (): void => {
      this.#noAds = true;
      this.#changed();
    };
    const answer = await (async () => portal.init?.(hostFor(shell, signal, noAds)))().catch(
      (error: unknown) => {
        this.#report(error);
        return false;
      },
    );
    if (signal.aborted) return;
    if (answer === false) {
      this.portal = undefined;
      leave.abort();
      return this.#changed();
    }
    this.#events = new PlayEvents(shell, portal, this.#tell, signal);
    this.#changed();
    if (!choosesLanguage) return;
    const language = await (async () => portal.language?.())().catch((error: unknown) => this.#report(error));
    if (typeof language === 'string' && language && !signal.aborted) root.language = language;
  }

  readonly #tell: Tell = (call) => void (async () => call())().catch((error: unknown) => this.#report(error));

  #report(error: unknown): void {
    const message = String((error as Partial<Error> | undefined)?.message ?? error);
    if (this.#reported.has(message)) return;
    this.#reported.add(message);
    this.#view.report(
      `The portal's SDK failed (${message}). The game goes on. Check how its script is loaded.`,
    );
  }

  #changed(): void {
    const forbidden = (['links', 'quit'] as const).filter((what) => this.portal?.forbids?.includes(what));
    this.#hide(this.hasRewards ? forbidden : [...forbidden, 'rewarded']);
    this.#view.changed();
  }
}
