import type { Stop } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';
import type { Shell } from '../element/shell.js';
import { BoundContent } from './bound-content.js';

/** A listener of the page's own may have changed what is shown. They are heard on the window, after it. */
const INPUTS = ['click', 'input', 'change', 'submit', 'keyup', 'pointerup', 'flow-input'];
const ASKS_FOR_FRAMES = { update(): void {} };

/** Decides when a root's bindings are read again: after each frame of play, and in menus only after something has happened. */
export class LiveData {
  readonly #shell: Shell;
  readonly #contents = new WeakMap<HTMLElement, BoundContent>();
  readonly #open = new Set<BoundContent>();
  /** True also while they are being read, since what a write sets off is no reason to read again. */
  #due = false;
  #stopFrames: Stop | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  start(): void {
    const shell = this.#shell;
    const { machine, lifetime } = shell.flow;
    machine.afterCode = this.#refreshSoon;
    machine.loop.afterSystems = this.refresh;
    for (const store of [shell.settings, shell.saves]) lifetime.defer(store.watch(this.#refreshSoon));
    for (const type of INPUTS) lifetime.on(window, type, this.#refreshSoon);
    shell.subscribe('strings', () => this.#open.forEach((content) => content.languageChanged()));
    lifetime.defer(this.open(shell.root, lifetime));
  }

  /** Binds the content of a layer, or the root's own, until the result is called. */
  open(host: HTMLElement, visit: Visit): Stop {
    const content = this.#contents.get(host) ?? new BoundContent(host);
    this.#contents.set(host, content);
    content.start(visit, this.#shell, this.#refreshSoon);
    content.refresh();
    this.#open.add(content);
    return () => {
      this.#open.delete(content);
      content.stop();
    };
  }

  readonly refresh = (): void => {
    const due = this.#due;
    this.#due = true;
    this.#open.forEach(refreshContent);
    this.#due = due;
  };

  readonly #refreshSoon = (): void => {
    if (this.#due || !(this.#stopFrames || this.#hasBindings)) return;
    this.#due = true;
    queueMicrotask(() => {
      this.refresh();
      this.#keepFramesComing();
      this.#due = false;
    });
  };

  get #hasBindings(): boolean {
    for (const content of this.#open) if (content.size) return true;
    return false;
  }

  /** An engine with a loop of its own asks the flow for no frames. */
  #keepFramesComing(): void {
    const shell = this.#shell;
    if (this.#hasBindings && shell.visits.some((visit) => !visit.paused && shell.isPlay(visit)))
      this.#stopFrames ??= shell.flow.lifetime.add(ASKS_FOR_FRAMES);
    else {
      this.#stopFrames?.();
      this.#stopFrames = undefined;
    }
  }
}

function refreshContent(content: BoundContent): void {
  content.refresh();
}
