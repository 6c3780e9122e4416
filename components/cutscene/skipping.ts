import type { Stop } from '../../src/flow/index.js';
import { onAbort, onControl, type ControlEvent, type Joined } from '../../src/shell/element/index.js';

export const HOLD_MS = 800;
export const SKIP_MODES = ['press', 'hold', 'none'] as const;
export type SkipMode = (typeof SKIP_MODES)[number];

/** Keys that belong to the browser or the system. */
const NOT_A_SKIP = /^(Tab|Shift|Control|Alt|Meta|OS|F\d|Audio|Volume|Media|Print|Caps|Context|Browser)/;

export interface Skippable {
  readonly scene: HTMLElement;
  /** Read at each press. */
  mode(): SkipMode;
  holding(held: boolean): void;
  skip(): void;
}

/** Hears a player who wants to skip a cutscene, on any device. */
export function listenForSkip(target: Skippable, { visit, shell, signal }: Joined): void {
  const { scene } = target;
  let hold: { by: string; stop: Stop } | undefined;

  const letGo = (by = hold?.by): void => {
    if (!hold || hold.by !== by) return;
    hold.stop();
    hold = undefined;
    target.holding(false);
  };
  const grip = (by: string): void => {
    if (hold || visit.paused || target.mode() !== 'hold') return;
    const stop = visit.after(HOLD_MS, () => {
      letGo();
      target.skip();
    });
    hold = { by, stop };
    target.holding(true);
  };
  const tap = (): void => {
    if (!visit.paused && target.mode() === 'press') target.skip();
  };

  const hear = (event: CustomEvent<ControlEvent>): void => {
    const { device, control, actions, pressed, repeat } = event.detail;
    if (!pressed) return letGo(`${device} ${control}`);
    const leaves =
      (actions.includes('pause') && shell.canPause) ||
      (actions.includes('back') && shell.loading && shell.canGoBack);
    const operates =
      onControl(event, visit.element) && actions.some((action) => action !== 'back' && action !== 'pause');
    if (event.defaultPrevented || leaves || operates || NOT_A_SKIP.test(control)) return;
    // Taken even when it skips nothing, or `back` would close an unskippable overlay.
    event.preventDefault();
    if (repeat) return;
    grip(`${device} ${control}`);
    tap();
  };

  onAbort(
    signal,
    visit.on(visit.element, 'flow-input', hear),
    visit.on(scene, 'click', (event) => onControl(event, visit.element) || tap()),
    visit.on(
      scene,
      'pointerdown',
      (event) => event.button || onControl(event, visit.element) || grip('pointer'),
    ),
    visit.on(scene, 'contextmenu', (event) => hold && event.preventDefault()),
    visit.on(window, 'pointerup', () => letGo('pointer')),
    visit.on(window, 'pointercancel', () => letGo('pointer')),
    visit.on(window, 'blur', () => letGo()),
    visit.add({ cover: () => letGo(), pause: () => letGo(), dispose: () => letGo() }),
  );
}
