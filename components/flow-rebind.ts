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
  type Bound,
  type Joined,
} from '../src/shell/element/index.js';
import { BindingView } from './bindings/binding-view.js';
import './flow-menu.js';
import { markMoreBelow } from './menu/more-below.js';
import { planRebinding, planRestore, type Change, type Rebinding } from './rebind/plan.js';

const WAIT_SECONDS = 5;
/** How many of an action's controls are shown for each kind of device. */
const SLOTS = { keys: 2, keys2: 1, pad: 2 };
/** On Windows AltGr comes as a left Control and then, within this time, a right Alt. */
const ALT_GRAPH_MS = 50;
const HEADINGS = { keys: 'Keyboard', keys2: 'Keyboard 2', pad: 'Pad' };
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
 * @csspart heading - "Keyboard", "Keyboard 2" and "Pad", where there is more than one of those.
 * @csspart label - An action's label.
 * @csspart button - Every button. One that waits for a press is also the part `waiting`.
 * @csspart binding - The buttons that show a control.
 * @csspart reset - The button that restores the defaults.
 * @csspart status - The line that says what happened.
 */
export class FlowRebind extends BindingView {
  static override properties: PropertyDeclarations = { actions: {} };

  static override styles: CSSResultGroup = css`
      :host,
      flow-menu {
        display: flex;
        flex-direction: column;
        gap: 0.3em;
        min-height: 0;
      }
      [part='table'] {
        display: grid;
        grid-template-columns: auto repeat(var(--columns), minmax(min-content, 1fr));
        gap: 0.3em;
        align-items: center;
        padding: 0.3em;
        overflow: auto;
        white-space: nowrap;
      }
      [data-more-below] {
        mask-image: linear-gradient(to top, transparent, #000 2.2em);
      }
      [part='label'] {
        grid-column: 1;
        padding-inline-end: 1em;
        text-align: start;
      }
      [part~='heading'] {
        grid-column: span ${SLOTS.keys};
      }
      [part~='keys2'] {
        grid-column: span ${SLOTS.keys2};
      }
      [part~='reset'] {
        grid-column: 1 / -1;
      }
      /* Too narrow for a row, so each action's name goes above its controls. */
      @container (max-width: 420px) {
        [part='table'] {
          grid-template-columns: repeat(var(--columns), minmax(min-content, 1fr));
          white-space: normal;
        }
        [part='label'] {
          grid-column: 1 / -1;
        }
        span:empty {
          display: none;
        }
      }
      [part='status'] {
        min-height: 1lh;
        margin: 0;
        contain: inline-size;
      }
    `;

  declare actions: string | undefined;

  #waiting: Wait | undefined;
  #status = '';

  protected override join(joined: Joined): Promise<void> {
    requireStorageName(this);
    this.#status = '';
    const cancel = (): void => this.#stop();
    onAbort(joined.signal, joined.visit.add({ cover: cancel, pause: cancel, dispose: cancel }));
    // At once, so that the screen opens on its first row.
    this.requestUpdate();
    this.performUpdate();
    markMoreBelow(this.renderRoot.querySelector('div') as Element, joined.signal);
    return super.join(joined);
  }

  protected override get named(): string[] {
    const known = this.shell?.input.bindings.actions ?? [];
    return this.actions ? parseNames(this.actions, (name) => known.includes(name)) : known;
  }

  protected override render(): TemplateResult | typeof nothing {
    const input = this.shell?.input;
    if (!input) return nothing;
    const actions = this.#shown;
    const columns = this.#columns;
    const row = (action: string): TemplateResult =>
      html`<span part="label">${this.#labelOf(action)}</span>
        ${columns.map(([kind, device]) => this.#renderSlots(action, kind, device))}`;
    return html`<flow-menu>
        <div part="table">
          ${columns.length > 1 ? html`<span></span>${columns.map(([kind]) => html`<span part="heading ${kind}">${translate(this, HEADINGS[kind])}</span>`)}` : nothing}
          ${actions.map(row)}
          <button part="button reset" @click=${this.#reset}>${translate(this, 'Restore defaults')}</button>
        </div>
      </flow-menu>
      <p part="status" role="status">${this.#status}</p>`;
  }

