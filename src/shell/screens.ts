import type { Stack } from '../flow/stack.js';
import type { Change, FlowView } from '../flow/types.js';
import type { Visit } from '../flow/visit.js';
import { Effects } from './effects.js';
import { emit, REFRESH } from './events.js';
import { Focus } from './focus.js';
import { Layer } from './layer.js';
import type { Session } from './session.js';

/** Shows a flow: mounts a layer for each visit, plays the effects between them, and knows what is on top. */
export class Screens implements FlowView {
  readonly effects = new Effects();
  readonly focus: Focus;
  /** The layer that stays on screen after the flow has ended. */
  farewell: Visit | undefined;
  readonly #session: Session;
  readonly #layers = new Map<Visit, Layer>();
  #curtain: HTMLElement | undefined;
  #change: Change | undefined;
  #arrived: Layer | undefined;
  #leaving = false;

  constructor(session: Session) {
    this.#session = session;
    this.focus = new Focus(session.root, this);
  }

  /** The top layer, unless a loading screen hides it. */
  get layer(): Layer | undefined {
    const { top } = this.#stack;
    return top && !this.#curtain ? this.#layers.get(top) : undefined;
  }

  get stage(): Layer | undefined {
    const [visit] = this.#stack.visits;
    return visit && this.#layers.get(visit);
  }

  /** The top layer's element, or the loading screen. */
  get element(): HTMLElement | undefined {
    return this.#curtain ?? this.layer?.element;
  }

  /** The loading screen, while one covers every layer. */
  get curtain(): HTMLElement | undefined {
    return this.#curtain;
  }

  set curtain(element: HTMLElement | undefined) {
    if (element === this.#curtain) return;
    this.focus.remember();
    this.#drawCurtain(element);
    this.#topChanged();
  }

  allows(change: Change): boolean {
    return emit(this.#session.root, 'flow-before-change', change, true);
  }

  commit(change: Change): void {
    this.#change = change;
    this.#leaving = false;
    this.effects.fastForward();
    this.focus.remember();
  }

  unmount(visit: Visit): void {
    const layer = this.#layers.get(visit);
    if (!layer || visit === this.farewell) return;
    this.#layers.delete(visit);
    layer.leave();

    const { element } = layer;
    const change = this.#change;
    const isStage = visit.kind === 'stage';
    // With no change the flow is ending; and a stage that follows itself needs its element back.
    if (!change || (isStage && change.to === visit.name)) return layer.clear();
    const effect = (isStage && this.#session.registry.named(change.to)?.effect) || element.effect;
    const left = isStage && change.type !== 'backtrack';
    this.effects.play(element, 'leaving', { effect, left }, () => layer.clear());
    if (!this.effects.isPlaying(element)) return;
    element.inert = true;
    this.#leaving ||= isStage;
  }

  mount(visit: Visit): void {
    const { registry, input, flow } = this.#session;
    if (this.#curtain && !flow.snapshot.loading) this.#drawCurtain(undefined);
    const layer = (this.#arrived = new Layer(registry.elementFor(visit), visit));
    this.#layers.set(visit, layer);
    visit.element = layer.element;
    input.attach(visit);
    if (visit.kind === 'stage') input.used.clear();
    input.used.add(input.device);
    layer.mount(this.#stack.visits.length - 1);
  }

  changed(change: Change): void {
    const arrived = this.#arrived;
    this.#arrived = this.#change = undefined;
    // Focus first: it measures, and an effect's first frame may have the layer out of place.
    this.#topChanged();
    if (arrived) {
      const { element } = arrived;
      const left = change.type === 'backtrack';
      this.effects.play(element, 'entering', { effect: element.effect, left, follows: this.#leaving });
      arrived.announce();
    }
    emit(this.#session.root, 'flow-change', change);
  }

  /** Takes down what is left after the flow has been disposed of. */
  clear(): void {
    this.effects.fastForward();
    const { farewell } = this;
    this.farewell = undefined;
    if (farewell) this.unmount(farewell);
  }

  get #stack(): Stack {
    return this.#session.flow.machine.stack;
  }

  #drawCurtain(element: HTMLElement | undefined): void {
    this.#curtain = element;
    this.#stack.coverReason = element && 'loading';
    this.#stack.sync();
  }

  #topChanged(): void {
    this.focus.settle();
    this.#session.root.dispatchEvent(new Event(REFRESH));
  }
}
