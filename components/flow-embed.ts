import {
  css,
  type CSSResultGroup,
  type PropertyDeclarations,
  type PropertyValues,
} from '@lit/reactive-element';
import type { LoadTools } from '../src/flow/index.js';
import {
  authoringError,
  closestWithRole,
  define,
  focusedElement,
  onAbort,
  parseVolume,
  reportAuthoringError,
  takesText,
  type FlowEventMap,
  type Joined,
} from '../src/shell/element/index.js';
import type { Size } from './canvas/fit.js';
import { GameView } from './canvas/game-view.js';
import { focusGame, keyTargetIn } from './embed/focus.js';
import { holdFrame } from './embed/frames.js';
import { addressOf, fetchPage, loaded } from './embed/loading.js';
import type { PageWindow } from './embed/page.js';
import { onLeaving, writePage } from './embed/written-page.js';

/**
 * Runs another page of the same origin as a stage's game, unchanged. In a pause its time and sound stand still.
 * Directly in a stage it fills the stage, beneath the stage's other content.
 *
 * @tag flow-embed
 * @attr {string} src - The game's page. It resolves against the document.
 * @attr {number} width - With `height`: the size of the game's window, which is then scaled to fit. Default: that of its box.
 * @attr {number} height - With `width`: the size of the game's window.
 * @attr {string} fit - `contain` (the default), `cover`, or `pixel` for whole-pixel scaling.
 * @attr {string} volume - The settings that its volume follows, multiplied.
 * @cssstate fills - It is directly in a stage or substage.
 * @csspart frame - The game's frame.
 * @csspart veil - What shows when the page did not load and there is no loading screen.
 */
export class FlowEmbed extends GameView {
  static override properties: PropertyDeclarations = { src: {}, volume: {} };

  // White, as a page is on its own, but not until it has loaded.
  static override styles: CSSResultGroup = [
    GameView.styles,
    css`
      iframe {
        position: absolute;
        inset: 0 auto auto 0;
        border: 0;
        outline: none;
        background: #fff;
        color-scheme: light;
        transform-origin: 0 0;
      }
      .loading {
        opacity: 0;
      }
      .loading,
      .paused {
        pointer-events: none;
      }
    `,
  ];

  declare src: string | undefined;
  declare volume: string | undefined;

  /** Resolves when the page has loaded. If the visit ends first it rejects, with an `AbortError` that is not reported. */
  ready: Promise<void> = Promise.resolve();

  #joined: Joined | undefined;
  #frame: HTMLIFrameElement | undefined;
  /** That of the game's window. */
  #size: Size | undefined;
  /** Set while its load has failed. */
  #retry: (() => unknown) | undefined;
  #failing = false;
  /** What the last load was for, and what ends it. */
  #opened: { readonly src: string | undefined; readonly end: AbortController } | undefined;

