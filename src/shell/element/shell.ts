// What an element sees of the root that it is in.
import type { Clock } from '../../flow/clock.js';
import type { Flow } from '../../flow/flow.js';
import type { Context, Stop } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';
import type { Input } from '../../input/input.js';
import type { VisitInput } from '../../input/visit-input.js';
import type { SettingsStorage } from '../../storage/format.js';
import type { Saves } from '../../storage/saves.js';
import type { Settings } from '../../storage/settings.js';
import type { LayerKind } from '../markup/rules.js';

/** What can be on top: a stage, a substage, or an element that covers them all. */
export interface Screen {
  readonly element: HTMLElement;
  /** An element that covers the layers has none. */
  readonly visit?: Visit;
}

/** A load that the player is waiting for, or one that has failed. */
export interface Loading {
  /** The stage or substage. Empty for what the player has stored, which is read before the first stage. */
  readonly name: string;
  /** From 0 to 1, once the load has reported some. */
  readonly progress?: number | undefined;
  readonly failed?: boolean;
  /** After a failure, tries again. An `ask` cannot. */
  readonly retry?: (() => unknown) | undefined;
  /** After storage has failed, starts the game without it. `back` does the same. */
  readonly skip?: () => void;
}

/** A translation for each plural category of its language. */
export type Plural = Readonly<Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }>;

/** Translations, keyed by their source text. */
export type Strings = Readonly<Record<string, string | Plural>>;

/**
 * What a site that hosts a game may forbid it. `frames` are those that load by `src`, and `cancel-escape` is
 * `preventDefault()` on that key.
 */
export type Forbidden = 'fullscreen' | 'quit' | 'orientation' | 'unskippable' | 'frames' | 'cancel-escape';

export interface ShellState {
  /** The one screen that hears input. */
  readonly top: Screen | undefined;
  /** Whether that is gameplay. */
  readonly playing: boolean;
  /** The device that the player used last. */
  readonly device: string;
  /** Whether the player has pressed anything yet, on any device. */
  readonly hasInput: boolean;
  /** Whether the player was called away, as by a hidden tab or lost focus, and has given no sign since. */
  readonly away: boolean;
  /** Whether the player has used a mouse. Its device is `keyboard`. */
  readonly hasMouse: boolean;
  /** The root's `orientation`. */
  readonly orientation: string | undefined;
  /** How many pads are connected. */
  readonly padCount: number;
  /** Whether `back` would do something. */
  readonly canGoBack: boolean;
  /** Whether `pause` would open a pause menu. */
  readonly canPause: boolean;
  readonly loading: Loading | undefined;
  readonly suspended: boolean;
  /** Whether all sound must be off. */
  readonly muted: boolean;
  /** The player's language, as a tag such as `pt-BR`: the setting `lang`, or else `defaultLanguage`. */
  readonly language: string;
  /** The root's `language`, or else the browser's. */
  readonly defaultLanguage: string;
  /** The translations that `translate` uses. */
  readonly strings: Strings | undefined;
  /** What the game's host forbids. Elements hide it, or leave it undone. */
  readonly forbidden: readonly Forbidden[];
  /** What pauses the game from outside. */
  readonly pauseSources: readonly PauseSource[];
}

/** A running root's state, and what an element can ask of it. */
export interface Shell extends ShellState {
  readonly root: RootElement;
  readonly flow: Flow;
  readonly input: Input;
  readonly settings: Settings;
  readonly saves: Saves;
  /** For time that must pass in a pause too. A visit's own timers stand still. */
  readonly clock: Clock;
  /** The stage's visit, and then its substages'. */
  readonly visits: readonly Visit[];

  /** Calls back at once, and whenever that part of the state changes. */
  subscribe<Name extends keyof ShellState>(name: Name, listener: (value: ShellState[Name]) => void): Stop;
  /** The names of the stages or substages, whether markup or a script declared them. */
  names(kind: LayerKind): string[];
  /** Whether a visit's layer is gameplay, on top or not. */
  isPlay(visit: Visit): boolean;
  /** The value that a binding's path has at an element. Throws if it is no path. */
  valueAt(element: Element, path: string): unknown;

  /** Does what the `back` action does. False if that is nothing. */
  back(): boolean;
  /** Offers the top screen a press of these actions by the device in use, as Escape does `back` and `pause`. True if it was used. */
  press(...actions: string[]): boolean;
  /** Opens the pause menu. False if there is none to open. */
  pause(): boolean;
  /** The player has been called away. The pause menu opens now, or else when play would start without them. */
  interrupt(): void;
  /** Puts focus back on the top screen. Only `force`, for the player's own act, takes it from elsewhere on the page. */
  focus(force?: boolean): void;
  /** Makes one of the root's own children the top screen, and pauses every layer for `reason`, until `uncover`. */
  cover(element: HTMLElement, reason: string): void;
  uncover(element: HTMLElement): void;
  /** Pauses the flow and turns off all sound and input. The result undoes it. */
  suspend(reason: string): Stop;
  /** Turns off all sound, whatever `root.muted` is, until the result is called. */
  mute(): Stop;
  /** Gives every system, paused or not, an `update` in which no time passes: for a canvas that was cleared. */
  redraw(): void;
  /** Makes the first stage wait for this, though not for over 10 s. */
  delayStart(work: PromiseLike<unknown>): void;
  /** Ends the flow, and leaves one visit's content on screen. */
  quit(farewell?: Visit): Promise<void>;

  /** @internal Call when the state may have changed. */
  update(): void;
  /** @internal A stage or substage element came, went or changed. */
  layerChanged(element: HTMLElement): void;
}

/** A reason to pause that comes from around the game. It listens until the signal aborts. */
export type PauseSource = (shell: Shell, signal: AbortSignal) => void;

/** A `<flow-root>`. */
export interface RootElement extends HTMLElement {
  readonly controller: Shell;
  readonly settings: Settings;
  readonly saves: Saves;
  readonly input: Input;
  readonly name: string | undefined;
  readonly initial: string | undefined;
  readonly initialData: unknown;
  readonly manual: boolean | undefined;
  readonly history: boolean | undefined;
  readonly orientation: string | undefined;
  readonly saveVersion: number | string | undefined;
  readonly urlStart: string | undefined;
  readonly clock: Clock | undefined;
  context: Context;
  visit: Visit | undefined;
  strings: Strings | undefined;

  // What surrounds the game.
  pauseSources: readonly PauseSource[];
  storage: SettingsStorage | undefined;
  muted: boolean | undefined;
  forbidden: readonly Forbidden[];
  language: string | undefined;
}

declare module '../../flow/visit.js' {
  interface Visit<Data, Loaded, Shared> {
    /** In a `flow-root`: the stage or substage element, or for the lifetime the root. */
    element: HTMLElement;
    /** In a `flow-root`: the player's input, as this visit hears it. */
    input: VisitInput;
  }
}
