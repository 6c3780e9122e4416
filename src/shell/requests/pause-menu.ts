import { FlowError } from '../../flow/errors.js';
import { HIDDEN } from '../../flow/load-progress.js';
import { reportAuthoringError } from '../element/errors.js';
import type { Shell } from '../element/shell.js';
import type { Layers } from '../layers/layers.js';
import { cleanName } from '../markup/attributes.js';

/** The flow's pause reason while the menu has yet to load or to get its turn. */
const OPENING = 'pause-menu';

/** Opens the stage's pause menu, when the player asks or has been called away. */
export class PauseMenu {
  readonly #shell: Shell;
  readonly #layers: Layers;

  constructor(shell: Shell, layers: Layers) {
    this.#shell = shell;
    this.#layers = layers;
  }

  /** Empty if the stage has none. */
  get name(): string {
    return cleanName(this.#layers.stage?.element.pauseMenu);
  }

  /** Whether the stage has one, and is running, and so has something to pause. */
  get canOpen(): boolean {
    const { flow, top } = this.#shell;
    const { stack } = flow.machine;
    const { name } = this;
    const visit = this.#layers.stage?.visit;
    if (!name || !visit || !top?.visit || visit.over) return false;
    return !stack.stops(visit) && !stack.pauses.has(OPENING) && !flow.substages.includes(name);
  }

  start(): void {
    const { root, flow, input } = this.#shell;
    const { lifetime } = flow;
    const { presses } = input;
    let hidden = false;
    const openIfAway = (): unknown => (presses.away || hidden) && this.interrupt();

    // A tab that is coming back may have focus before it shows.
    lifetime.on(window, 'focus', () => (presses.away &&= hidden));
    flow.subscribe(({ pauseReasons }) => {
      if (hidden === pauseReasons.includes(HIDDEN)) return;
      hidden = !hidden;
      if (hidden) presses.drop();
      else presses.away &&= !document.hasFocus();
    });
    // When a load, a countdown or an ad ends while the player is away, play must not start without them.
    lifetime.on(root, 'flow-change', ({ target, detail: { type, from } }) => {
      if (target === root && !(type === 'pop' && from === this.name)) openIfAway();
    });
    this.#shell.subscribe('suspended', openIfAway);
    let covered = false;
    this.#shell.subscribe('top', (top) => {
      if (covered && top?.visit) openIfAway();
      covered = !!top && !top.visit;
    });
  }

  interrupt(): void {
    this.#shell.input.presses.away = true;
    if (!this.#shell.suspended) this.open();
  }

  /** False if there is none to open. */
  open(): boolean {
    const { flow } = this.#shell;
    const { stage } = this.#layers;
    const { name } = this;
    if (!stage || !this.canOpen) return false;
    this.#shell.input.presses.mashing.forget();
    const opening = stage.visit.pushSubstage(name).catch((error: unknown) => {
      // The game may have asked for it in the same change.
      if (!(error instanceof FlowError && error.code === 'already-open'))
        reportAuthoringError(stage.element, error);
    });
    if (!flow.substages.includes(name)) {
      flow.pause(OPENING);
      void opening.finally(() => flow.resume(OPENING));
    }
    return true;
  }
}
