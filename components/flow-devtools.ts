import {
  css,
  html,
  LitElement,
  nothing,
  type CSSResultGroup,
  type PropertyDeclarations,
  type PropertyValues,
  type TemplateResult,
} from 'lit';
import { define, flag, reportAuthoringError, rootOf } from '../src/shell/element/index.js';
import { keyOf, mermaidOf, type FlowNode } from '../src/tools/check.js';
import { describe, Inspection } from './devtools/inspection.js';
import { fetchPresets, Launches, type Launch } from './devtools/launches.js';
import { Passwords } from './devtools/passwords.js';
import { boundControls, boundValues, storedValues } from './devtools/values.js';
import type { FlowRoot } from './flow-root.js';
import './flow-root.js';

/** Values change with no event, so an open panel looks this often. */
const LOOK_EVERY_MS = 300;

/**
 * Shows a running flow, checks it, and jumps to any stage. For authors: import it from `stageflow/devtools`,
 * in development only, and put it after the root.
 *
 * @tag flow-devtools
 * @attr {string} for - The id of the root. Default: the page's first.
 * @attr {string} presets - The URL of a JSON list of `{ label, stage, data }`, to share with a team.
 * @attr {boolean} open - Shows the panel.
 */
export class FlowDevtools extends LitElement {
  static override properties: PropertyDeclarations = { for: {}, presets: {}, open: flag('open') };

  static override styles: CSSResultGroup = css`
    :host {
      position: fixed;
      inset: auto 8px 8px auto;
      z-index: 2147483647;
      display: grid;
      justify-items: end;
      gap: 6px;
      color: #e6e9f5;
      font: 12px/1.4 ui-monospace, monospace;
      color-scheme: dark;
    }
    section {
      box-sizing: border-box;
      width: min(380px, 100vw - 16px);
      max-height: calc(100dvh - 52px);
      padding: 10px;
      overflow: auto;
      border: 1px solid #454c6b;
      border-radius: 6px;
      background: #151827;
    }
    h2 {
      margin: 10px 0 4px;
      color: #9aa4d0;
      font: inherit;
      text-transform: uppercase;
    }
    p,
    pre {
      max-height: 12em;
      margin: 2px 0;
      overflow: auto;
      font: inherit;
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
    form,
    .launch {
      display: flex;
      gap: 4px;
      margin: 2px 0;
    }
    textarea,
    .launch :first-child {
      flex: 1;
      min-width: 0;
      overflow: hidden;
      text-align: start;
      text-overflow: ellipsis;
    }
    button,
    select,
    textarea {
      font: inherit;
    }
    button {
      min-height: 24px;
      white-space: nowrap;
    }
    .problem {
      color: #ff9d9d;
    }
    svg {
      display: block;
      max-width: 100%;
      height: auto;
      margin: auto;
      fill: #9aa4d0;
      text-anchor: middle;
      dominant-baseline: central;
    }
    .arrow,
    rect {
      fill: #0000;
      stroke: #9aa4d0;
    }
    .arrow.substage {
      stroke-dasharray: 3;
    }
    g {
      fill: currentColor;
      cursor: pointer;
    }
    .open {
      fill: #151827;
    }
    .open rect {
      fill: #ffc94d;
    }
  `;

  declare for: string | undefined;
  declare presets: string | undefined;
  declare open: boolean | undefined;

  #watched: { root: FlowRoot; inspection: Inspection; launches: Launches } | undefined;
  #listening: AbortController | undefined;
  #presets: Launch[] = [];
  #error = '';
  /** Whether the change under way is a jump, and so no part of the game's flow. */
  #jumping = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    const listening = (this.#listening = new AbortController());
    const watch = (): void => this.#watch(listening.signal);
    if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', watch, listening);
    else queueMicrotask(watch);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listening?.abort();
    clearTimeout(this.#timer);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has('presets') || !this.presets) return;
    fetchPresets(this.presets).then(
      (presets) => {
        this.#presets = presets;
        this.requestUpdate();
      },
      (error: unknown) => reportAuthoringError(this, error),
    );
  }

  protected override render(): TemplateResult {
    return html`${this.open ? this.#renderPanel() : nothing}
      <button aria-expanded=${!!this.open} @click=${this.#toggle}>Flow</button>`;
  }

  protected override updated(): void {
    clearTimeout(this.#timer);
    if (this.open && this.isConnected) this.#timer = setTimeout(() => this.requestUpdate(), LOOK_EVERY_MS);
  }

  /** A click leaves the keyboard with the game. */
  readonly #toggle = ({ detail }: MouseEvent): void => {
    this.open = !this.open;
    if (detail) this.#watched?.root.controller.focus(true);
  };

