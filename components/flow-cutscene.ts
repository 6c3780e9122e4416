import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { Visit } from '../src/flow/index.js';
import {
  catchAndReport,
  cleanName,
  closest,
  define,
  deviceKind,
  FlowLitElement,
  parseChoice,
  parseTime,
  prefersReducedMotion,
  reportAuthoringError,
  reportRejection,
  setState,
  translate,
  type Joined,
  type Role,
  type ShellState,
} from '../src/shell/element/index.js';
import { playAnimations, playMedia, removeMovement } from './cutscene/playback.js';
import { HOLD_MS, listenForSkip, SKIP_MODES, type SkipMode } from './cutscene/skipping.js';

/** How long a scene stays when nothing in it moves, so that it can be read. */
const READING_MS = 2000;

/**
 * Plays the CSS animations, Web Animations and media inside it, and then moves on.
 *
 * @tag flow-cutscene
 * @attr {string} next - The stage to go to, with the data that this one was entered with. Without it, a substage pops with `{ skipped }` and a `backtracks` stage goes back.
 * @attr {string} duration - A CSS time. Default: until its finite animations and media end, or 2s if it has none.
 * @attr {string} skip - `press` (the default), `hold` or `none`.
 * @slot - The scene.
 * @csspart hint - The line that says how to skip.
 * @csspart ring - The ring that fills while the player holds.
 */
export class FlowCutscene extends FlowLitElement {
  static override readonly registersAs: Role = 'cutscene';
  static override readonly observedState: readonly (keyof ShellState)[] = ['strings', 'device'];
  static override properties: PropertyDeclarations = { next: {}, duration: {}, skip: {} };

  static override styles: CSSResultGroup = css`
    :host {
      position: absolute;
      inset: 0;
      display: grid;
      place-items: center;
      align-content: center;
      overflow: clip;
      user-select: none;
      -webkit-user-select: none;
    }
    :host(:state(rewinding)) {
      display: none !important;
    }
    ::slotted(video) {
      position: absolute;
      width: 100%;
      height: 100%;
    }
    [part='hint'] {
      position: absolute;
      inset: auto max(1.4em, env(safe-area-inset-right)) max(1.2em, env(safe-area-inset-bottom)) auto;
      display: flex;
      align-items: center;
      gap: 0.6em;
      margin: 0;
      font-size: max(0.7em, 12px);
      color: var(--flow-muted, inherit);
    }
    svg {
      width: 1.8em;
      rotate: -90deg;
      fill: none;
      stroke: currentColor;
      stroke-width: 3;
    }
    circle {
      opacity: 0.3;
    }
    circle + circle {
      opacity: 1;
      stroke: var(--flow-accent, currentColor);
      stroke-dasharray: 1;
      stroke-dashoffset: 1;
    }
    :host(:state(holding)) circle + circle {
      stroke-dashoffset: 0;
      transition: stroke-dashoffset ${HOLD_MS}ms linear;
    }
  `;

  declare next: string | undefined;
  declare duration: string | undefined;
  declare skip: SkipMode | undefined;

  #mode: SkipMode = 'none';

  protected override async join(joined: Joined): Promise<void> {
    const { visit, signal } = joined;
    if (visit.kind === 'lifetime')
      return reportAuthoringError(
        this,
        'It is outside any stage. Move it into a <flow-stage> or <flow-substage>.',
      );
    this.#mode = catchAndReport(this, () => parseChoice(this.skip, 'skip', SKIP_MODES)) ?? 'press';
    if (this.#mode === 'none' && joined.shell.forbidden.includes('unskippable')) this.#mode = 'press';
    const ms = catchAndReport(this, () => parseTime(this.duration, 'duration'));
    let finishing = false;

    const finish = async (skipped: boolean): Promise<void> => {
      if (finishing || signal.aborted) return;
      finishing = true;
      await reportRejection(this, this.#moveOn(visit, skipped));
      if (signal.aborted) return;
      // If the next stage did not load, any press tries again.
      finishing = false;
      this.#mode = 'press';
      this.requestUpdate();
    };

    this.#rewind();
    this.requestUpdate();
    this.performUpdate();
    const length = this.prepare(visit, ms);
    const skippable = {
      scene: this,
      mode: () => this.#mode,
      holding: (held: boolean) => setState(this, 'holding', held),
      skip: () => void finish(true),
    };
    listenForSkip(skippable, joined);
    await this.#play(visit, length);
    await finish(false);
  }

  /** Starts what a ready-made scene draws. Returns how long it lasts, if that is fixed. */
  protected prepare(_visit: Visit, ms: number | undefined): number | undefined {
    return ms;
  }

  protected renderScene(): TemplateResult {
    return html`<slot></slot>`;
  }

  protected override render(): TemplateResult {
    return html`${this.renderScene()}${this.#mode === 'none' ? nothing : this.#renderHint()}`;
  }

  #renderHint(): TemplateResult {
    if (this.#mode === 'hold') {
      return html`<p part="hint">
        <svg part="ring" viewBox="-12 -12 24 24" aria-hidden="true"><circle r="10" /><circle r="10" pathLength="1" /></svg>
        ${translate(this, 'Hold to skip')}
      </p>`;
    }
    const device = this.shell?.device ?? 'keyboard';
    const hint =
      device === 'touch'
        ? 'Tap to skip'
        : `Press any ${deviceKind(device) === 'keyboard' ? 'key' : 'button'} to skip`;
    return html`<p part="hint">${translate(this, hint)}</p>`;
  }

  /** CSS animations start again only after a moment without a box, which kept content has not had. */
  #rewind(): void {
    setState(this, 'rewinding', true);
    this.getBoundingClientRect();
    setState(this, 'rewinding', false);
  }

  async #play(visit: Visit, ms: number | undefined): Promise<void> {
    const timed = visit.wait(ms ?? READING_MS);
    // Lets `enter` start its own animations first.
    await Promise.resolve();
    if (visit.over) return;
    const reduced = prefersReducedMotion();
    if (reduced) removeMovement(this);
    const media = playMedia(this, visit);
    if (ms !== undefined) return timed;
    const counts = (target: Element): boolean => !closest(target, '[part=hint]');
    const played = await Promise.all([media, playAnimations(this, visit, counts)]);
    // Under reduced motion, a page's styles often cut its animations to nothing.
    if (reduced || !played.some(Boolean)) await timed;
    await visit.wait(0);
  }

  async #moveOn(visit: Visit, skipped: boolean): Promise<boolean> {
    const next = cleanName(this.next);
    if (next) return visit.transition(next, visit.data);
    if (visit.kind === 'substage') return visit.popSubstage({ skipped });
    if (visit.flow.snapshot.history.length) return visit.backtrack();
    throw new Error('It has nowhere to go. Add next="…" with the name of a stage.');
  }
}

define('flow-cutscene', FlowCutscene);

declare global {
  interface HTMLElementTagNameMap {
    'flow-cutscene': FlowCutscene;
  }
}
