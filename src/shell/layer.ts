import type { System } from '../flow/system.js';
import type { Stop } from '../flow/types.js';
import type { Visit } from '../flow/visit.js';
import { buildContent, fillText } from './content.js';
import { labelDialog } from './dialog.js';
import { emit, VISIT_BEGAN } from './events.js';
import type { AnyLayer } from './layer-element.js';
import { Stillness } from './motion.js';

const stillnesses = new WeakMap<Element, Stillness>();

/** Starts watching a layer's media, so that none plays while the layer is out of sight. */
export function stillnessOf(element: Element): Stillness {
  if (!stillnesses.has(element)) stillnesses.set(element, new Stillness(element));
  return stillnesses.get(element) as Stillness;
}

/** One visit on screen: its element's content, states and events. */
export class Layer implements System {
  readonly element: AnyLayer;
  readonly visit: Visit;
  readonly #stillness: Stillness;
  #removeContent: Stop | undefined;
  #removeLabel: Stop | undefined;
  /** The time of the frame on which `flow-enter` fired. */
  #announcedAt: CSSNumberish | null | undefined;

  constructor(element: AnyLayer, visit: Visit) {
    this.element = element;
    this.visit = visit;
    this.#stillness = stillnessOf(element);
  }

  /** Whether this is gameplay, where Space and the arrows are the game's and not a button's. */
  get plays(): boolean {
    const { element } = this;
    return (
      !!element.pauseMenu ||
      (!!element.querySelector('canvas,flow-canvas') && !element.querySelector('flow-menu'))
    );
  }

  mount(depth: number): void {
    const { element, visit } = this;
    element.visit = visit;
    if (depth) element.style.zIndex = String(depth - 1000);
    element.setState('active', true);
    this.#removeContent = buildContent(element);
    fillText(element, visit.data);
    if (!visit.paused) this.#stillness.release();
    visit.add(this);
    element.dispatchEvent(new Event(VISIT_BEGAN));
  }

  /** After `enter`, which may have added a heading or started animations. */
  announce(): void {
    const { element, visit } = this;
    if (visit.kind === 'substage') this.#removeLabel = labelDialog(element, visit.name);
    emit(element, 'flow-enter', { name: visit.name, visit });
    this.#announcedAt = document.timeline.currentTime;
    if (visit.pauseReason !== undefined) this.pause(visit.pauseReason);
  }

  /** The visit is over, though its content may stay for an effect. */
  leave(): void {
    const { element, visit } = this;
    this.#stillness.end();
    this.#removeLabel?.();
    emit(element, 'flow-exit', { name: visit.name, visit });
    element.visit = undefined;
    element.setState('active', false);
  }

  clear(): void {
    const { element } = this;
    this.#removeContent?.();
    this.#stillness.thaw();
    element.inert = false;
    for (const state of ['active', 'covered', 'paused']) element.setState(state, false);
  }

  cover(): void {
    if (this.visit.paused) this.#standStill('covered');
    else this.element.setState('covered', true);
    this.element.inert = true;
  }

  uncover(): void {
    this.element.inert = false;
    this.element.setState('covered', false);
  }

  pause(reason: string): void {
    const { element, visit } = this;
    this.#standStill('paused');
    if (this.#announced && visit.kind === 'stage')
      emit(element, 'flow-pause', { name: visit.name, visit, reason });
  }

  resume(): void {
    const { element, visit } = this;
    this.#stillness.release();
    element.setState('paused', false);
    if (this.#announced && visit.kind === 'stage') emit(element, 'flow-resume', { name: visit.name, visit });
  }

  get #announced(): boolean {
    return this.#announcedAt !== undefined;
  }

  #standStill(state: 'covered' | 'paused'): void {
    // On its first frame a layer may have more to come, from `enter` or from a framework.
    const fresh = !this.#announced || this.#announcedAt === document.timeline.currentTime;
    // First, while styles are still clean, and so that what the state itself starts does run.
    if (fresh || !this.#stillness.held) this.#stillness.hold();
    this.element.setState(state, true);
    if (fresh) this.#stillness.holdLatecomers();
  }
}
