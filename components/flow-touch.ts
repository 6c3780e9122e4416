import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import {
  BUILT_IN_ACTIONS,
  catchAndReport,
  define,
  deviceKind,
  FlowLitElement,
  onAbort,
  parseNames,
  reportAuthoringError,
  swallow,
  translate,
  type Bindings,
  type Joined,
  type ShellState,
} from '../src/shell/element/index.js';
import { Fingers } from './touch/fingers.js';

const ICONS = { pause: 'M9 6v12M15 6v12', back: 'M14 6l-6 6 6 6' };

/**
 * On-screen controls, shown only to a player who is using touch. Put one directly in the root.
 * During play it shows a stick, buttons and Pause; wherever `back` would do something, it shows Back.
 *
 * @tag flow-touch
 * @attr {string} stick - The stick's actions: two for left and right, four with up and down, or `none`. Default: `left right up down`.
 * @attr {string} buttons - An action for each button, or `none`. Default: every action that the game has declared.
 * @csspart control - Every control. Each is also one of the parts below.
 * @csspart stick - The stick's base.
 * @csspart knob - The part of it that moves.
 * @csspart action - An action's button.
 * @csspart pause - The Pause button.
 * @csspart back - The Back button.
 */
export class FlowTouch extends FlowLitElement {
  static override readonly observedState: readonly (keyof ShellState)[] = [
    'strings',
    'playing',
    'canGoBack',
    'canPause',
  ];
  static override properties: PropertyDeclarations = { stick: {}, buttons: {} };

  static override styles: CSSResultGroup = css`
    :host {
      position: absolute;
      inset: max(12px, env(safe-area-inset-top)) max(12px, env(safe-area-inset-right))
        max(12px, env(safe-area-inset-bottom)) max(12px, env(safe-area-inset-left));
      direction: ltr;
      pointer-events: none;
      --size: clamp(56px, 17cqmin, 104px);
    }
    button {
      display: grid;
      place-items: center;
      width: var(--size);
      height: var(--size);
      padding: 0;
      overflow: clip;
      border: 2px solid #fff8;
      border-radius: 50%;
      color: #fff;
      background: #0008;
      font: 600 calc(var(--size) / 4.6) / 1 var(--flow-font, system-ui, sans-serif);
      pointer-events: auto;
      touch-action: none;
      user-select: none;
      -webkit-user-select: none;
      -webkit-tap-highlight-color: transparent;
    }
    .held {
      border-color: var(--flow-accent, #fff);
      background: #fff4;
    }
    [part~='stick'] {
      position: absolute;
      inset: auto auto 8px 8px;
      width: calc(var(--size) * 2);
      height: calc(var(--size) * 2);
      overflow: visible;
      background: #0004;
    }
    [part='knob'] {
      width: 45%;
      aspect-ratio: 1;
      border-radius: 50%;
      outline: 2px solid transparent;
      background: #fff9;
    }
    div {
      position: absolute;
      inset: auto 0 8px auto;
      display: flex;
      flex-flow: row-reverse wrap-reverse;
      gap: 10px;
      max-width: 48%;
    }
    [part~='pause'],
    [part~='back'] {
      position: absolute;
      top: 0;
      --size: 44px;
    }
    [part~='pause'] {
      right: 0;
    }
    svg {
      width: 26px;
      fill: none;
      stroke: currentColor;
      stroke-width: 2.5;
      stroke-linecap: round;
      stroke-linejoin: round;
    }
  `;

  declare stick: string | undefined;
  declare buttons: string | undefined;

  #fingers: Fingers | undefined;
  /** Whether the player last used touch. An added device, such as tilt, is used beside it. */
  #touching = false;
  /** Whether the last finger came down on Pause or Back. */
  #tapped = false;
  /** The unknown actions that have been reported. */
  readonly #unknown = new Set<string>();

