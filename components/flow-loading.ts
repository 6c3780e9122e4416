import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import {
  catchAndReport,
  define,
  FlowLitElement,
  onAbort,
  parseTime,
  reportAuthoringError,
  setState,
  translate,
  type Joined,
  type Loading,
} from '../src/shell/element/index.js';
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
 * @csspart button - Back, once a load is slow; and the choices after a failure.
 * @cssstate active - It is showing.
 * @cssstate failed - The load failed.
 */
export class FlowLoading extends FlowLitElement {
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
    flow-menu {
      min-height: max(2.1em, 44px);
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

  /** What it shows, or showed last and is fading from. */
  #loading: Loading | undefined;
  #retried = false;

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('section')?.focus(options);
  }

  protected override join({ visit, shell, signal }: Joined): void {
    if (visit.kind !== 'lifetime')
      return reportAuthoringError(
        this,
        'It is inside a stage, which it would have to cover. Move it directly into <flow-root>.',
      );
    const { clock } = shell;
    const delay = catchAndReport(this, () => parseTime(this.delay, 'delay')) ?? DEFAULT_DELAY_MS;
    let timer: number | undefined;
    let shown = false;

    const setShown = (on: boolean): void => {
      if (timer !== undefined) clock.clearTimeout(timer);
      timer = undefined;
      shown = on;
      setState(this, 'active', on);
      setState(this, 'failed', on && !!this.#loading?.failed);
      this.inert = !on;
      if (on) shell.cover(this, 'loading');
      else shell.uncover(this);
    };
    const draw = (): void => {
      if (!shown) return;
      this.requestUpdate();
      this.performUpdate();
      shell.focus();
      // Back appears under no key: the player may still be tapping one from the game.
      if (this.#loading?.failed && this.shadowRoot?.activeElement)
        this.renderRoot.querySelector('button')?.focus({ preventScroll: true });
    };
    const show = (): void => {
      setShown(true);
      draw();
    };
    const follow = (loading: Loading | undefined): void => {
      this.#retried &&= !!loading;
      if (!loading) return setShown(false);
      this.#loading = loading;
      if (shown || loading.failed) show();
      else timer ??= clock.setTimeout(show, delay);
    };

    onAbort(
      signal,
      shell.subscribe('loading', follow),
      shell.subscribe('canGoBack', draw),
      shell.subscribe('suspended', draw),
      () => setShown(false),
    );
  }

  protected override render(): TemplateResult {
    const { shell } = this;
    const { failed, retry, skip } = this.#loading ?? {};
    const button = (label: string, act: () => unknown): TemplateResult =>
      html`<button part="button" @click=${act}>${translate(this, label)}</button>`;
    const tryAgain = (): void => {
      this.#retried = true;
      retry?.();
    };
    // Some failures last as long as the page: Firefox never asks again for a module that another imports.
    const mayReload = failed && !skip && this.#retried && navigator.onLine;
    return html`<section tabindex="-1">
      ${failed ? html`<p role="alert">${translate(this, skip ? 'Your saved game could not be loaded.' : 'Loading failed. Check your connection and try again.')}</p>` : this.#renderProgress()}
      <flow-menu row>
        ${retry ? button('Retry', tryAgain) : nothing}
        ${shell?.top?.element === this && shell.canGoBack ? button(skip ? 'Play without saving' : 'Back', () => shell.back()) : nothing}
        ${mayReload ? button('Reload', () => location.reload()) : nothing}
      </flow-menu>
    </section>`;
  }

  protected override updated(): void {
    const progress = String(this.#loading?.progress ?? '');
    this.renderRoot.querySelector('section')?.style.setProperty('--progress', progress);
  }

  #renderProgress(): TemplateResult {
    const progress = this.#loading?.progress;
    const label = translate(this, 'Loading…');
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
}

define('flow-loading', FlowLoading);

declare global {
  interface HTMLElementTagNameMap {
    'flow-loading': FlowLoading;
  }
}
