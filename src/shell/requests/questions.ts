import type { Visit } from '../../flow/visit.js';
import { announceChange, click, isControl, matches, pathWithin, swallow } from '../../input/controls.js';
import { reportRejection } from '../element/errors.js';
import type { Shell } from '../element/shell.js';
import { translate } from '../element/translate.js';
import { hostOf, rootOf } from '../element/tree.js';
import { CONFIRM } from '../markup/rules.js';
import { isSubmitButton, purposeOf, validate, type SubmitButton } from './forms.js';

export const ASKS = '[data-flow-confirm]';

/** These do not act on a click, so it is a change of their value that is asked about. */
const VALUE_FIELDS =
  'select,textarea,input:not([type=checkbox],[type=radio],[type=button],[type=submit],[type=reset],[type=image],[type=file])';

/** What puts a field back as it is now. */
function snapshotOf(field: HTMLInputElement | HTMLSelectElement): () => void {
  const { value } = field;
  const options =
    'options' in field ? [...field.options].map((option) => [option, option.selected] as const) : undefined;
  return () =>
    options
      ? options.forEach(([option, selected]) => (option.selected = selected))
      : void (field.value = value);
}

/** The visit that an element may act for now. A covered layer has none, and nor has any while a screen covers them all. */
export function visitFor({ root, flow, top, suspended }: Shell, element: HTMLElement): Visit | undefined {
  const host = hostOf(element);
  if (suspended || element.ariaDisabled === 'true' || (host !== root && host !== top?.element))
    return undefined;
  return top ? top.visit : flow.lifetime;
}

/** Holds back a click, an edit or a submission that has `data-flow-confirm`, from every listener, and repeats it after a yes. */
export class Questions {
  readonly #shell: Shell;
  readonly #submit: (form: HTMLFormElement, submitter?: SubmitButton) => void;
  readonly #request: (visit: Visit, source: HTMLElement) => unknown;
  readonly #undo = new WeakMap<Element, () => void>();
  #repeating = false;

  /** `request` makes the request of an element that can no longer be clicked, because a framework has replaced it. */
  constructor(
    shell: Shell,
    submit: (form: HTMLFormElement, submitter?: SubmitButton) => void,
    request: (visit: Visit, source: HTMLElement) => unknown,
  ) {
    this.#shell = shell;
    this.#submit = submit;
    this.#request = request;
  }

  /** Call as the event is captured at the root. */
  beforeClick(event: Event): void {
    const path = pathWithin(event, this.#shell.root);
    const asker = path.find((node) => matches(node, `${ASKS}:not(form)`)) as HTMLElement | undefined;
    if (this.#repeating || !asker || rootOf(asker) !== this.#shell.root) return;
    const control = path.slice(0, path.indexOf(asker)).find(isControl) ?? asker;
    if (matches(control, VALUE_FIELDS) || matches((control as HTMLLabelElement).control, VALUE_FIELDS))
      return;
    const hold = (heard: Event): void => {
      if (heard !== event) return;
      asker.removeEventListener('click', hold, true);
      swallow(event);
      if (isSubmitButton(control) && purposeOf(control) === 'submits' && !validate(control.form, control))
        return;
      void this.#ask(asker, (visit) => (control.isConnected ? click(control) : this.#request(visit, asker)));
    };
    // There, and not here, so that a menu around it has made its sound.
    asker.addEventListener('click', hold, true);
  }

  /** Call with `focusin`, `pointerdown`, `input` and `change`, as each is captured at the root. */
  beforeEdit(event: Event): void {
    const field = event.composedPath()[0] as HTMLInputElement;
    if (
      this.#repeating ||
      !matches(field, `${ASKS}:is(${VALUE_FIELDS})`) ||
      rootOf(field) !== this.#shell.root
    )
      return;
    if (event.type !== 'input' && event.type !== 'change') {
      if (!this.#undo.has(field) || event.type === 'focusin') this.#undo.set(field, snapshotOf(field));
      return;
    }
    event.stopImmediatePropagation();
    if (event.type === 'input') return;
    const redo = snapshotOf(field);
    this.#undo.get(field)?.();
    void this.#ask(field, () => {
      redo();
      this.#undo.set(field, redo);
      announceChange(field);
    });
  }

  beforeSubmit(event: SubmitEvent): void {
    const form = event.target as HTMLFormElement;
    const submitter = (event.submitter ?? undefined) as SubmitButton | undefined;
    const asker = [submitter, form].find((element) => matches(element, ASKS));
    if (this.#repeating || !asker || rootOf(asker) !== this.#shell.root) return;
    swallow(event);
    void this.#ask(asker, () => this.#submit(form, submitter?.isConnected ? submitter : undefined));
  }

  async #ask(asker: HTMLElement, repeat: (visit: Visit) => unknown): Promise<void> {
    const visit = visitFor(this.#shell, asker);
    if (!visit || visit.flow.substages.includes(CONFIRM)) return;
    const { root } = this.#shell;
    const question = asker.getAttribute('data-flow-confirm')?.trim() || 'Are you sure?';
    const data = {
      // The language may change while it is open.
      get message(): string {
        return translate(asker.isConnected ? asker : root, question);
      },
    };
    if (!(await reportRejection(asker, visit.ask(CONFIRM, data).then(Boolean))) || visit.over) return;
    const allowSounds = visit.on(this.#shell.root, 'flow-menu-confirm', swallow, true);
    this.#repeating = true;
    visit.attempt('confirm', () => repeat(visit));
    this.#repeating = false;
    allowSounds();
  }
}
