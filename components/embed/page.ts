import type { System, Visit } from '../../src/flow/index.js';
import { followVolume, onAbort, type Joined, type Shell } from '../../src/shell/element/index.js';
import { replaceMethod } from './replace.js';

export type PageWindow = Window & typeof globalThis;

/** What a frame's pages are held for. */
export interface Holder extends Joined {
  /** The names of the settings that their volume follows. */
  readonly volume: readonly string[];
}

/** One window of an embedded game, as the parts that hold it see it. */
export class Page {
  readonly window: PageWindow;
  readonly visit: Visit;
  readonly shell: Shell;
  /** Aborts when the window is gone. */
  readonly signal: AbortSignal;
  readonly #volume: readonly string[];
  readonly #creationListeners: ((element: Element) => void)[] = [];
  /** Each adds one of the window's listeners. */
  readonly #listeners: (() => void)[] = [];
  readonly #call: typeof Function.prototype.call;

  constructor(window: PageWindow, { visit, shell, signal, volume }: Holder) {
    this.window = window;
    this.visit = visit;
    this.shell = shell;
    this.signal = signal;
    this.#volume = volume;
    this.#call = window.Function.prototype.call;
    // These take every listener off the window of a page that has loaded.
    for (const name of ['open', 'write', 'writeln'] as const)
      replaceMethod(window.Document.prototype, name, (document, args, method) => {
        const reopens = document.readyState !== 'loading' || name === 'open';
        const result = method(...args);
        if (reopens && document === window.document) for (const add of this.#listeners) add();
        return result;
      });
    const listeners = this.#creationListeners;
    // Not by `replaceMethod`: some games call it thousands of times in a frame.
    const { createElement } = window.Document.prototype;
    window.Document.prototype.createElement = function (
      this: Document,
      tag: string,
      options?: ElementCreationOptions,
    ) {
      const element = createElement.call(this, tag, options);
      if (/^(audio|video|iframe)$/i.test(tag)) for (const listener of listeners) listener(element);
      return element;
    };
  }

  /** Whether its time stands still. */
  get paused(): boolean {
    return this.visit.paused || this.visit.over;
  }

  /** Whether it may hear the player. */
  get listening(): boolean {
    return !(this.paused || this.visit.covered || this.shell.suspended);
  }

  /** Runs a system for as long as the window lasts. */
  add(system: System): void {
    onAbort(this.signal, this.visit.add(system));
  }

  /** Hears an event of the window, or of anything in it, before the game does. */
  on<Type extends keyof (WindowEventMap & DocumentEventMap)>(
    type: Type,
    listener: (event: (WindowEventMap & DocumentEventMap)[Type]) => unknown,
    options?: AddEventListenerOptions,
  ): void {
    // Not by `visit.on`, which could not reach the window again once it had gone to another origin.
    const add = (): void =>
      this.window.addEventListener(type, listener as EventListener, {
        capture: true,
        ...options,
        signal: this.signal,
      });
    this.#listeners.push(add);
    add();
  }

  /** Calls back with each audio, video or frame element that the game makes with `createElement`. */
  onCreate(listener: (element: Element) => void): void {
    this.#creationListeners.push(listener);
  }

  /** Calls back with how loud it may be, from 0 to 1, at once and on each change. */
  followLevel(setLevel: (level: number) => void): void {
    let volume = 1;
    const update = (): void => setLevel(this.shell.muted ? 0 : volume);
    const setVolume = (level: number): void => {
      volume = level;
      update();
    };
    onAbort(
      this.signal,
      followVolume(this.visit, this.#volume, setVolume),
      this.shell.subscribe('muted', update),
    );
  }

  /** Resolves when its time next runs. */
  resumed(): Promise<void> {
    return new this.window.Promise((resolve) => (this.paused ? this.window.setTimeout(resolve) : resolve()));
  }

  /**
   * Makes a callback the page's own. Errors are reported to the window that a callback belongs to,
   * and `location.href = 'next.html'` is resolved against it, however deep the call.
   */
  own<Args extends unknown[], Result>(callback: (...args: Args) => Result): (...args: Args) => Result {
    return this.#call.bind(callback, undefined) as (...args: Args) => Result;
  }
}
