import type { Forbidden, PauseSource, SettingsStorage, Shell } from '../../src/shell/element/index.js';

/**
 * A site that hosts games, as `flow-portal` needs it. All but `name` is optional, and may throw. Nothing but
 * `storage` and `pauseSources` is used before `init` has succeeded.
 */
export interface Portal {
  readonly name: string;
  /** `links` are those to other sites. */
  readonly forbids?: readonly (Forbidden | 'links')[];
  /** Replaces the root's. */
  readonly pauseSources?: readonly PauseSource[];
  /** Whether play goes on, as far as it is told, while the player is away in another tab or window. */
  readonly playsWhileAway?: boolean;
  /** It is called at once, so it must wait for `init` itself. What `localStorage` has shows where this has nothing. */
  readonly storage?: SettingsStorage;

  /** Starts the SDK. `false` means that this is not the portal after all. */
  init?(host: PortalHost): unknown;
  /** Asked once. With this, the browser's language is never read. */
  language?(): string | undefined | PromiseLike<string | undefined>;

  /** Something shows: a splash, a loading screen or a stage. */
  firstFrame?(): unknown;
  /** True from the start until `ready`, and during each later load. */
  loading?(loading: boolean): unknown;
  /** The first screen that the player can use is there. */
  ready?(): unknown;
  /** True and false strictly by turns, after `ready` and the player's first input, and never during an ad. */
  playing?(playing: boolean): unknown;

  /** Settles when the break is over. Call `started` if an ad does show. */
  ad?(started: () => void): PromiseLike<unknown>;
  /** The same, and resolves true if the reward was earned. */
  rewardedAd?(started: () => void, id: string): PromiseLike<boolean>;
  /** Opens a link to another site, in the browser's place. */
  openLink?(url: string): unknown;
}

/** What a portal can do to the game. */
export interface PortalHost {
  readonly shell: Shell;
  /** Aborts when the flow ends. */
  readonly signal: AbortSignal;
  setMuted(muted: boolean): void;
  /** While true the game is suspended. Play comes back behind its pause menu. */
  setPaused(paused: boolean): void;
  /** Says that there will be no ads, as with an ad blocker. */
  noAds(): void;
}
