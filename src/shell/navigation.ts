import { FlowError } from '../flow/errors.js';
import { isControl, takesText } from '../input/controls.js';
import type { ControlEvent } from '../input/input.js';
import { cleanName } from './attributes.js';
import { emit } from './events.js';
import { complain } from './mistakes.js';
import { readOn } from './scrolling.js';
import type { Session } from './session.js';
import { encloses, focusedElement } from './tree.js';

const OPENING = 'pause-menu';

/** What `confirm`, `back` and `pause` do when no system and no element has used them. */
export class Navigation {
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  /** The stage's pause menu, if the stage is running and so has something to pause. */
  get pauseMenu(): string | undefined {
    const { screens, flow } = this.#session;
    const { stage } = screens;
    const name = cleanName(stage?.element.pauseMenu);
    const running = stage && !stage.visit.over && !screens.curtain && !flow.machine.stack.stops(stage.visit);
    return (running && !flow.substages.includes(name) && name) || undefined;
  }

  get canGoBack(): boolean {
    const { screens, flow } = this.#session;
    const { layer } = screens;
    if (layer?.visit.kind === 'substage') return !layer.element.noDismiss;
    // In play the same button may be the game's, and the way out is the pause menu.
    return !!layer && !layer.element.pauseMenu && flow.snapshot.history.length > 0;
  }

  /** True if the event was used. */
  hear(event: ControlEvent): boolean {
    const { screens } = this.#session;
    const { actions, device, pressed, repeat } = event;
    const top = screens.element;
    if (!top) return false;
    if (pressed && actions.length) screens.focus.reclaim(device !== 'keyboard');
    const focused = focusedElement();
    if (!emit(focused && encloses(top, focused) ? focused : top, 'flow-input', event, true)) return true;
    const reads = pressed && focused && !screens.layer?.plays && !focused.matches('input,select,textarea');
    if (reads && actions.some((action) => readOn(focused, action))) return true;
    if (!pressed || repeat) return false;
    if (actions.includes('confirm') && activate(focused, device)) return true;

    // Escape is both. It closes an overlay, and where there is none it pauses.
    const { layer, stage } = screens;
    const back = actions.includes('back');
    const pause = actions.includes('pause');
    if (layer === stage) return (pause && this.pause()) || (back && this.#back());
    const inPauseMenu = layer?.visit.name === cleanName(stage?.element.pauseMenu);
    return ((back || (pause && inPauseMenu)) && this.#back()) || (pause && this.pause());
  }

  /** Opens the pause menu. False if there is none to open. */
  pause(): boolean {
    const { screens, flow } = this.#session;
    const { stage } = screens;
    const name = this.pauseMenu;
    if (!stage || !name) return false;
    if (flow.pauseReasons.has(OPENING)) return true;
    const opening = stage.visit.pushSubstage(name).catch((error: unknown) => {
      // Two causes in one change, such as a hidden tab and its lost focus, are both queued.
      if (!(error instanceof FlowError && error.code === 'already-open')) complain(stage.element, error);
    });
    // Play stops now, even if the menu has yet to load or to get its turn.
    if (!flow.substages.includes(name)) {
      flow.pause(OPENING);
      void opening.finally(() => flow.resume(OPENING));
    }
    return true;
  }

  #back(): boolean {
    const { layer } = this.#session.screens;
    if (!layer || !this.canGoBack) return false;
    emit(layer.element, 'flow-menu-back', null);
    void (layer.visit.kind === 'substage' ? layer.visit.popSubstage() : layer.visit.backtrack());
    return true;
  }
}

/** Clicks on the press, for every device alike, so that it works rebound and beside a game that cancels keys. */
function activate(element: Element | null, device: string): boolean {
  if (!isControl(element) || takesText(element) || element.matches('select,[type=range]')) return false;
  // A widget made of other elements has key handling of its own.
  if (device === 'keyboard' && !element.matches('button,input,a,summary')) return false;
  element.click();
  return true;
}
