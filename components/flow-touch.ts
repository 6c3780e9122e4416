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
import { holdButtons, steer } from './touch/gestures.js';

const DOUBLE_CLICK_MS = 400;
const ICONS = { pause: 'M9 6v12M15 6v12', back: 'M14 6l-6 6 6 6' };

/**
 * On-screen controls, for a player who is using touch; a player with a mouse gets Pause and Back. Put one directly in the root.
 * During play it shows a stick, buttons and Pause; wherever `back` would do something, it shows Back.
 *
 * @tag flow-touch
 * @attr {string} stick - The stick's actions: two for left and right, four with up and down, or `none`. Default: `left right up down`.
 * @attr {string} buttons - An action for each button, or `none`. Default: every action that the game has declared for play.
 * @csspart control - Every control. Each is also one of the parts below.
 * @csspart zone - The side of the screen on which the stick comes to the thumb.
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
    'hasMouse',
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
    /* A long label makes it a pill. */
    [part~='action'] {
      width: min-content;
      min-width: var(--size);
      padding: 0 0.4em;
      border-radius: var(--size);
    }
    .held {
      border-color: var(--flow-accent, #fff);
      color: var(--flow-on-accent, #000);
      background: var(--flow-accent, #fffc);
    }
    [part~='stick'] {
      position: absolute;
      inset: auto auto 8px 8px;
      width: calc(var(--size) * 2);
      height: calc(var(--size) * 2);
      overflow: visible;
      background: #0004;
    }
    [part='zone'] {
      position: absolute;
      inset: -12px auto auto -12px;
      width: calc(50% + 12px);
      height: calc(100% + 24px);
      border-radius: 0;
      opacity: 0;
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
  /** When the mouse last pressed Back. */
  #backAt = -Infinity;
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
        // A player who has a seat keeps the controls while others press.
        if (deviceKind(used) !== 'custom')
          this.#touching = used === 'touch' || shell.input.seated.has('touch');
        if (!this.#touching) fingers.liftAll();
        this.requestUpdate();
      }),
      shell.input.bindings.subscribe(() => this.requestUpdate()),
    );
    // Pause or Back is gone by the time of its click, which would land on what was beneath it.
    const early = { capture: true, signal };
    visit.on(shell.root, 'pointerdown', () => (this.#tapped = false), early);
    visit.on(shell.root, 'click', (event) => this.#tapped && event.detail && swallow(event), early);
    // A tap there is passed on, and must not arrive twice.
    visit.on(this, 'click', (event) => event.stopPropagation(), { signal });
    // Keeps focus where it is, also when a control appears under the tap that called for it.
    for (const type of ['mousedown', 'contextmenu'] as const)
      visit.on(this, type, (event) => event.preventDefault(), { signal });
  }

  protected override render(): TemplateResult | typeof nothing {
    const { shell } = this;
    this.#touching ||= !!shell?.input.seated.has('touch');
    const pointing = shell?.hasMouse && deviceKind(shell.device) === 'keyboard';
    if (!this.#fingers || !shell || !(this.#touching || pointing)) return nothing;
    return html`${shell.playing && this.#touching ? this.#renderPlay(shell.input.bindings, this.#fingers) : nothing}
    ${shell.canGoBack ? this.#renderCorner('back', 'Back') : nothing}
    ${shell.canPause ? this.#renderCorner('pause', 'Pause') : nothing}`;
  }

  #renderPlay(bindings: Bindings, fingers: Fingers): TemplateResult {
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
      bindings.actions.filter(
        (name) => !BUILT_IN_ACTIONS.includes(name) && !stick.includes(name) && !bindings.defaults(name).menu,
      ),
    );
    const button = (action: string): TemplateResult =>
      html`<button part="control action" tabindex="-1" data-action=${action} @pointerdown=${(event: PointerEvent) => holdButtons(event, fingers)}>
        ${translate(this, bindings.defaults(action).label)}
      </button>`;
    const grab = (event: PointerEvent): void => {
      // A click of the mouse has taken the controls away by now.
      const shown = this.renderRoot.querySelector<HTMLElement>('[part~=stick]');
      if (shown) steer(event, shown, stick.slice(0, 4), fingers);
    };
    const base = html`<button part="zone" tabindex="-1" aria-hidden="true" @pointerdown=${grab}></button>
      <button part="control stick" tabindex="-1" aria-label=${translate(this, 'Move')} @pointerdown=${grab}>
        <span part="knob"></span>
      </button>`;
    return html`${stick.length ? base : nothing}<div>${buttons.map(button)}</div>`;
  }

  /** On the way down, because a second finger makes no click. A screen reader makes only the click. */
  #renderCorner(action: keyof typeof ICONS, label: string): TemplateResult {
    const tap = (event: UIEvent): void => {
      event.preventDefault();
      this.#tapped = event.type === 'pointerdown';
      if (!this.#tapped && event.detail) return;
      if (this.shell?.device === 'touch') return this.#fingers?.tap(action);
      const doubled = action === 'back' && event.timeStamp - this.#backAt < DOUBLE_CLICK_MS;
      if (action === 'back') this.#backAt = event.timeStamp;
      if (!doubled) this.shell?.press(action);
    };
    return html`<button part="control ${action}" tabindex="-1" aria-label=${translate(this, label)} @pointerdown=${tap} @click=${tap}>
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[action]} /></svg>
    </button>`;
  }
}

define('flow-touch', FlowTouch);

declare global {
  interface HTMLElementTagNameMap {
    'flow-touch': FlowTouch;
  }
}
