import { FlowError, type ErrorSource } from '../../flow/errors.js';
import type { Change } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';
import { takesText } from '../../input/controls.js';
import { emit } from '../element/events.js';
import { findControl } from '../element/focusable.js';
import type { Loading, Shell } from '../element/shell.js';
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
  /** The stages that were last asked for by the game's code, which may have stopped the game or locked a menu first. */
  readonly #askedByCode = new Set<string>();
  #playerIsAsking = false;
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
    if (!state || !(state.failed || this.#slow)) return undefined;
    const { flow, top } = this.#shell;
    const dismiss = (): void => {
      this.#set(undefined);
      flow.cancelLoad();
    };
    const stage = this.#fallbackStage(state.name);
    if (stage) return () => flow.restart(stage).then((done) => done || this.state !== state || dismiss());
    const layer = this.#layers.topLayer;
    const hasEnded = layer?.isCutscene && this.#askedByCode.has(state.name);
    // A failure that nothing shows has left nothing to go back from.
    return layer && !hasEnded && !(state.failed && top === layer) ? dismiss : undefined;
  }

  start(): void {
    this.#shell.flow.subscribe(() => this.follow());
  }

  /** Makes a request that is the player's own choice, from a screen that stays as it was if the load fails. */
  forPlayer<Result>(request: () => Result): Result {
    this.#playerIsAsking = true;
    try {
      return request();
    } finally {
      this.#playerIsAsking = false;
    }
  }

  requested({ type, to }: Change): void {
    // A retry is the same request as before.
    if (type === 'pop' || (this.state?.failed && this.state.name === to)) return;
    if (type === 'push' || this.#playerIsAsking) this.#askedByCode.delete(to);
    else this.#askedByCode.add(to);
    this.#playerIsAsking = false;
  }

  failed(error: unknown, { stage = '', retry }: ErrorSource): void {
    const element = this.#registry.find(stage);
    if (element && error instanceof FlowError && error.code === 'stalled') noteStall(element);
    this.#set({ name: stage, failed: true, retry });
  }

  /** Catches up with the flow. A failure stays until the next load, or until a layer is `arriving` that makes it moot. */
  follow(arriving?: Visit): void {
    const { loading } = this.#shell.flow.snapshot;
    const { state } = this;
    const same = state?.name === loading?.name && state?.progress === loading?.progress && !state?.failed;
    const movedOn = arriving && (arriving.kind === 'stage' || !this.#askedByCode.has(state?.name ?? ''));
    if (same || (state?.failed && !loading && !movedOn)) return;
    this.#set(loading);
    if (loading) emit(this.#shell.root, 'flow-progress', loading);
  }

  /** Where to go instead of back to a screen that the game's code has finished with. */
  #fallbackStage(loading: string): string | undefined {
    const { flow, root } = this.#shell;
    const layer = this.#layers.topLayer;
    const has = (test: (control: HTMLElement) => boolean): boolean =>
      !!layer && !!findControl(layer.element, test);
    const isMenu = !layer?.playing && !layer?.isCutscene && has(() => true);
    // An overlay can be closed, and to start a form again would lose what was typed.
    const intact = !this.#askedByCode.has(loading) || (isMenu && (flow.substages.length || has(takesText)));
    if (layer && intact) return undefined;
    const homes = [cleanName(root.initial), this.#registry.first].filter((name) => name !== flow.stage);
    return [isMenu ? flow.stage : '', ...homes, layer?.playing ? flow.stage : ''].find(
      (name) => name !== loading && flow.machine.stages.get(name),
    );
  }

  #set(state: Loading | undefined): void {
    const shell = this.#shell;
    const [before, after] = [this.state, state].map((each) => (each?.failed ? undefined : each?.name));
    this.state = state;
    if (before !== after) {
      this.#slow = false;
      shell.clock.clearTimeout(this.#slowTimer);
      if (before) this.#registry.find(before)?.setState('loading', false);
      if (after) {
        this.#registry.find(after)?.setState('loading', true);
        this.#slowTimer = shell.clock.setTimeout(() => {
          this.#slow = true;
          shell.update();
        }, SLOW_MS);
      }
    }
    shell.update();
  }
}
