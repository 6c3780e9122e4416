import { deviceKind } from '../../flow/devices.js';
import { DIRECTIONS } from '../../input/binding.js';
import { click, isControl, takesText } from '../../input/controls.js';
import type { ControlEvent } from '../../input/host.js';
import { emit } from '../element/events.js';
import { controlsIn, isUsable, moveFocus } from '../element/focusable.js';
import { closePopup, openModal, openPopup } from '../element/popups.js';
import { scrollText } from '../element/scrolling.js';
import type { Shell } from '../element/shell.js';
import { encloses, focusedElement } from '../element/tree.js';
import type { FocusKeeper } from '../focus/focus-keeper.js';
import type { AnyLayer } from '../layers/layer-element.js';
import type { LoadMonitor } from './load-monitor.js';
import type { PauseMenu } from './pause-menu.js';

/** Offers a press to the top screen's elements, and does `confirm`, `back` or `pause` if none of them uses it. */
export class Navigation {
  readonly #shell: Shell;
  readonly #focus: FocusKeeper;
  readonly #pauseMenu: PauseMenu;
  readonly #loads: LoadMonitor;

  constructor(shell: Shell, focus: FocusKeeper, pauseMenu: PauseMenu, loads: LoadMonitor) {
    this.#shell = shell;
    this.#focus = focus;
    this.#pauseMenu = pauseMenu;
    this.#loads = loads;
  }

  /** What `back` would do, if anything. */
  get wayBack(): (() => unknown) | undefined {
    const { top, flow, canPause } = this.#shell;
    const visit = top?.visit;
    // In play the same button may be the game's, and the way out is the pause menu.
    const fromLoad = top && !canPause ? this.#loads.wayBack : undefined;
    if (!visit) return fromLoad;
    const { noDismiss, pauseMenu } = top.element as AnyLayer;
    if (visit.kind === 'substage') return noDismiss ? fromLoad : () => visit.popSubstage();
    const backtrack = (): unknown => this.#loads.forPlayer(() => visit.backtrack());
    return fromLoad ?? (!pauseMenu && flow.snapshot.history.length ? backtrack : undefined);
  }

  /** True if the event was used. */
  offer(event: ControlEvent): boolean {
    const shell = this.#shell;
    const { actions, device, pressed, repeat } = event;
    const screen = shell.top?.element;
    if (!screen) return false;
    const popup = pressed && actions.includes('back') && openPopup(shell.root);
    if (popup && !repeat) closePopup(popup);
    if (popup) return true;
    const modal = openModal();
    if (pressed && actions.length && !modal) this.#focus.prepareForAction(deviceKind(device) === 'keyboard');
    const focused = focusedElement();
    if (!emit(focused && encloses(screen, focused) ? focused : screen, 'flow-input', event, true))
      return true;
    const reads = pressed && focused && !shell.playing && !focused.matches('input,select,textarea');
    if (reads && actions.some((action) => scrollText(focused, action))) return true;
    if (!pressed || repeat) return false;
    if (actions.includes('confirm') && activate(focused, device)) return true;
    if (modal) return stepIn(modal, focused, actions);

    // Escape is both. It closes an overlay, and where there is none it pauses.
    const visit = shell.top?.visit;
    const back = actions.includes('back');
    const pause = actions.includes('pause');
    // Behind a loading screen, the pause is kept for when play would start.
    if (!visit && pause && !(back && this.wayBack) && shell.loading) shell.interrupt();
    if (visit?.kind === 'stage') return (pause && shell.pause()) || (back && this.back());
    const inPauseMenu = visit?.name === this.#pauseMenu.name;
    return ((back || (pause && inPauseMenu)) && this.back()) || (pause && shell.pause());
  }

  back(): boolean {
    const { top } = this.#shell;
    const { wayBack } = this;
    if (!top || !wayBack) return false;
    emit(top.element, 'flow-menu-back', null);
    wayBack();
    return true;
  }
}

/** Moves through a dialog's controls in order, on a screen that has no menu to do it. */
function stepIn(dialog: Element, focused: Element | null, actions: readonly string[]): boolean {
  const direction = DIRECTIONS.find((name) => actions.includes(name));
  const sideways = direction === 'left' || direction === 'right';
  if (!direction || (sideways && focused?.matches('select,[type=range]'))) return false;
  const controls = controlsIn(dialog).filter(isUsable);
  const by = direction === 'down' || direction === 'right' ? 1 : -1;
  const next = controls.at((controls.indexOf(focused as HTMLElement) + by) % controls.length);
  return !!next && moveFocus(next);
}

/** Clicks on the press, for every device alike, so that it works rebound and beside a game that cancels keys. */
function activate(element: Element | null, device: string): boolean {
  if (!isControl(element) || takesText(element) || element.matches('select,[type=range]')) return false;
  // A widget made of other elements has key handling of its own.
  if (deviceKind(device) === 'keyboard' && !element.matches('button,input,a,summary')) return false;
  click(element);
  return true;
}
