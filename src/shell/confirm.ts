import { translate } from './strings.js';

export const CONFIRM = 'flow-confirm';

/** The built-in confirm dialog's content. It is asked with `{ message }`, and answers true for yes. */
export function confirmContent(root: Element): Node {
  const create = (
    tag: string,
    attributes: Record<string, string>,
    ...children: (Node | string)[]
  ): Element => {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  };
  const answer = (text: string, yes: boolean): Element =>
    create('button', { 'data-flow-pop': '', 'data-flow-data': String(yes) }, translate(root, text));

  return create(
    'section',
    {},
    create('h2', { 'data-flow-text': 'message' }),
    create('flow-menu', { row: '' }, answer('Cancel', false), answer('OK', true)),
  );
}
