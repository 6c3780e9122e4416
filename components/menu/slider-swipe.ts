import { announceChange } from '../../src/shell/element/index.js';

/** How far a finger goes before its direction counts, in CSS pixels. */
const SLOP = 10;

/** Leaves a slider its value when the finger that came down on it turns out to be scrolling. */
export function undoSwipes(menu: HTMLElement): void {
  let touched:
    | { slider: HTMLInputElement; value: string; x: number; y: number; way?: 'along' | 'across' }
    | undefined;
  const undo = (): void => {
    if (touched?.way !== 'across' || touched.slider.value === touched.value) return;
    touched.slider.value = touched.value;
    announceChange(touched.slider);
  };
  const land = (event: PointerEvent): void => {
    const [slider] = event.composedPath();
    const slides =
      event.pointerType === 'touch' && slider instanceof HTMLInputElement && slider.type === 'range';
    touched = slides ? { slider, value: slider.value, x: event.offsetX, y: event.offsetY } : undefined;
  };
  const move = ({ type, offsetX, offsetY }: PointerEvent): void => {
    if (!touched || touched.way) return;
    const [dx, dy] = [Math.abs(offsetX - touched.x), Math.abs(offsetY - touched.y)];
    if (type === 'pointercancel' || dy > Math.max(dx, SLOP)) touched.way = 'across';
    else if (dx > SLOP) touched.way = 'along';
    undo();
  };
  const holdBack = (event: Event): void => {
    if (!event.isTrusted || touched?.way !== 'across' || event.composedPath()[0] !== touched.slider) return;
    event.stopImmediatePropagation();
    touched.slider.value = touched.value;
  };
  menu.addEventListener('pointerdown', land, true);
  for (const type of ['pointermove', 'pointercancel'] as const) menu.addEventListener(type, move);
  for (const type of ['input', 'change']) menu.addEventListener(type, holdBack, true);
  menu.addEventListener('keydown', () => (touched = undefined), true);
}
