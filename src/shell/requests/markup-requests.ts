import type { Visit } from '../../flow/visit.js';
import { matches, pathWithin } from '../../input/controls.js';
import { valueAt } from '../data/names.js';
import { reportRejection } from '../element/errors.js';
import { emit } from '../element/events.js';
import type { Shell } from '../element/shell.js';
import { rootOf } from '../element/tree.js';
import { cleanName, parseAd, parseJson } from '../markup/attributes.js';
import { parsePath } from '../markup/bindings.js';
import { NO_PORTAL, requestOf, type RequestAttribute } from '../markup/rules.js';
import {
  elementsOf,
  isRequester,
  isSubmitButton,
  purposeOf,
  validate,
  valuesOf,
  type SubmitButton,
} from './forms.js';
import type { LoadMonitor } from './load-monitor.js';
import { ASKS, Questions, visitFor } from './questions.js';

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

/** Carries out the `data-flow-*` requests of the root's buttons, links and forms. */
export function listenForRequests(shell: Shell, loads: LoadMonitor): void {
  const { root } = shell;
  const { lifetime } = shell.flow;

  const request = async (
    visit: Visit,
    source: HTMLElement,
    form?: HTMLFormElement,
    submitter?: HTMLElement | null,
  ): Promise<boolean> => {
    const attribute = requestOf((name) => source.hasAttribute(name));
    // Its item may have left the list while the player was being asked about it.
    if (!attribute || (source.hasAttribute('data-flow-pass') && !source.isConnected)) return false;
    // The data of a form that has a request goes with that request alone.
    const ofForm = source === form || !isRequester(form) ? form : undefined;
    const data = merge(
      [...dataOf(ofForm), ...dataOf(form ? submitter : source)],
      form && valuesOf(form, submitter ?? null),
    );
    const make = (): Promise<boolean> =>
      loads.forPlayer(() => REQUESTS[attribute](visit, cleanName(source.getAttribute(attribute)), data));
    let made = false;
    const proceed = (): void => {
      if (made || shell.top?.visit !== (visit === lifetime ? undefined : visit)) return;
      made = true;
      void reportRejection(source, make());
    };
    const control = submitter?.hasAttribute('data-flow-ad') ? submitter : source;
    if (!emit(control, 'flow-request', { proceed }, true) || made) return false;
    if (parseAd(control.getAttribute('data-flow-ad')) === 'rewarded') throw new Error(NO_PORTAL);
    made = true;
    return make();
  };
  const take = (
    event: Event,
    source: HTMLElement,
    form?: HTMLFormElement,
    submitter?: HTMLElement | null,
  ): void => {
    if (event.defaultPrevented || rootOf(source) !== root) return;
    event.preventDefault();
    const visit = visitFor(shell, source);
    if (visit) void reportRejection(source, request(visit, source, form, submitter));
  };

  const submitted = (event: SubmitEvent): void => {
    const { submitter } = event;
    const form = event.target as HTMLFormElement;
    const source = [submitter, form].find(isRequester);
    if (source) take(event, source, form, submitter);
  };
  /** In the browser's place, which does not submit in a sandbox without `allow-forms`. */
  const submit = (form: HTMLFormElement, submitter?: SubmitButton): void => {
    // The event does not leave a shadow root.
    const stops = form.getRootNode() === root.getRootNode() ? [] : listenForSubmit(form.getRootNode());
    if (![form, submitter].some(isRequester)) form.requestSubmit(submitter);
    else if (validate(form, submitter))
      form.dispatchEvent(new SubmitEvent('submit', { submitter, bubbles: true, cancelable: true }));
    for (const stop of stops) stop();
  };
  const questions = new Questions(shell, submit, (visit, source) =>
    reportRejection(source, request(visit, source)),
  );
  const listenForSubmit = (scope: Node): (() => void)[] => [
    lifetime.on(scope, 'submit', (event) => questions.beforeSubmit(event), true),
    lifetime.on(scope, 'submit', submitted),
  ];

  const sourceOf = (event: Event): HTMLElement | undefined =>
    pathWithin(event, root).find((node) => isRequester(node) || isSubmitButton(node));
  const takesPart = (form: HTMLFormElement, buttons: HTMLElement[]): boolean =>
    rootOf(form) === root && (matches(form, ASKS) || [form, ...buttons].some(isRequester));

  const clicked = (event: MouseEvent): void => {
    const source = sourceOf(event);
    if (!source || matches(source, 'form')) return;
    if (!isSubmitButton(source) || purposeOf(source) === 'leaves') take(event, source);
    else if (purposeOf(source) === 'branches') take(event, source, source.form, source);
  };
  const clickedLast = (event: MouseEvent): void => {
    const button = sourceOf(event);
    if (event.defaultPrevented || !isSubmitButton(button) || !takesPart(button.form, [button])) return;
    event.preventDefault();
    submit(button.form, button);
  };

  /** The browser would click the first button, even if that is Back, and with none would submit. */
  const entered = (event: KeyboardEvent): void => {
    const field = pathWithin(event, root)[0] as HTMLInputElement;
    // Safari marks the Enter that ends a composition only by this key code.
    if (event.key !== 'Enter' || event.defaultPrevented || event.isComposing || event.keyCode === 229) return;
    if (!matches(field, 'input') || /^(submit|image|button|reset|file|color)$/.test(field.type)) return;
    const { form } = field;
    const buttons = form ? elementsOf(form).filter(isSubmitButton) : [];
    const button = buttons.find((each) => purposeOf(each) === 'submits');
    if (!form || !takesPart(form, buttons) || (button && button === buttons[0])) return;
    event.preventDefault();
    // This fires its `change`, as Enter would have.
    field.blur();
    field.focus();
    if (button) button.click();
    else submit(form);
  };

  lifetime.on(root, 'click', (event) => questions.beforeClick(event), true);
  for (const type of ['focusin', 'pointerdown', 'input', 'change'])
    lifetime.on(root, type, (event: Event) => questions.beforeEdit(event), true);
  lifetime.on(root, 'click', clicked);
  listenForSubmit(root);
  // These stand in for the browser, and so come after the page's own handlers, and after the keyboard's.
  lifetime.on(window, 'click', clickedLast);
  lifetime.on(document, 'keydown', entered);
}

/** What an element passes, and then its JSON. */
function dataOf(element: HTMLElement | null | undefined): unknown[] {
  const path = element?.getAttribute('data-flow-pass');
  return [
    element && typeof path === 'string' ? valueAt(element, parsePath(path, 'data-flow-pass')) : undefined,
    parseJson(element?.getAttribute('data-flow-data'), 'data-flow-data'),
  ];
}

/** One part is sent as it is. Several make an object, in which a part that is none is `value`. */
function merge(data: unknown[], fields: object | undefined): unknown {
  const parts = [...data, Object.keys(fields ?? {}).length ? fields : undefined].filter(
    (part) => part !== undefined && part !== null,
  );
  if (parts.length < 2) return parts[0] ?? data.at(-1);
  const asObject = (part: unknown): object =>
    Object(part) === part && !Array.isArray(part) ? (part as object) : { value: part };
  return parts.reduce<object>((all, part) => ({ ...all, ...asObject(part) }), {});
}
