import { FlowError, logError, type ErrorSource } from '../../flow/errors.js';
import { cleanName } from '../markup/attributes.js';
import { LAYERS } from '../markup/rules.js';
import { emit } from './events.js';
import { closest, parentOf, rootOf } from './tree.js';

/** Fires `flow-error`, and logs the error unless a listener cancels that. */
export function report(target: EventTarget, error: unknown, source?: ErrorSource): void {
  if (!emit(target, 'flow-error', { ...source, error }, true)) return;
  if (source) logError(error, source);
  else console.error(error);
}

/** An error that names the element at fault, and the stage that it is in. */
export function authoringError(element: Element, problem: string, cause?: unknown): Error {
  const layer = closest(parentOf(element), LAYERS);
  return new Error(`${openingTag(element)}${layer ? ` in ${openingTag(layer)}` : ''}: ${problem}`, { cause });
}

/** Reports an authoring error, given as a sentence or as an error, whose `code` is kept. */
export function reportAuthoringError(element: Element, problem: unknown): void {
  if (!(problem instanceof Error)) return report(element, authoringError(element, String(problem)));
  const error = authoringError(element, problem.message, problem);
  report(element, problem instanceof FlowError ? new FlowError(problem.code, error.message) : error);
}

/** Reads something from an element's markup. If that throws, reports it and gives undefined. */
export function catchAndReport<Value>(element: Element, read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    reportAuthoringError(element, error);
    return undefined;
  }
}

/** Sees a request from markup through. If it is refused, reports that and gives false. */
export function reportRejection(element: Element, request: Promise<boolean>): Promise<boolean> {
  return request.catch((error: unknown) => {
    reportAuthoringError(element, error);
    return false;
  });
}

/** For the elements that store a player's choices. */
export function requireStorageName(element: Element): void {
  if (cleanName(rootOf(element)?.name)) return;
  reportAuthoringError(
    element,
    'The root has no name, so what is stored is lost when the page closes. Add one, as in <flow-root name="my-game">.',
  );
}

function openingTag(element: Element): string {
  const shown = element
    .getAttributeNames()
    .map((name) => ({ name, value: element.getAttribute(name) }))
    .filter(({ name }) => !/^(style|inert|role|aria-.*)$/.test(name))
    .map(({ name, value }) =>
      value ? ` ${name}="${value.length > 40 ? `${value.slice(0, 40)}…` : value}"` : ` ${name}`,
    );
  return `<${element.localName}${shown.join('')}>`;
}