  protected override updated(): void {
    this.renderRoot
      .querySelector('div')
      ?.style.setProperty('--columns', String(this.#columns.reduce((sum, [kind]) => sum + SLOTS[kind], 0)));
  }

  /** Each kind of binding that is shown, and the device whose labels it has. */
  get #columns(): [BindingKind, string][] {
    const input = this.shell?.input;
    const columns: [BindingKind, string][] = [['keys', 'keyboard']];
    if (!input) return columns;
    const { bindings, pads, device } = input;
    const [pad] = pads.has(device) ? [device] : pads.keys();
    if (this.#shown.some((action) => bindings.defaults(action).keys2.length))
      columns.push(['keys2', 'keyboard2']);
    return pad ? [...columns, ['pad', pad]] : columns;
  }

  get #shown(): string[] {
    const known = this.shell?.input.bindings.actions ?? [];
    return this.named.filter((action) => known.includes(action));
  }

  #renderSlots(action: string, kind: BindingKind, device: string): TemplateResult[] {
    const controls = this.shell?.input.bindings.controls(action, kind) ?? [];
    return Array.from({ length: SLOTS[kind] }, (_, slot) => {
      const control = controls[slot];
      const waiting = this.#waiting;
      const waits = waiting?.action === action && waiting.kind === kind && waiting.slot === slot;
      const name = control ? this.label(control, device) : translate(this, 'Not set');
      return html`<button
        part="button binding${waits ? ' waiting' : ''}"
        aria-label="${this.#labelOf(action)}${kind === 'keys' ? '' : `, ${translate(this, HEADINGS[kind])}`}: ${name}"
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
    const cancelByClick = (event: MouseEvent): void => {
      swallow(event);
      if (event.detail < 2) this.#stop();
    };
    const take = ({ device, control }: { device: string; control: string }): void => {
      const now = (): void => this.#take(target, device, control, input.bindings);
      if (control !== 'ControlLeft') return now();
      waiting.stops.push(visit.after(ALT_GRAPH_MS, now), visit.on(root, 'keyup', now, { capture: true }));
    };
    const waiting: Wait = (this.#waiting = {
      ...target,
      seconds: WAIT_SECONDS,
      stops: [
        input.capture(take),
        visit.every(1000, () => (--waiting.seconds ? this.requestUpdate() : this.#stop())),
        visit.on(root, 'click', cancelByClick, { capture: true }),
        visit.on(window, 'blur', () => this.#stop()),
      ],
    });
    const question = target.kind === 'pad' ? 'Press a button for {action}' : 'Press a key for {action}';
    this.#say(translate(this, question, { action: this.#labelOf(target.action) }));
  }

  #take(target: Slot, device: string, control: string, bindings: Bindings): void {
    this.#stop();
    const { action, kind } = target;
    const cancels = CANCELS.test(control) && !bindings.defaults(action)[kind].includes(control);
    if (deviceKind(device) !== (kind === 'pad' ? 'pad' : 'keyboard') || cancels) return;
    const plan = planRebinding(bindings, { ...target, control }, this.named);
    const tell = (sentence: string, whose: Bound, what: string): string =>
      translate(this, sentence, { action: this.#nameOf(whose), control: this.label(what, device) });
    if ('neededBy' in plan) return this.#say(tell('{action} needs {control}', plan.neededBy, control));
    for (const change of plan.changes) bindings.rebind(change.action, change.kind, change.controls);
    const describe = (change: Change): string[] => [
      tell('{control} was taken from {action}', change, control),
      ...(change.gains ? [tell('{action} now has {control}', change, change.gains)] : []),
    ];
    this.#say(plan.changes.slice(1).flatMap(describe).join('. '));
  }

  #nameOf({ action, kind }: Bound): string {
    return this.#labelOf(action) + (kind === 'keys2' ? ` (${translate(this, HEADINGS.keys2)})` : '');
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
    const shown = this.#shown;
    const restored = (['keys', 'pad'] as const).flatMap((device) => planRestore(bindings, device, shown));
    for (const { action, kind } of restored) bindings.rebind(action, kind, undefined);
    const others = new Set(
      restored.filter(({ action }) => !shown.includes(action)).map((bound) => this.#nameOf(bound)),
    );
    const also = [...others].map((action) => translate(this, '{action} was restored too', { action }));
    this.#say([translate(this, 'Defaults restored'), ...also].join('. '));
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
