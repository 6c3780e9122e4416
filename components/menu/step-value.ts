import { announceChange } from '../../src/shell/element/index.js';

/** Steps a slider or select by one, as a player's own change. False if it is neither. */
export function stepValue(control: Element, by: 1 | -1): boolean {
  const field = control as HTMLInputElement;
  const before = field.value;
  if (control instanceof HTMLSelectElement && !control.multiple) {
    const options = [...control.options].filter(
      (option) => option.selected || !option.matches(':disabled,[hidden]'),
    );
    const next = options.at((options.findIndex((option) => option.selected) + by) % options.length);
    if (next) control.selectedIndex = next.index;
  } else if (control instanceof HTMLInputElement && /^(range|number)$/.test(control.type)) {
    if (control.readOnly && control.type === 'number') return false;
    // A pad would need a hundred presses to cross a slider's default steps.
    const span = Number(control.max || 100) - Number(control.min);
    const step = control.step === 'any' ? span / 20 : Number(control.step) || 1;
    const steps = control.type === 'range' ? Math.max(Math.round(span / step / 20), 1) : 1;
    if (control.step === 'any') control.valueAsNumber = (control.valueAsNumber || 0) + by * step;
    else control.stepUp(by * steps);
  } else return false;

  if (field.value !== before) announceChange(control);
  return true;
}
