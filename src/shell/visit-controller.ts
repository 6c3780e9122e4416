import type { ReactiveController, ReactiveControllerHost } from '@lit/reactive-element';
import type { Stop } from '../flow/types.js';
import type { Visit } from '../flow/visit.js';
import { VISIT_BEGAN } from './events.js';
import { hostOf, visitOf } from './tree.js';

/** Starts an element's part in a visit. What it returns is stopped when the visit ends or the element goes. */
export type Join = (visit: Visit) => readonly (Stop | undefined)[] | void;

/** Gives a Lit element its visit, and updates it when that begins, pauses, resumes or ends. */
export class VisitController implements ReactiveController {
  readonly #host: ReactiveControllerHost & HTMLElement;
  readonly #join: Join | undefined;
  #layer: Element | undefined;
  #leave: Stop | undefined;

  constructor(host: ReactiveControllerHost & HTMLElement, join?: Join) {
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
    if (!visit || visit.over || this.#leave || !this.#host.isConnected) return;
    const update = (): void => this.#host.requestUpdate();
    const stops: (Stop | undefined)[] = [];
    this.#leave = visit.add({
      pause: update,
      resume: update,
      dispose: () => {
        this.#leave = undefined;
        for (const stop of stops.reverse()) stop?.();
        update();
      },
    });
    visit.attempt(`<${this.#host.localName}>`, () => stops.push(...(this.#join?.(visit) ?? [])));
    update();
  };
}
