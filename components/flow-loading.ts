import { css, html, nothing, type CSSResultGroup, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { Snapshot, Stop } from '../src/flow/types.js';
import type { Visit } from '../src/flow/visit.js';
import type { ControlEvent } from '../src/input/input.js';
import { parseTime } from '../src/shell/attributes.js';
import { define, setState } from '../src/shell/base-element.js';
import type { ErrorDetail } from '../src/shell/events.js';
import { checked, complain } from '../src/shell/mistakes.js';
import type { Session } from '../src/shell/session.js';
import { rootOf } from '../src/shell/tree.js';
import { ViewElement } from '../src/shell/view-element.js';
import './flow-menu.js';

const DEFAULT_DELAY_MS = 250;

/**
 * The loading screen. Put one directly in the root. While it shows it is the top layer, and play beneath it stands still.
 *
 * @tag flow-loading
 * @attr {string} delay - How long a load may take before the screen shows. Default: 250ms.
 * @slot - Shown above the bar, such as a tip. Default: "Loading…"
 * @csspart bar - The progress bar.
 * @csspart fill - Its filled part.
 * @csspart button - Retry and Back, after a failure.
 * @cssstate active - It is showing.
 * @cssstate failed - The load failed.
 */
export class FlowLoading extends ViewElement {
  static override properties: PropertyDeclarations = { delay: {} };

  static override styles: CSSResultGroup = css`
    :host {
      position: absolute;
      inset: 0;
      z-index: 1;
      display: grid;
      place-content: center;
      color: var(--flow-text, #f2f4ff);
      background: var(--flow-background, #0b0e1f);
      text-align: center;
      transition: opacity 0.2s, visibility 0s;
    }
    :host(:not(:state(active))) {
      visibility: hidden;
      opacity: 0;
      pointer-events: none;
      transition: opacity 0.2s, visibility 0s 0.2s;
    }
    section,
    flow-menu {
      display: flex;
      gap: 1em;
      align-items: center;
      justify-content: center;
      outline: none;
    }
    section {
      flex-direction: column;
      padding: 1em;
    }
    [part='bar'] {
      width: min(18em, 70cqw);
      height: 0.4em;
      overflow: clip;
      border-radius: var(--flow-radius, 1em);
      outline: 1px solid transparent;
      background: color-mix(in srgb, currentColor 18%, transparent);
    }
    [part='fill'] {
      width: calc(var(--progress, 0.3) * 100%);
      border-top: 0.4em solid var(--flow-accent, #ffc94d);
    }
    :host(:state(active)) :not([aria-valuenow]) > [part='fill'] {
      animation: sweep 1.2s linear infinite;
    }
    @keyframes sweep {
      from {
        translate: -100%;
      }
      to {
        translate: 340%;
      }
    }
    @media (prefers-reduced-motion: reduce) {
      [part='fill'] {
        animation: none !important;
      }
    }
  `;

  declare delay: string | undefined;

  #loading: Snapshot['loading'];
  #failure: ErrorDetail | undefined;

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('section')?.focus(options);
  }

  /** @internal */
  protected override join(visit: Visit, session: Session): Stop[] {
    if (visit.kind !== 'lifetime') {
      complain(
        this,
        'It is inside a stage, which it would have to cover. Move it directly into <flow-root>.',
      );
      return [];
    }
    const { flow, screens, root } = session;
    const delay = checked(this, () => parseTime(this.delay, 'delay')) ?? DEFAULT_DELAY_MS;
    let cancelDelay: Stop | undefined;

    const show = (shown: boolean): void => {
      cancelDelay?.();
      cancelDelay = undefined;
      if (!shown) this.#failure = undefined;
      setState(this, 'active', shown);
      setState(this, 'failed', !!this.#failure);
      this.inert = !shown;
      this.requestUpdate();
      this.performUpdate();
      if (shown || screens.curtain === this) screens.curtain = shown ? this : undefined;
      if (shown) screens.focus.settle();
    };
    const follow = ({ loading }: Snapshot): void => {
      const showing = screens.curtain === this;
      if (loading) {
        this.#loading = loading;
        this.#failure = undefined;
        if (showing) show(true);
        else cancelDelay ??= visit.after(delay, () => show(true));
      } else if (showing ? !this.#failure : cancelDelay || !this.inert) show(false);
    };
    const fail = ({ detail, target }: CustomEvent<ErrorDetail>): void => {
      if (detail.hook !== 'load' || rootOf(target as Node) !== root) return;
      this.#failure = detail;
      show(true);
      const retry = this.renderRoot.querySelector('button');
      if (this.shadowRoot?.activeElement) retry?.focus({ preventScroll: true });
    };
    const hear = (event: CustomEvent<ControlEvent>): void => {
      const { actions, pressed, repeat } = event.detail;
      if (!pressed || repeat || !actions.includes('back') || !this.#failure || !this.#wayBack) return;
      event.preventDefault();
      this.#wayBack();
    };

    this.#hide = () => show(false);
    show(false);
    follow(flow.snapshot);
    return [
      this.#hide,
      flow.subscribe(follow),
      visit.on(root, 'flow-error', fail),
      visit.on(this, 'flow-input', hear),
    ];
  }

  protected override render(): TemplateResult {
    return html`<section tabindex="-1">${this.#failure ? this.#renderFailure() : this.#renderProgress()}</section>`;
  }

  protected override updated(): void {
    const progress = String(this.#loading?.progress ?? '');
    this.renderRoot.querySelector('section')?.style.setProperty('--progress', progress);
  }

  #hide = (): void => {};

  /** What Back does: show the screen beneath or, if that is none or a cutscene that has ended, go to the first stage. */
  get #wayBack(): (() => unknown) | undefined {
    if (!this.session) return undefined;
    const { screens, registry, flow } = this.session;
    const beneath = screens.stage?.element;
    if (
      flow.substages.length ||
      (beneath && !beneath.querySelector('flow-cutscene,flow-splash,flow-credits'))
    )
      return this.#hide;
    const { first } = registry;
    return first && first !== this.#failure?.stage && first !== flow.stage
      ? () => flow.transition(first)
      : undefined;
  }

  #renderProgress(): TemplateResult {
    const progress = this.#loading?.progress;
    const label = this.text('Loading…');
    return html`<slot>${label}</slot>
      <div
        part="bar"
        role="progressbar"
        aria-label=${label}
        aria-valuenow=${progress === undefined ? nothing : Math.round(progress * 100)}
      >
        <div part="fill"></div>
      </div>`;
  }

  #renderFailure(): TemplateResult {
    const retry = html`<button part="button" @click=${this.#failure?.retry}>${this.text('Retry')}</button>`;
    const back = html`<button part="button" @click=${this.#wayBack}>${this.text('Back')}</button>`;
    return html`<p role="alert">${this.text('Loading failed. Check your connection and try again.')}</p>
      <flow-menu row>
        ${this.#failure?.retry ? retry : nothing}
        ${this.#wayBack ? back : nothing}
      </flow-menu>`;
  }
}

define('flow-loading', FlowLoading);

declare global {
  interface HTMLElementTagNameMap {
    'flow-loading': FlowLoading;
  }
}