  protected override join({ visit, shell, signal }: Joined): void {
    if (visit.kind !== 'lifetime')
      return reportAuthoringError(
        this,
        'It is inside a stage, so it could not offer Back elsewhere. Move it directly into <flow-root>.',
      );
    const device = shell.input.addDevice('touch');
    const fingers = (this.#fingers = new Fingers(device, shell));
    onAbort(
      signal,
      () => device.remove(),
      shell.subscribe('device', (used) => {
        if (deviceKind(used) !== 'custom') this.#touching = used === 'touch';
        this.requestUpdate();
      }),
      shell.input.bindings.subscribe(() => this.requestUpdate()),
    );
    // On the window, because a control may leave the screen under the finger.
    for (const type of ['pointerup', 'pointercancel'] as const)
      visit.on(window, type, ({ pointerId }) => fingers.lift(pointerId), { capture: true, signal });
    // Pause or Back is gone by the time of its click, which would land on what was beneath it.
    const early = { capture: true, signal };
    visit.on(shell.root, 'pointerdown', () => (this.#tapped = false), early);
    visit.on(shell.root, 'click', (event) => this.#tapped && event.detail && swallow(event), early);
    // Keeps focus where it is, also when a control appears under the tap that called for it.
    for (const type of ['mousedown', 'contextmenu'] as const)
      visit.on(this, type, (event) => event.preventDefault(), { signal });
  }

  protected override render(): TemplateResult | typeof nothing {
    const { shell } = this;
    if (!this.#fingers || !shell || !this.#touching) return nothing;
    return html`${shell.playing ? this.#renderPlay(shell.input.bindings) : nothing}
    ${shell.canGoBack ? this.#renderCorner('back', 'Back') : nothing}
    ${shell.canPause ? this.#renderCorner('pause', 'Pause') : nothing}`;
  }

  #renderPlay(bindings: Bindings): TemplateResult {
    const listed = (text: string | undefined, otherwise: string[]): string[] => {
      const names =
        typeof text === 'string' && text.trim()
          ? parseNames(text, (name) => bindings.actions.includes(name))
          : otherwise;
      return names.filter((name) => {
        if (bindings.actions.includes(name)) return true;
        if (name !== 'none' && !this.#unknown.has(name)) catchAndReport(this, () => bindings.defaults(name));
        return !this.#unknown.add(name);
      });
    };
    const stick = listed(this.stick, ['left', 'right', 'up', 'down']);
    const buttons = listed(
      this.buttons,
      bindings.actions.filter((name) => !BUILT_IN_ACTIONS.includes(name) && !stick.includes(name)),
    );
    const button = (action: string): TemplateResult =>
      html`<button part="control action" tabindex="-1" @pointerdown=${(event: PointerEvent) => this.#hold(event, action)}>
        ${translate(this, bindings.defaults(action).label)}
      </button>`;
    const steer = (event: PointerEvent): void => this.#steer(event, stick.slice(0, 4));
    const base = html`<button part="control stick" tabindex="-1" aria-label=${translate(this, 'Move')} @pointerdown=${steer}>
      <span part="knob"></span>
    </button>`;
    return html`${stick.length ? base : nothing}<div>${buttons.map(button)}</div>`;
  }

  /** On the way down, because a second finger makes no click. A screen reader makes only the click. */
  #renderCorner(action: keyof typeof ICONS, label: string): TemplateResult {
    const tap = (event: UIEvent): void => {
      event.preventDefault();
      this.#tapped = event.type === 'pointerdown';
      if (this.#tapped || !event.detail) this.#fingers?.tap(action);
    };
    return html`<button part="control ${action}" tabindex="-1" aria-label=${translate(this, label)} @pointerdown=${tap} @click=${tap}>
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[action]} /></svg>
    </button>`;
  }

  #hold(event: PointerEvent, action: string): void {
    this.#grip(event);
    this.#fingers?.push(event.pointerId, action, 1);
  }

  #steer(down: PointerEvent, actions: string[]): void {
    const base = down.currentTarget as HTMLElement;
    const { style } = base.firstElementChild as HTMLElement;
    const { left, top, width } = base.getBoundingClientRect();
    const follow = ({ pointerId, clientX, clientY }: PointerEvent): void => {
      if (pointerId !== down.pointerId) return;
      const reach = width / 3;
      const x = clientX - left - width / 2;
      const y = actions.length > 2 ? clientY - top - width / 2 : 0;
      const length = Math.max(Math.hypot(x, y), reach);
      style.translate = `${(x / length) * reach}px ${(y / length) * reach}px`;
      this.#fingers?.tilt(pointerId, actions, x / length, y / length);
    };
    const signal = this.#grip(down);
    base.addEventListener('pointermove', follow, { signal });
    signal.addEventListener('abort', () => (style.translate = ''));
    follow(down);
  }

  /** Marks a control as held, and gives a signal that aborts when the finger leaves it. */
  #grip(event: PointerEvent): AbortSignal {
    const control = event.currentTarget as HTMLElement;
    const held = new AbortController();
    const letGo = ({ pointerId }: PointerEvent): void => {
      if (pointerId !== event.pointerId) return;
      control.classList.remove('held');
      held.abort();
    };
    control.classList.add('held');
    for (const type of ['pointerup', 'pointercancel'] as const)
      control.addEventListener(type, letGo, { signal: held.signal });
    this.#fingers?.land(event.pointerId);
    return held.signal;
  }
}

define('flow-touch', FlowTouch);

declare global {
  interface HTMLElementTagNameMap {
    'flow-touch': FlowTouch;
  }
}
