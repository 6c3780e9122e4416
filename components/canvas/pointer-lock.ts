import type { Visit } from '../../src/flow/index.js';
import {
  deviceKind,
  ignoreUnlockingEscape,
  onAbort,
  reportAuthoringError,
  type Joined,
  type Shell,
} from '../../src/shell/element/index.js';

const REASON = 'pointer-lock';
/** Chromium refuses a new lock for 1.25 s after the player ends one. */
const COOL_DOWN_MS = 1500;

type Lockable = HTMLElement & { readonly canvas: HTMLCanvasElement };

/** Holds the pointer for a canvas while its game is on top and played with the mouse. */
export class PointerLock {
  readonly #element: Lockable;
  readonly #visit: Visit;
  readonly #shell: Shell;
  readonly #askForClick: (asking: boolean) => void;
  readonly #noteLoss: () => number;
  #state: 'free' | 'requested' | 'clicked' | 'held' | 'asking' | 'forbidden' = 'free';
  #lostAt = -Infinity;

  /** It lasts until the signal aborts. `askForClick` shows or hides "click to continue". */
  constructor(element: Lockable, { visit, shell, signal }: Joined, askForClick: (asking: boolean) => void) {
    this.#element = element;
    this.#visit = visit;
    this.#shell = shell;
    this.#askForClick = askForClick;
    this.#noteLoss = ignoreUnlockingEscape({ visit, shell, signal });

    const sync = (): void => this.#sync();
    visit.on(document, 'pointerlockchange', () => this.#changed(), { signal });
    visit.on(document, 'pointerlockerror', () => this.#refused(), { signal });
    onAbort(
      signal,
      visit.flow.subscribe(sync),
      ...(['top', 'playing', 'device'] as const).map((name) => shell.subscribe(name, sync)),
      () => this.#free(),
    );
  }

  /** The player answered "click to continue". */
  retry(): void {
    if (this.#state === 'asking') this.#request('clicked');
  }

  get #locked(): boolean {
    const { canvas } = this.#element;
    return (canvas.getRootNode() as Document).pointerLockElement === canvas;
  }

  /** Whether nothing but the lock stands between the player and this game. */
  get #inPlay(): boolean {
    const { top, playing, flow } = this.#shell;
    const onTop =
      this.#visit.kind === 'lifetime' ? top?.visit?.kind === 'stage' && playing : top?.visit === this.#visit;
    return onTop && !this.#visit.over && flow.snapshot.pauseReasons.every((reason) => reason === REASON);
  }

  #sync(): void {
    const usesMouse = deviceKind(this.#shell.device) === 'keyboard';
    if (!this.#inPlay || (!usesMouse && this.#state !== 'held')) this.#free();
    else if (this.#state === 'free') this.#request('requested');
  }

  #request(state: 'requested' | 'clicked'): void {
    const { canvas } = this.#element;
    if (!canvas.requestPointerLock) return this.#enter('forbidden');
    this.#state = state;
    // A refusal is heard as `pointerlockerror`, which every browser fires. Only some return a promise.
    Promise.resolve(canvas.requestPointerLock()).catch(() => {});
    // The lock may come after the visit has stopped listening.
    document.addEventListener('pointerlockchange', this.#dropUnwanted, { once: true });
  }

  readonly #dropUnwanted = (): void => {
    if (this.#locked && (!this.#inPlay || !this.#element.isConnected)) document.exitPointerLock();
  };

  #changed(): void {
    if (this.#locked) {
      if (this.#inPlay) this.#enter('held');
    } else if (this.#state === 'held') {
      this.#lostAt = this.#noteLoss();
      if (!this.#shell.pause()) this.#enter('asking');
    }
  }

  #refused(): void {
    if (this.#state === 'clicked' && performance.now() - this.#lostAt > COOL_DOWN_MS) {
      reportAuthoringError(
        this.#element,
        'Pointer lock is refused here, so play goes on without it. A sandboxed frame needs allow-pointer-lock.',
      );
      this.#enter('forbidden');
    } else if (this.#state === 'requested' || this.#state === 'clicked') this.#enter('asking');
  }

  #free(): void {
    if (this.#state === 'free' || this.#state === 'forbidden') return;
    this.#enter('free');
    if (this.#locked) document.exitPointerLock();
  }

  #enter(state: 'free' | 'held' | 'asking' | 'forbidden'): void {
    this.#state = state;
    this.#askForClick(state === 'asking');
    if (state === 'asking') this.#visit.flow.pause(REASON);
    else this.#visit.flow.resume(REASON);
  }
}