  /** The game's window, from before its first script. There `flowVisit` is the visit. */
  get window(): (Window & typeof globalThis) | undefined {
    return (this.#frame?.contentWindow as PageWindow | null) ?? undefined;
  }

  get keyTarget(): Element | undefined {
    return keyTargetIn(this.#frame?.contentDocument);
  }

  override focus(options?: FocusOptions): void {
    this.#frame?.focus(options);
  }

  protected override join(joined: Joined): void {
    const { visit, signal } = joined;
    if (visit.kind === 'lifetime')
      return reportAuthoringError(
        this,
        'It is outside any stage. Move it into a <flow-stage> or <flow-substage>.',
      );
    super.join(joined);
    this.#joined = joined;
    // The game may be ending its stage from one of its own callbacks, which must finish first.
    const close = visit.defer(() =>
      visit.over ? Promise.resolve().then(() => this.#close()) : this.#close(),
    );
    onAbort(signal, () => visit.over || close());
    const noteRetry = ({ detail }: FlowEventMap['flow-error']): void => {
      if (this.#failing && detail.hook === 'load') [this.#retry, this.#failing] = [detail.retry, false];
    };
    visit.on(visit.element, 'flow-error', noteRetry, { signal });
    const takeKeyboard = (): void => queueMicrotask(() => this.#takeKeyboard());
    visit.on(visit.element, 'click', takeKeyboard, { signal });
    visit.on(visit.element, 'focusin', ({ target }) => target === visit.element && takeKeyboard(), {
      signal,
    });
    onAbort(signal, visit.add({ pause: () => this.#setPaused(true), resume: () => this.#setPaused(false) }));
    this.#open();
  }

  protected override resized(): void {
    const frame = this.#frame;
    if (!frame) return;
    const { style } = frame;
    // A page that is resized in a pause clears its canvas, and cannot draw it again. So until then it is scaled.
    const { logical = frame.className === 'paused' ? this.#size : undefined, fit } = this.sizing;
    const shown = this.measure(logical, fit)?.shown;
    const size = (this.#size = logical ?? shown ?? this.#size);
    if (!size) return;
    style.width = `${size.width}px`;
    style.height = `${size.height}px`;
    if (shown)
      style.transform = `translate(${shown.left}px, ${shown.top}px) scale(${shown.width / size.width})`;
    style.imageRendering = fit === 'pixel' ? 'pixelated' : '';
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    if (this.#opened && this.#opened.src !== this.src && !this.visit?.over) this.#open();
  }

  /** Starts a load of the visit's. With `problem`, its first try fails with that. */
  #open(url = this.src, problem?: string): void {
    const joined = this.#joined as Joined;
    this.#close();
    const { end } = (this.#opened = { src: this.src, end: new AbortController() });
    this.ready = joined.visit.load(async (tools: LoadTools) => {
      const signal = AbortSignal.any([end.signal, tools.signal]);
      const known = problem;
      problem = undefined;
      if (signal.aborted) return;
      this.setNotice('load');
      onAbort(tools.signal, () => end.signal.aborted || joined.visit.over || this.#failed());
      try {
        if (known) throw new Error(known);
        await this.#load(addressOf(url), { ...joined, signal });
      } catch (error) {
        if (!signal.aborted) throw authoringError(this, (error as Error).message, error);
      }
    });
  }

  async #load(url: string, joined: Joined): Promise<void> {
    const { shell, signal } = joined;
    const written = shell.forbidden.includes('frames');
    const frame = (this.#frame = Object.assign(document.createElement('iframe'), { className: 'loading' }));
    if (!written) frame.src = url;
    const away = `Its page went to another origin, where it cannot be paused, or did not load. Open other sites in a new tab.`;
    frame.part = 'frame';
    frame.title = document.title || url;
    this.renderRoot.prepend(frame);
    this.resized();

    let shown = false;
    const failed: string[] = [];
    const arrived = new Promise<void>((resolve, reject) => {
      onAbort(signal, resolve);
      holdFrame(
        frame,
        { ...joined, volume: parseVolume(this, this.volume) },
        {
          began: (window) => shown || loaded(window, failed, shell.clock, signal).then(resolve, reject),
          scriptFailed: (script) => shown || failed.push(script),
          missed: (next) => written || this.#open(next),
          lost: () => written || (shown ? this.#open(this.src, away) : reject(new Error(away))),
        },
      );
    });
    arrived.catch(() => {});
    const response = await fetchPage(url, signal);
    if (written) {
      const window = frame.contentWindow as PageWindow;
      const bytes = new Uint8Array(await response.arrayBuffer());
      onLeaving(frame, signal, (next = url) => this.#open(next));
      writePage(window, url, bytes);
      await Promise.race([arrived, loaded(window, failed, shell.clock, signal)]);
    } else {
      response.body?.cancel().catch(() => {});
      await arrived;
    }
    if (signal.aborted) return;
    shown = true;
    frame.className = joined.visit.paused ? 'paused' : '';
    frame.title = frame.contentDocument?.title || frame.title;
    this.#takeKeyboard();
    if (frame.contentDocument?.hasFocus()) focusGame(frame.contentWindow as PageWindow);
  }

  #setPaused(paused: boolean): void {
    this.#frame?.classList.toggle('paused', paused);
    if (!paused) this.resized();
  }

  #failed(): void {
    this.#failing = true;
    this.#removeFrame();
    this.setNotice('load', {
      text: 'The game did not load. Click to try again.',
      act: () => this.#retry?.(),
    });
  }

  /** A key must not be lost to the layer, or to one of its buttons that was clicked. */
  #takeKeyboard(): void {
    const { shell, visit } = this;
    const focused = focusedElement();
    if (!shell?.playing || shell.top?.visit !== visit || !visit?.element.matches(':focus-within')) return;
    if (takesText(focused) || focused?.localName === 'select' || closestWithRole(focused, 'menu')) return;
    this.focus({ preventScroll: true });
  }

  #close(): void {
    this.#removeFrame();
    this.#opened?.end.abort();
    this.#opened = undefined;
    // A try that finds its load ended is done at once.
    this.#retry?.();
    this.#retry = undefined;
  }

  #removeFrame(): void {
    const frame = this.#frame;
    this.#frame = undefined;
    // Games save on this, and a frame that is removed gets only `pagehide` and `unload`.
    frame?.contentDocument?.defaultView?.dispatchEvent(new Event('beforeunload', { cancelable: true }));
    frame?.remove();
  }
}

define('flow-embed', FlowEmbed);

declare global {
  interface HTMLElementTagNameMap {
    'flow-embed': FlowEmbed;
  }
}
