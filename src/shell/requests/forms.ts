// How a form takes part in a request.
import { matches } from '../../input/controls.js';
import { REQUESTS } from '../markup/rules.js';

/** Or a `<button>`, which has the same members. */
export type SubmitButton = HTMLInputElement & { readonly form: HTMLFormElement };

const REQUESTERS = Object.keys(REQUESTS)
  .map((attribute) => `[${attribute}]`)
  .join();

export function isRequester(node: unknown): node is HTMLElement {
  return matches(node, REQUESTERS);
}

export function isSubmitButton(node: unknown): node is SubmitButton {
  return (
    matches(node, 'button,input') &&
    /^(submit|image)$/.test((node as SubmitButton).type) &&
    !!(node as SubmitButton).form
  );
}

/**
 * Every button in a form is a submit button unless it says otherwise, so the request tells what one is for. It
 * - `leaves` the form, at once and with no fields, as Back and Cancel do;
 * - `branches` off from the form's own request, at once and with the fields as they are; or
 * - `submits` the form, once that is valid.
 */
export function purposeOf(button: SubmitButton): 'leaves' | 'branches' | 'submits' {
  if (button.matches('[data-flow-backtrack],[data-flow-restart]')) return 'leaves';
  if (!isRequester(button) || !isRequester(button.form) || button.hasAttribute('type')) return 'submits';
  const data = button.dataset['flowData']?.trim();
  const cancels = data ? !data.startsWith('{') : button.matches('[data-flow-pop]:not([data-flow-pass])');
  return cancels ? 'leaves' : 'branches';
}

/** False if the form is not valid, which the browser then shows. */
export function validate(form: HTMLFormElement, submitter?: SubmitButton): boolean {
  return form.noValidate || !!submitter?.formNoValidate || form.reportValidity();
}

/** A field's name hides the form's member of that name. */
export function elementsOf(form: HTMLFormElement): HTMLInputElement[] {
  return [...(Reflect.get(HTMLFormElement.prototype, 'elements', form) as Iterable<HTMLInputElement>)];
}

/** A string for each name, and a list where several values can be sent, however many are. */
export function valuesOf(form: HTMLFormElement, submitter: HTMLElement | null): Record<string, unknown> {
  const sent = new Map<string, FormDataEntryValue[]>();
  for (const [name, value] of new FormData(form, submitter))
    if (!sent.get(name)?.push(value)) sent.set(name, [value]);
  const values = new Map<string, unknown>(
    [...sent].map(([name, all]) => [name, all.length > 1 ? all : all[0]]),
  );
  const seen = new Set<string>();
  for (const { name, type, multiple } of elementsOf(form)) {
    if (!name || /^(radio|submit|image|button|reset|fieldset|output)$/.test(type)) continue;
    if (seen.has(name) || (multiple && type !== 'email')) values.set(name, sent.get(name) ?? []);
    seen.add(name);
  }
  return Object.fromEntries(values);
}
