import type { Visit } from '../../flow/visit.js';
import { pathWithin } from '../../input/controls.js';
import { reportRejection } from '../element/errors.js';
import type { Shell } from '../element/shell.js';
import { translate } from '../element/translate.js';
import { hostOf, rootOf } from '../element/tree.js';
import { cleanName, parseJson } from '../markup/attributes.js';
import { CONFIRM, type RequestAttribute } from '../markup/rules.js';
import type { LoadMonitor } from './load-monitor.js';

type Make = (visit: Visit, name: string, data: unknown) => Promise<boolean>;

const REQUESTS: Record<RequestAttribute, Make> = {
  'data-flow-to': (visit, name, data) => visit.transition(name, data),
  'data-flow-push': async (visit, name, data) =>
    // A button that stays throughout can be pressed again while its overlay is open.
    !visit.flow.substages.includes(name) && visit.pushSubstage(name, data),
  'data-flow-pop': (visit, _, data) => visit.popSubstage(data),
  'data-flow-restart': (visit, name) => visit.restart(name || undefined),
  'data-flow-backtrack': (visit, _, data) => visit.backtrack(data),
};
const ATTRIBUTES = Object.keys(REQUESTS) as RequestAttribute[];
const REQUESTERS = ATTRIBUTES.map((attribute) => `[${attribute}]`).join();

/** Carries out the `data-flow-*` requests of the root's buttons, links and forms. */
export function listenForRequests(shell: Shell, loads: LoadMonitor): void {
  const { root, flow } = shell;

  const take = (event: Event, source: HTMLElement, fields?: FormData): void => {
    if (event.defaultPrevented || rootOf(source) !== root) return;
    event.preventDefault();
    const { top, suspended } = shell;
    const host = hostOf(source);
    const visit = top ? top.visit : flow.lifetime;
    if (!visit || suspended || (host !== root && host !== top?.element) || source.ariaDisabled === 'true')
      return;
    void reportRejection(source, carryOut(source, visit, loads, fields));
  };

  flow.lifetime.on(root, 'click', (event) => {
    const source = pathWithin(event, root).find(isRequester);
    // A form's request waits for its submit event, which validates the fields and gathers them.
    if (!source || source instanceof HTMLFormElement || submits(source)) return;
    take(event, source);
  });

  flow.lifetime.on(root, 'submit', (event) => {
    const { submitter } = event;
    const form = event.target as HTMLFormElement;
    const source = [submitter, form].find(isRequester);
    if (source) take(event, source, new FormData(form, submitter));
  });
}

function isRequester(node: EventTarget | null): node is HTMLElement {
  return node instanceof Element && node.matches(REQUESTERS);
}

/**
 * Whether a button sends its form. One that goes back, or asks for something else than its form does, is a way out of it.
 * A submit event does not leave its shadow root, so there a button's click has to do.
 */
function submits(element: HTMLElement): boolean {
  const { type, form } = element as HTMLButtonElement;
  const wayOut = isRequester(form) || element.matches('[data-flow-backtrack],[data-flow-restart]');
  return type === 'submit' && !!form && !wayOut && element.getRootNode() === rootOf(element)?.getRootNode();
}

async function carryOut(
  source: HTMLElement,
  visit: Visit,
  loads: LoadMonitor,
  fields?: FormData,
): Promise<boolean> {
  const [attribute, other] = ATTRIBUTES.filter((name) => source.hasAttribute(name)) as [
    RequestAttribute,
    string?,
  ];
  if (other) throw new Error(`It has both ${attribute} and ${other}. Keep one.`);
  let data = parseJson(source.getAttribute('data-flow-data'), 'data-flow-data');
  if (fields && [...fields].length) data = { ...(data as object), ...valuesOf(fields) };

  const question = source.getAttribute('data-flow-confirm');
  if (question !== null) {
    const message = question.trim() || translate(source, 'Are you sure?');
    if (!(await visit.ask(CONFIRM, { message }))) return false;
  }
  return loads.forPlayer(() => REQUESTS[attribute](visit, cleanName(source.getAttribute(attribute)), data));
}

/** A name that several fields share gives a list. */
function valuesOf(fields: FormData): object {
  return Object.fromEntries(
    [...fields.keys()].map((name) => {
      const values = fields.getAll(name);
      return [name, values.length > 1 ? values : values[0]];
    }),
  );
}
