import { css, html, nothing, type CSSResultGroup, type PropertyDeclarations, type TemplateResult } from 'lit';
import { swallow } from '../src/input/controls.js';
import type { Stop } from '../src/flow/types.js';
import type { Visit } from '../src/flow/visit.js';
import { holdsBinding, settingFor, type BindingKind } from '../src/input/bindings.js';
import type { Press } from '../src/input/hearing.js';
import { planRebinding, type Rebinding } from '../src/input/rebinding.js';
import { parseNames } from '../src/shell/attributes.js';
import { define } from '../src/shell/base-element.js';
import { BindingView } from '../src/shell/binding-view.js';
import { requireStorageName } from '../src/shell/mistakes.js';
import type { Session } from '../src/shell/session.js';
import './flow-menu.js';

const WAIT_SECONDS = 5;
/** How many of an action's controls are shown for each kind of device. */
const SLOTS = 2;
/** Keys that cancel, and so cannot be chosen: the browser and the system need them. */
const CANCELS = /^(Escape|Tab|Meta|OS|ContextMenu|F5|F11|F12)/;

type Place = Omit<Rebinding, 'control'>;
type Wait = Place & { seconds: number; readonly stops: Stop[] };

/**
 * Lets the player rebind keys and, while one is connected, pad controls. A control that is taken is swapped.
 * Escape, a click, a tap, another device or five seconds of waiting cancel.
 *
 * @tag flow-rebind
 * @attr {string} actions - The actions to list, in order. Default: all.
 * @csspart table - The rows.
 * @csspart heading - "Keyboard" and "Pad", while a pad is connected.
 * @csspart label - An action's label.
 * @csspart button - Every button. One that waits for a press is also the part `waiting`.
 * @csspart binding - The buttons that show a control.
 * @csspart reset - The button that restores the defaults.
 * @csspart status - The line that says what happened.
 */
export class FlowRebind extends BindingView {
  static override properties: PropertyDeclarations = { actions: {} };

  static override styles: CSSResultGroup = [
    BindingView.styles,
    css`
      :host,
      flow-menu {
        display: flex;
        flex-direction: column;
        gap: 0.3em;
        min-height: 0;
      }
      [part='table'] {
        display: grid;
        grid-template-columns: auto repeat(var(--columns), minmax(0, 1fr));
        gap: 0.3em;
        align-items: center;
        padding: 0.3em;
        overflow: hidden auto;
      }
      [part='label'] {
        grid-column: 1;
        padding-inline-end: 1em;
        text-align: start;
      }
      [part='heading'] {
        grid-column: span ${SLOTS};
      }
      [part~='reset'] {
        grid-column: 1 / -1;
      }
      [part='status'] {
        min-height: 1lh;
        margin: 0;
        contain: inline-size;
      }
    `,
  ];

  declare actions: string | undefined;

  #waiting: Wait | undefined;
  #status = '';

  /** @internal */
  protected override join(visit: Visit, session: Session): (Stop | undefined)[] {
    requireStorageName(this);
    this.#status = '';
    const cancel = (): void => this.#stop();
    return [...super.join(visit, session), visit.add({ cover: cancel, pause: cancel, dispose: cancel })];
  }

  /** @internal */
  protected override get named(): string[] {
    const known = this.session?.input.bindings.actions ?? [];
    return this.actions ? parseNames(this.actions, (name) => known.includes(name)) : known;
  }

  protected override render(): TemplateResult | typeof nothing {
    const input = this.session?.input;
    if (!input) return nothing;
    const { bindings } = input;
    const actions = this.named.filter((action) => bindings.actions.includes(action));
    const [pad] = input.pads.has(input.device) ? [input.device] : input.pads.keys();
    const row = (action: string): TemplateResult =>
      html`<span part="label">${this.#labelOf(action)}</span>
        ${this.#renderSlots(action, 'keys', 'keyboard')} ${pad ? this.#renderSlots(action, 'pad', pad) : nothing}`;
    return html`<flow-menu>
        <div part="table">
          ${pad ? html`<span></span>${['Keyboard', 'Pad'].map((name) => html`<span part="heading">${this.text(name)}</span>`)}` : nothing}
          ${actions.map(row)}
          <button part="button reset" @click=${this.#reset}>${this.text('Restore defaults')}</button>
        </div>
      </flow-menu>
      <p part="status" role="status">${this.#status}</p>`;
  }

