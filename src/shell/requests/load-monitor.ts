import { FlowError, type ErrorSource } from '../../flow/errors.js';
import type { Change } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';
import { emit } from '../element/events.js';
import { findControl, isUsable } from '../element/focusable.js';
import type { Loading, Shell } from '../element/shell.js';
import type { AnyLayer } from '../layers/layer-element.js';
import type { Layer } from '../layers/layer.js';
import type { Layers } from '../layers/layers.js';
import { noteStall } from '../layers/modules.js';
import type { Registry } from '../layers/registry.js';
import { cleanName } from '../markup/attributes.js';

/** Until then `back` does not end a load: it may have been meant for the screen before. */
const SLOW_MS = 3000;

/** Follows what the player is waiting for, and knows the way out of a load that is slow or has failed. */
export class LoadMonitor {
  state: Loading | undefined;
  readonly #shell: Shell;
  readonly #registry: Registry;
  readonly #layers: Layers;
  /** What the game's own code, and not the player, last asked for under each name. */
  readonly #askedByCode = new Map<string, Change['type']>();
  #playerIsAsking = false;
  /** The last change of stage, if the player chose it. */
  #choseFrom: Pick<Change, 'from' | 'to'> | undefined;
  /** The layer whose code asked for the load, and may have stopped the game or locked its controls first. */
  #abandoned: { readonly layer: Layer; readonly forOverlay: boolean } | undefined;
  #element: AnyLayer | undefined;
  #slow = false;
  #slowTimer = 0;

  constructor(shell: Shell, registry: Registry, layers: Layers) {
    this.#shell = shell;
    this.#registry = registry;
    this.#layers = layers;
  }

  /** Leaves the load for a screen that works. Undefined if it is too soon, or there is no such screen. */
  get wayBack(): (() => unknown) | undefined {
    const { state } = this;
    const { top } = this.#shell;
    if (state?.skip) return state.skip;
    const waiting = [...this.#shell.flow.machine.loads.late].find(({ visit }) => visit.name === state?.name);
    if (waiting) return state?.failed || this.#slow ? this.#wayOutOf(waiting.visit) : undefined;
    const { layer, forOverlay } = this.#abandoned ?? {};
    // With nothing on screen about the load, only a layer that may be dead needs a way out.
    if (!state || (state.failed && top?.visit)) return layer && layer === top ? this.#wayHome : undefined;
    if (!state.failed && !this.#slow) return undefined;
    const dismiss = (): void => this.dismiss();
    if (!this.#layers.topLayer) return this.#wayHome;
    if (!layer || forOverlay) return dismiss;
    return this.#wayHome ?? (layer.isCutscene ? undefined : dismiss);
  }

  start(): void {
    this.#shell.flow.subscribe(() => this.follow());
  }

  /** Makes a request that is the player's own choice, from a screen that stays as it was if the load fails. */
  forPlayer<Result>(request: () => Result): Result {
    this.#playerIsAsking = true;
    this.#shell.input.presses.mashing.forget();
    try {
      return request();
    } finally {
      this.#playerIsAsking = false;
    }
  }

  requested({ type, from, to }: Change): void {
    if (type === 'transition' && from !== to)
      this.#choseFrom = this.#playerIsAsking ? { from, to } : undefined;
    if (this.#playerIsAsking) this.#askedByCode.delete(to);
    else if (type !== 'pop') this.#askedByCode.set(to, type);
    this.#playerIsAsking = false;
  }

  failed(error: unknown, { stage = '', retry }: ErrorSource): void {
    if (error instanceof FlowError && error.code === 'stalled') noteStall(this.#element);
    this.#set({ name: stage, failed: true, retry });
    // It was an `ask`, whose caller has had an answer and goes on.
    if (!retry) this.#abandoned = undefined;
  }

  /** Shows a wait that is no load of the flow's, for as long as the flow has none. */
  showWait(wait: Loading | undefined): void {
    if (!this.state?.name) this.#set(wait);
  }

  /** Gives up the load, or forgets that it failed. */
  dismiss(): void {
    noteStall(this.#element);
    this.#set(undefined);
    this.#shell.flow.cancelLoad();
  }

  /** Catches up with the flow. A failure stays until the next load, or until a layer is `arriving`. */
  follow(arriving = false): void {
    const { loading } = this.#shell.flow.snapshot;
    const { state } = this;
    if (arriving && !loading) this.#abandoned = undefined;
    const same = state?.name === loading?.name && state?.progress === loading?.progress && !state?.failed;
    if (same || ((state?.failed || state?.name === '') && !loading && !arriving)) return;
    this.#set(loading);
    if (loading) emit(this.#shell.root, 'flow-progress', loading);
  }

  /** A visit that is still loading is of no use, so this leaves it. */
  #wayOutOf(visit: Visit): (() => unknown) | undefined {
    const { flow } = this.#shell;
    if (visit.kind === 'substage') return () => visit.popSubstage();
    const { from, to } = this.#choseFrom ?? {};
    if (to !== visit.name || !flow.machine.stages.get(from)) return this.#wayHome;
    return () => flow.restart(from);
  }

  /** To the stage that the game starts in or, if that is the one in play, to its start. */
  get #wayHome(): (() => unknown) | undefined {
    const { flow, root } = this.#shell;
    const { state } = this;
    const others = [cleanName(root.initial), this.#registry.first].filter((name) => name !== flow.stage);
    const home = [...others, this.#layers.stage?.playing ? flow.stage : ''].find(
      (name) => name !== state?.name && flow.machine.stages.get(name),
    );
    if (!home) return undefined;
    return () => {
      noteStall(this.#element);
      // If the page vetoes that, the screen beneath is better than none.
      return flow.restart(home).then((done) => done || this.state !== state || this.dismiss());
    };
  }

  #set(state: Loading | undefined): void {
    const shell = this.#shell;
    const [before, after] = [this.state, state].map((each) => (each?.failed ? undefined : each?.name));
    // A retry is the same request as before.
    if (state && state.name !== this.state?.name) this.#noteAsker(state.name);
    this.state = state;
    if (before !== after) {
      this.#slow = false;
      shell.clock.clearTimeout(this.#slowTimer);
      this.#element?.setState('loading', false);
      this.#element = after ? this.#registry.find(after) : undefined;
      this.#element?.setState('loading', true);
      if (after) {
        this.#slowTimer = shell.clock.setTimeout(() => {
          this.#slow = true;
          shell.update();
        }, SLOW_MS);
      }
    }
    shell.update();
  }

  #noteAsker(name: string): void {
    const layer = this.#layers.topLayer;
    const type = this.#askedByCode.get(name);
    const works =
      !type || !layer || (!layer.playing && !layer.isCutscene && findControl(layer.element, isUsable));
    this.#abandoned = works ? undefined : { layer, forOverlay: type === 'push' };
  }
}