  #watch(signal: AbortSignal): void {
    const root = (
      this.for ? document.getElementById(this.for) : (rootOf(this) ?? document.querySelector('flow-root'))
    ) as FlowRoot | null;
    if (!root?.controller)
      return reportAuthoringError(
        this,
        'It finds no <flow-root>. Put it on a page with one, and check its "for".',
      );
    const { inspection, launches } = (this.#watched = {
      root,
      inspection: new Inspection(root),
      launches: new Launches(root.name ?? '', new Passwords(root, signal).replacer),
    });
    root.addEventListener(
      'flow-error',
      ({ detail }) => {
        inspection.note(String(detail.error));
        this.#error = `${detail.hook ? `${detail.hook} failed${detail.stage ? ` in "${detail.stage}"` : ''}: ` : ''}${String(detail.error)}`;
      },
      { signal },
    );
    root.addEventListener(
      'flow-change',
      ({ detail, target }) => {
        if (target !== root) return;
        inspection.changed(detail, this.#jumping);
        this.#jumping = false;
        const { data } = root.flow.snapshot;
        if (detail.type === 'transition' && data !== undefined) launches.record({ stage: detail.to, data });
      },
      { signal },
    );
    for (const type of ['flow-change', 'flow-error', 'flow-end'])
      root.addEventListener(type, () => this.requestUpdate(), { signal });
    this.requestUpdate();
  }

  #renderPanel(): TemplateResult | typeof nothing {
    if (!this.#watched) return nothing;
    const { root, inspection, launches } = this.#watched;
    const { graph, diagram, problems } = inspection.read();
    const { visits } = root.controller;
    const values = {
      'Bound values': boundValues(root.controller),
      'Bound controls': boundControls(root.controller),
      Stored: storedValues(root.controller),
    };
    const lists = {
      Presets: this.#presets,
      Pinned: launches.list('pinned'),
      Recent: launches.list('recent'),
    };
    return html`<section aria-label="Flow devtools">
      ${diagram.render(
        visits.map((visit) => keyOf(visit as FlowNode)),
        (node) => this.#choose(node),
      )}
      ${problems.map(({ message }) => html`<p class="problem">${message}</p>`)}
      <h2>Stack</h2>
      ${visits.map(({ name, data }) => html`<p class="layer"><b>${name}</b> ${describe(data, 1)}</p>`)}
      <p class="status">${inspection.status}</p>
      ${Object.entries(values).map(([title, lines]) => html`<details><summary>${title}</summary><pre tabindex="0">${lines.join('\n') || 'Nothing'}</pre></details>`)}
      <h2>Jump</h2>
      <form @submit=${this.#submit}>
        <select aria-label="Stage">${graph.nodes.map(({ kind, name }) => (kind === 'stage' ? html`<option>${name}</option>` : nothing))}</select>
        <textarea aria-label="Data, as JSON" placeholder="Data, as JSON" rows="2"></textarea>
        <button>Go</button>
      </form>
      <p class="problem" role="alert">${this.#error}</p>
      ${Object.entries(lists).map(([title, list]) => (list.length ? html`<h2>${title}</h2>${list.map((launch) => this.#renderLaunch(launch, launches))}` : nothing))}
      <h2>Log</h2>
      <pre tabindex="0">${inspection.log.join('\n')}</pre>
      <details><summary>Mermaid</summary><pre tabindex="0">${mermaidOf(graph)}</pre></details>
    </section>`;
  }

  #renderLaunch(launch: Launch, launches: Launches): TemplateResult {
    const pin = (): void => {
      launches.togglePin(launch);
      this.requestUpdate();
    };
    return html`<div class="launch">
      <button @click=${() => this.#launch(() => structuredClone(launch))}>${launch.label ?? `${launch.stage} ${describe(launch.data)}`}</button>
      <button @click=${pin}>${launches.isPinned(launch) ? 'Unpin' : 'Pin'}</button>
    </div>`;
  }

  /** A click on the diagram fills the form in, with the data that the stage last had. */
  #choose({ kind, name }: FlowNode): void {
    const select = this.renderRoot.querySelector('select');
    const textarea = this.renderRoot.querySelector('textarea');
    if (kind !== 'stage' || !select || !textarea) return;
    select.value = name;
    textarea.value = describe(this.#watched?.inspection.lastData.get(name));
  }

  readonly #submit = (event: Event): void => {
    const [select, textarea] = (event.target as HTMLFormElement).elements as unknown as HTMLInputElement[];
    event.preventDefault();
    void this.#launch(() => ({ stage: select?.value ?? '', data: parseData(textarea?.value ?? '') }));
  };

  async #launch(read: () => Launch): Promise<void> {
    if (!this.#watched) return;
    const { root, launches } = this.#watched;
    try {
      const launch = read();
      if (root.flow.lifetime.over) await root.start();
      launches.record(launch);
      this.#error = '';
      this.#jumping = true;
      await root.flow.transition(launch.stage, launch.data, { unwind: true });
      root.controller.focus(true);
    } catch (error) {
      this.#error = (error as Error).message;
    }
    this.#jumping = false;
    this.requestUpdate();
  }
}

function parseData(text: string): unknown {
  try {
    return text.trim() ? JSON.parse(text) : undefined;
  } catch (error) {
    throw new SyntaxError(
      `The data is not valid JSON (${(error as Error).message}). Write it like {"level": 1}, with straight double quotes.`,
    );
  }
}

define('flow-devtools', FlowDevtools);

declare global {
  interface HTMLElementTagNameMap {
    'flow-devtools': FlowDevtools;
  }
}