  protected override updated(): void {
    this.renderRoot
      .querySelector('div')
      ?.style.setProperty('--columns', String(SLOTS * (this.session?.input.pads.size ? 2 : 1)));
  }

  #renderSlots(action: string, kind: BindingKind, device: string): TemplateResult[] {
    const controls = this.session?.input.bindings.controls(action, kind) ?? [];
    return Array.from({ length: SLOTS }, (_, slot) => {
      const control = controls[slot];
      const waiting = this.#waiting;
      const waits = waiting?.action === action && waiting.kind === kind && waiting.slot === slot;
      const name = control ? this.label(control, device) : this.text('Not set');
      return html`<button
        part="button binding${waits ? ' waiting' : ''}"
        aria-label="${this.#labelOf(action)}${kind === 'pad' ? `, ${this.text('Pad')}` : ''}: ${name}"
        @click=${() => this.#wait({ action, kind, slot: Math.min(slot, controls.length) })}
      >
        ${waits ? `${waiting.seconds}…` : control ? name : '—'}
      </button>`;
    });
  }

  #labelOf(action: string): string {
    return this.text(this.session?.input.bindings.defaults(action).label ?? action);
  }

  #wait(place: Place): void {
    const { visit, session } = this;
    if (!visit || !session) return;
    this.#stop();
    const { input, root } = session;
    const cancelByClick = (event: Event): void => {
      swallow(event);
      this.#stop();
    };
    const waiting: Wait = (this.#waiting = {
      ...place,
      seconds: WAIT_SECONDS,
      stops: [
        () => (input.capture = undefined),
        visit.every(1000, () => (--waiting.seconds ? this.requestUpdate() : this.#stop())),
        visit.on(root, 'click', cancelByClick, { capture: true }),
        visit.on(window, 'blur', () => this.#stop()),
      ],
    });
    input.capture = (press) => this.#take(place, press, session);
    const question = place.kind === 'keys' ? 'Press a key for {action}' : 'Press a button for {action}';
    this.#say(this.text(question, { action: this.#labelOf(place.action) }));
  }

  #take(place: Place, { device, control }: Press, { input, root }: Session): void {
    this.#stop();
    if (!device.startsWith(place.kind === 'keys' ? 'keyboard' : 'pad') || CANCELS.test(control)) return;
    const plan = planRebinding(input.bindings, { ...place, control }, this.named);
    const name = this.label(control, device);
    if ('neededBy' in plan) {
      return this.#say(
        this.text('{action} needs {control}', { action: this.#labelOf(plan.neededBy), control: name }),
      );
    }
    for (const [action, controls] of plan.changes)
      root.settings.set(settingFor(action, place.kind), controls);
    const [, other] = plan.changes.keys();
    if (other)
      this.#say(
        this.text('{control} was taken from {action}', { action: this.#labelOf(other), control: name }),
      );
  }

  #stop(): void {
    if (!this.#waiting) return;
    for (const stop of this.#waiting.stops) stop();
    this.#waiting = undefined;
    this.#say('');
  }

  /** Every action, listed or not, because one that is not may have given up a control. */
  readonly #reset = (): void => {
    const settings = this.session?.root.settings;
    for (const name of settings?.names.filter(holdsBinding) ?? []) settings?.set(name, undefined);
    this.#say(this.text('Defaults restored'));
  };

  #say(status: string): void {
    this.#status = status;
    this.requestUpdate();
  }
}

define('flow-rebind', FlowRebind);

declare global {
  interface HTMLElementTagNameMap {
    'flow-rebind': FlowRebind;
  }
}
