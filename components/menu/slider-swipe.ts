import { announceChange } from './step-value.js';

/** Gives a slider its value back when the finger that came down on it turns out to be scrolling. */
export function undoSwipes(menu: HTMLElement): void {
  let touched: { readonly slider: HTMLInputElement; readonly value: string } | undefined;
  menu.addEventListener(
    'pointerdown',
    (event) => {
      const [slider] = event.composedPath();
      const slides =
        event.pointerType === 'touch' && slider instanceof HTMLInputElement && slider.type === 'range';
      touched = slides ? { slider, value: slider.value } : undefined;
    },
    true,
  );
  menu.addEventListener('pointercancel', () => {
    if (!touched || touched.slider.value === touched.value) return;
    const { slider, value } = touched;
    slider.value = value;
    announceChange(slider);
  });
}
