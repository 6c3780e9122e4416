import { portrait } from './figure.js';
import { KINDS, ROSTER } from './roster.js';

/** A button for each lantern, whose value is its kind. */
export function cards(): HTMLButtonElement[] {
  return KINDS.map((kind) => {
    const button = Object.assign(document.createElement('button'), { value: kind });
    const about = Object.assign(document.createElement('small'), { textContent: ROSTER[kind].about });
    button.append(portrait(kind), ROSTER[kind].name, about);
    return button;
  });
}
