import type { Stage } from '../../flow/types.js';
import { translate } from '../element/translate.js';
import { shellOf } from '../element/tree.js';

function create(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): Element {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** The dialog that asks where the markup has none of its own. It is entered with `{ message }`, and pops with true for yes. */
export const confirmDialog: Stage<{ message?: string } | undefined> = {
  enter(data, visit) {
    const { element } = visit;
    const answer = (yes: boolean): Element =>
      create('button', { 'data-flow-pop': '', 'data-flow-data': String(yes) });
    const [heading, no, yes] = [create('h2', {}), answer(false), answer(true)];
    const write = (): void => {
      heading.textContent = data?.message ?? '';
      no.textContent = translate(element, 'Cancel');
      yes.textContent = translate(element, 'OK');
    };
    const stop = shellOf(element)?.subscribe('strings', write);
    visit.defer(() => stop?.());
    element.append(create('section', {}, heading, create('flow-menu', { row: '' }, no, yes)));
  },
};
