import type { ReactiveController, ReactiveControllerHost } from '@lit/reactive-element';
import { VisitOver } from '../../flow/errors.js';
import type { Stop } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';
import { VISIT_BEGAN } from './events.js';
import type { Shell } from './shell.js';
import { hostOf, shellOf, visitOf } from './tree.js';

/** What an element is given as it joins a visit. */
export interface Joined {
  readonly visit: Visit;
  readonly shell: Shell;
  /** Aborts when the visit ends or the element is removed. */
  readonly signal: AbortSignal;
}

/** One for all, because an error is slow to make. */
const LEFT = /* @__PURE__ */ new VisitOver();

/** Calls each of these when the signal aborts, or at once if it has. */
export function onAbort(signal: AbortSignal, ...stops: Stop[]): void {
  for (const stop of stops) {
    if (signal.aborted) stop();
    else signal.addEventListener('abort', () => stop());
  }
}

/** Gives a Lit element its visit, and updates it when that begins, pauses, resumes or ends. */
export class VisitController implements ReactiveController {
  readonly #host: ReactiveControllerHost & HTMLElement;
  readonly #join: ((joined: Joined) => unknown) | undefined;
  #layer: Element | undefined;
  #leave: Stop | undefined;

  /** `join` starts the element's part in each visit. What it throws or rejects with is reported. */
  constructor(host: ReactiveControllerHost & HTMLElement, join?: (joined: Joined) => unknown) {
    this.#host = host;
    this.#join = join;
    host.addController(this);
  }

  /** Undefined in kept content while its stage is not shown. */
  get visit(): Visit | undefined {
    return visitOf(this.#host);
  }

  hostConnected(): void {
    this.#layer = hostOf(this.#host);
    this.#layer?.addEventListener(VISIT_BEGAN, this.#begin);
    // For an element added in mid-visit. By then its own children are upgraded too.
    queueMicrotask(this.#begin);
  }

  hostDisconnected(): void {
    this.#layer?.removeEventListener(VISIT_BEGAN, this.#begin);
    this.#leave?.();
  }

  readonly #begin = (): void => {
    const { visit } = this;
    const host = this.#host;
    if (!visit || visit.over || this.#leave || !host.isConnected) return;
    const update = (): void => host.requestUpdate();
    const part = new AbortController();
    this.#leave = visit.add({
      pause: update,
      resume: update,
      dispose: () => {
        this.#leave = undefined;
        part.abort(LEFT);
        update();
      },
    });
    const joined = { visit, shell: shellOf(host) as Shell, signal: part.signal };
    visit.attempt(`<${host.localName}>`, () => this.#join?.(joined));
    update();
  };
}
