import { HIDDEN } from '../../flow/load-progress.js';
import type { Change } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';
import type { LiveData } from '../data/live-data.js';
import { emit } from '../element/events.js';
import type { Screen, Shell } from '../element/shell.js';
import type { FocusKeeper } from '../focus/focus-keeper.js';
import { Effects } from './effects.js';
import { Layer } from './layer.js';
import type { Registry } from './registry.js';

/** Shows a flow: mounts a layer for each visit, plays the effects between them, and knows what is on top. */
export class Layers {
  /** The layer that stays on screen after the flow has ended. */
  farewell: Visit | undefined;
  readonly #shell: Shell;
  readonly #registry: Registry;
  readonly #focus: FocusKeeper;
  readonly #liveData: LiveData;
  readonly #effects = new Effects();
  readonly #layers = new Map<Visit | undefined, Layer>();
  #covers: (Screen & { readonly reason: string })[] = [];
  #change: Change | undefined;
  #arrived: Layer | undefined;
  #leaving = false;

  constructor(shell: Shell, registry: Registry, focus: FocusKeeper, liveData: LiveData) {
    this.#shell = shell;
    this.#registry = registry;
    this.#focus = focus;
    this.#liveData = liveData;
  }

  get top(): Screen | undefined {
    return this.#covers.at(-1) ?? this.topLayer;
  }

  /** The top layer, even if an element covers it. */
  get topLayer(): Layer | undefined {
    return this.#layers.get(this.#shell.flow.machine.stack.top);
  }

  get stage(): Layer | undefined {
    return this.#layers.get(this.#shell.flow.machine.stack.visits[0]);
  }

  isPlay(visit: Visit): boolean {
    return !!this.#layers.get(visit)?.playing;
  }

  start(): void {
    // After whatever translates the heading.
    this.#shell.subscribe('strings', () =>
      queueMicrotask(() => this.#layers.forEach((layer) => layer.label())),
    );
    // A hidden page finishes no animation.
    this.#shell.flow.subscribe(({ pauseReasons }) => {
      this.#effects.skip = pauseReasons.includes(HIDDEN);
      if (this.#effects.skip) this.#effects.fastForward();
    });
  }

  /** Takes down what is left after the flow has been disposed of. */
  stop(): void {
    this.#effects.fastForward();
    const { farewell } = this;
    this.farewell = undefined;
    if (farewell) this.unmount(farewell);
  }

  /** Puts an element over the layers or, given no reason, takes it away. */
  setCover(element: HTMLElement, reason?: string): void {
    const { stack } = this.#shell.flow.machine;
    if (this.#covers.find((cover) => cover.element === element)?.reason === reason) return;
    this.#focus.remember();
    this.#covers = this.#covers.filter((cover) => cover.element !== element);
    if (reason) this.#covers.push({ element, reason });
    stack.coverReason = this.#covers.at(-1)?.reason;
    stack.sync();
    this.#topChanged();
  }

  commit(change: Change): void {
    this.#change = change;
    this.#leaving = false;
    this.#effects.fastForward();
    this.#focus.remember();
  }

  unmount(visit: Visit): void {
    const layer = this.#layers.get(visit);
    if (!layer || visit === this.farewell) return;
    this.#layers.delete(visit);
    layer.leave();

    const { element } = layer;
    const change = this.#change;
    const isStage = visit.kind === 'stage';
    const next = isStage && change ? this.#registry.find(change.to, 'stage') : undefined;
    // With no change the flow is ending; and a stage that follows itself needs its element back.
    if (!change || next === element) return layer.clear();
    const left = isStage && change.type !== 'backtrack';
    this.#effects.play(element, 'leaving', { effect: next?.effect || element.effect, left }, () =>
      layer.clear(),
    );
    if (!this.#effects.isPlaying(element)) return;
    element.inert = true;
    this.#leaving ||= isStage;
  }

  mount(visit: Visit): void {
    const { input, visits } = this.#shell;
    const layer = (this.#arrived = new Layer(this.#registry.elementFor(visit), visit));
    if (this.#effects.isPlaying(layer.element)) this.#effects.fastForward();
    visit.element = layer.element;
    input.attach(visit);
    this.#layers.set(visit, layer);
    layer.mount(visits.length - 1, this.#liveData);
  }

  changed(change: Change): void {
    const arrived = this.#arrived;
    this.#arrived = this.#change = undefined;
    // `enter` may have shown what focus is to start on.
    this.#liveData.refresh();
    // Focus first: it measures, and an effect's first frame may have the layer out of place.
    this.#topChanged();
    if (arrived) {
      const { element } = arrived;
      const left = change.type === 'backtrack';
      this.#effects.play(element, 'entering', { effect: element.effect, left, follows: this.#leaving });
      arrived.announce();
    }
    emit(this.#shell.root, 'flow-change', change);
  }

  #topChanged(): void {
    // What is on top may show something else now, and focus must find it there.
    this.#shell.update();
    this.#focus.restore();
  }
}
