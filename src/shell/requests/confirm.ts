import type { Stage } from '../../flow/types.js';
import { translate } from '../element/translate.js';

function create(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): Element {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** The dialog that asks where the markup has none of its own. It is entered with `{ message }`, and pops with true for yes. */
export const confirmDialog: Stage<{ message?: string } | undefined> = {
  enter(data, { element }) {
    const answer = (text: string, yes: boolean): Element =>
      create('button', { 'data-flow-pop': '', 'data-flow-data': String(yes) }, translate(element, text));
    const answers = create('flow-menu', { row: '' }, answer('Cancel', false), answer('OK', true));
    element.append(create('section', {}, create('h2', {}, data?.message ?? ''), answers));
  },
};
