import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { Stop } from '../src/flow/index.js';
import {
  define,
  deviceKind,
  onAbort,
  parseNames,
  requireStorageName,
  swallow,
  translate,
  type BindingKind,
  type Bindings,
  type Joined,
} from '../src/shell/element/index.js';
import { BindingView } from './bindings/binding-view.js';
import './flow-menu.js';
import { planRebinding, planRestore, type Rebinding } from './rebind/plan.js';

const WAIT_SECONDS = 5;
/** How many of an action's controls are shown for each kind of device. */
const SLOTS = 2;
/** Keys that cancel, and so cannot be chosen: the browser and the system need them. */
const CANCELS = /^(Escape|Tab|Meta|OS|ContextMenu|F5|F11|F12)/;

type Slot = Omit<Rebinding, 'control'>;
type Wait = Slot & { seconds: number; readonly stops: Stop[] };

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

  protected override join(joined: Joined): Promise<void> {
    requireStorageName(this);
    this.#status = '';
    const cancel = (): void => this.#stop();
    onAbort(joined.signal, joined.visit.add({ cover: cancel, pause: cancel, dispose: cancel }));
    return super.join(joined);
  }

  protected override get named(): string[] {
    const known = this.shell?.input.bindings.actions ?? [];
    return this.actions ? parseNames(this.actions, (name) => known.includes(name)) : known;
  }

  protected override render(): TemplateResult | typeof nothing {
    const input = this.shell?.input;
    if (!input) return nothing;
    const { bindings } = input;
    const actions = this.named.filter((action) => bindings.actions.includes(action));
    const [pad] = input.pads.has(input.device) ? [input.device] : input.pads.keys();
    const row = (action: string): TemplateResult =>
      html`<span part="label">${this.#labelOf(action)}</span>
        ${this.#renderSlots(action, 'keys', 'keyboard')} ${pad ? this.#renderSlots(action, 'pad', pad) : nothing}`;
    return html`<flow-menu>
        <div part="table">
          ${pad ? html`<span></span>${['Keyboard', 'Pad'].map((name) => html`<span part="heading">${translate(this, name)}</span>`)}` : nothing}
          ${actions.map(row)}
          <button part="button reset" @click=${this.#reset}>${translate(this, 'Restore defaults')}</button>
        </div>
      </flow-menu>
      <p part="status" role="status">${this.#status}</p>`;
  }

  protected override updated(): void {
    this.renderRoot
      .querySelector('div')
      ?.style.setProperty('--columns', String(SLOTS * (this.shell?.input.pads.size ? 2 : 1)));
  }

  #renderSlots(action: string, kind: BindingKind, device: string): TemplateResult[] {
    const controls = this.shell?.input.bindings.controls(action, kind) ?? [];
    return Array.from({ length: SLOTS }, (_, slot) => {
      const control = controls[slot];
      const waiting = this.#waiting;
      const waits = waiting?.action === action && waiting.kind === kind && waiting.slot === slot;
      const name = control ? this.label(control, device) : translate(this, 'Not set');
      return html`<button
        part="button binding${waits ? ' waiting' : ''}"
        aria-label="${this.#labelOf(action)}${kind === 'pad' ? `, ${translate(this, 'Pad')}` : ''}: ${name}"
        @click=${() => this.#wait({ action, kind, slot: Math.min(slot, controls.length) })}
      >
        ${waits ? `${waiting.seconds}…` : control ? name : '—'}
      </button>`;
    });
  }

  #labelOf(action: string): string {
    return translate(this, this.shell?.input.bindings.defaults(action).label ?? action);
  }

  #wait(target: Slot): void {
    const { visit, shell } = this;
    if (!visit || !shell) return;
    this.#stop();
    const { input, root } = shell;
    const cancelByClick = (event: Event): void => {
      swallow(event);
      this.#stop();
    };
    const waiting: Wait = (this.#waiting = {
      ...target,
      seconds: WAIT_SECONDS,
      stops: [
        input.capture(({ device, control }) => this.#take(target, device, control, input.bindings)),
        visit.every(1000, () => (--waiting.seconds ? this.requestUpdate() : this.#stop())),
        visit.on(root, 'click', cancelByClick, { capture: true }),
        visit.on(window, 'blur', () => this.#stop()),
      ],
    });
    const question = target.kind === 'keys' ? 'Press a key for {action}' : 'Press a button for {action}';
    this.#say(translate(this, question, { action: this.#labelOf(target.action) }));
  }

  #take(target: Slot, device: string, control: string, bindings: Bindings): void {
    this.#stop();
    if (deviceKind(device) !== (target.kind === 'keys' ? 'keyboard' : 'pad') || CANCELS.test(control)) return;
    const plan = planRebinding(bindings, { ...target, control }, this.named);
    const name = this.label(control, device);
    if ('neededBy' in plan) {
      return this.#say(
        translate(this, '{action} needs {control}', { action: this.#labelOf(plan.neededBy), control: name }),
      );
    }
    for (const [action, controls] of plan.changes) bindings.rebind(action, target.kind, controls);
    const [, other] = plan.changes.keys();
    if (other)
      this.#say(
        translate(this, '{control} was taken from {action}', { action: this.#labelOf(other), control: name }),
      );
  }

  #stop(): void {
    if (!this.#waiting) return;
    for (const stop of this.#waiting.stops) stop();
    this.#waiting = undefined;
    this.#say('');
  }

  readonly #reset = (): void => {
    const bindings = this.shell?.input.bindings;
    if (!bindings) return;
    const shown = this.named.filter((action) => bindings.actions.includes(action));
    for (const kind of ['keys', 'pad'] as const)
      for (const action of planRestore(bindings, kind, shown)) bindings.rebind(action, kind, undefined);
    this.#say(translate(this, 'Defaults restored'));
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
