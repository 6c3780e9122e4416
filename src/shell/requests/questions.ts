import type { Visit } from '../../flow/visit.js';
import { click, isControl, matches, pathWithin, swallow } from '../../input/controls.js';
import { reportRejection } from '../element/errors.js';
import type { Shell } from '../element/shell.js';
import { translate } from '../element/translate.js';
import { hostOf, rootOf } from '../element/tree.js';
import { CONFIRM } from '../markup/rules.js';
import { isSubmitButton, purposeOf, validate, type SubmitButton } from './forms.js';

export const ASKS = '[data-flow-confirm]';

/** The visit that an element may act for now. A covered layer has none, and nor has any while a screen covers them all. */
export function visitFor({ root, flow, top, suspended }: Shell, element: HTMLElement): Visit | undefined {
  const host = hostOf(element);
  if (suspended || element.ariaDisabled === 'true' || (host !== root && host !== top?.element))
    return undefined;
  return top ? top.visit : flow.lifetime;
}

/** Holds back a click or a submission that has `data-flow-confirm`, from every listener, and repeats it after a yes. */
export class Questions {
  readonly #shell: Shell;
  readonly #submit: (form: HTMLFormElement, submitter?: SubmitButton) => void;
  readonly #request: (visit: Visit, source: HTMLElement) => unknown;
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
    const message = translate(asker, asker.getAttribute('data-flow-confirm')?.trim() || 'Are you sure?');
    if (!(await reportRejection(asker, visit.ask(CONFIRM, { message }).then(Boolean))) || visit.over) return;
    const allowSounds = visit.on(this.#shell.root, 'flow-menu-confirm', swallow, true);
    this.#repeating = true;
    visit.attempt('confirm', () => repeat(visit));
    this.#repeating = false;
    allowSounds();
  }
}
