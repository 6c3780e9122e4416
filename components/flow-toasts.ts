import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import { html, type TemplateResult } from 'lit/html.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Stop } from '../src/flow/index.js';
import {
  catchAndReport,
  define,
  FlowLitElement,
  onAbort,
  parseTime,
  reportAuthoringError,
  translate,
  type Joined,
  type ShellState,
} from '../src/shell/element/index.js';

const AT_ONCE = 3;
const LEAST_MS = 3000;
const MS_PER_LETTER = 70;

interface Toast {
  readonly text: string;
  readonly values: Readonly<Record<string, string | number>> | undefined;
  /** Stops its timer, which it has once it shows. */
  stop?: Stop | undefined;
}

/**
 * Shows short notices, such as "Level unlocked", which screen readers hear too. Put one directly in the root.
 * It takes no input, and waits while the game is suspended or its tab is hidden.
 *
 * @tag flow-toasts
 * @attr {string} duration - How long each stays. Default: 3s, and more for a long one.
 * @csspart toast - Each notice.
 */
export class FlowToasts extends FlowLitElement {
  static override readonly observedState: readonly (keyof ShellState)[] = ['strings', 'suspended', 'top'];
  static override properties: PropertyDeclarations = { duration: {} };

  static override styles: CSSResultGroup = css`
    :host {
      position: absolute;
      inset: max(0.6em, env(safe-area-inset-top)) 64px auto;
      z-index: 3;
      pointer-events: none;
    }
    div {
      display: grid;
      gap: 0.35em;
      justify-items: center;
    }
    p {
      margin: 0;
      padding: 0.4em 1em;
      border: max(1px, 0.07em) solid var(--flow-accent, #ffc94d);
      border-radius: var(--flow-radius, 0.5em);
      color: var(--flow-text, #f2f4ff);
      background: var(--flow-surface, #1c2344);
      box-shadow: 0 0.2em 0.8em #0006;
      text-align: center;
      overflow-wrap: anywhere;
    }
    @media (prefers-reduced-motion: no-preference) {
      p {
        animation: arrive 0.2s ease-out;
      }
    }
    @keyframes arrive {
      from {
        opacity: 0;
        translate: 0 -0.6em;
      }
    }
  `;

  declare duration: string | undefined;

  /** In order, each under its words. The first few show. */
  readonly #queue = new Map<string, Toast>();

  /** Queues a notice, unless the same one is there already. It is translated, and `values` fill its `{placeholders}`. */
  show(text: string, values?: Readonly<Record<string, string | number>>): void {
    if (typeof text !== 'string')
      throw new TypeError('<flow-toasts>: show() takes the text of the notice, as a string.');
    const key = JSON.stringify([text, values]);
    if (text.trim() && !this.#queue.has(key)) this.#queue.set(key, { text, values: values && { ...values } });
    this.requestUpdate();
  }

  protected override join({ visit, signal }: Joined): void {
    if (visit.kind !== 'lifetime')
      reportAuthoringError(
        this,
        'It is inside a stage, where notices would end with that. Move it directly into <flow-root>.',
      );
    onAbort(signal, () => {
      for (const toast of this.#queue.values()) toast.stop?.();
      this.#queue.clear();
    });
  }

  protected override render(): TemplateResult {
    const view = ([, { text, values }]: [string, Toast]): TemplateResult =>
      html`<p part="toast">${translate(this, text, values)}</p>`;
    return html`<div role="status" aria-atomic="false">${repeat(this.#showing, ([key]) => key, view)}</div>`;
  }

  /** A visit's timer stands still in a pause, so a notice is not missed in a hidden tab or behind an ad. */
  protected override updated(): void {
    for (const toast of this.#covered ? this.#queue.values() : []) {
      toast.stop?.();
      toast.stop = undefined;
    }
    for (const [key, toast] of this.#showing) {
      if (toast.stop) continue;
      const { length } = translate(this, toast.text, toast.values);
      const ms = catchAndReport(this, () => parseTime(this.duration, 'duration'));
      toast.stop = this.visit?.after(ms ?? Math.max(LEAST_MS, length * MS_PER_LETTER), () => {
        this.#queue.delete(key);
        this.requestUpdate();
      });
    }
  }

  /** By a screen such as the keys for a pad, which a notice would lie over. */
  get #covered(): boolean {
    const top = this.shell?.top;
    return !!top && !top.visit;
  }

  get #showing(): [string, Toast][] {
    const showing: [string, Toast][] = [];
    if (!this.shell || this.shell.suspended || this.#covered) return showing;
    for (const entry of this.#queue) if (showing.push(entry) === AT_ONCE) break;
    return showing;
  }
}

define('flow-toasts', FlowToasts);

declare global {
  interface HTMLElementTagNameMap {
    'flow-toasts': FlowToasts;
  }
}
