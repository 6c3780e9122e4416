// `stageflow/portal`
import { css, type CSSResultGroup } from '@lit/reactive-element';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { Stop } from '../src/flow/index.js';
import {
  catchAndReport,
  cleanName,
  closest,
  define,
  emit,
  FlowLitElement,
  onAbort,
  parseAd,
  reportAuthoringError,
  rootOf,
  setState,
  swallow,
  translate,
  visitOf,
  type FlowEventMap,
  type Joined,
  type Shell,
} from '../src/shell/element/index.js';
import { Connection } from './portal/connection.js';
import { findPortal } from './portal/find-portal.js';
import type { Portal } from './portal/portal.js';

export type { Portal, PortalHost } from './portal/portal.js';

const NOTICE_MS = 3000;

interface Live {
  readonly shell: Shell;
  readonly connection: Connection;
  readonly end: AbortController;
}

/**
 * Keeps the rules of Poki, CrazyGames or YouTube Playables, whichever's script the page has loaded. With none it does
 * nothing. Put one directly in the root.
 *
 * @tag flow-portal
 * @fires flow-late-reward - A reward was earned after `rewardedAd` had given up on its ad.
 * @csspart wait - What covers the game from the request for an ad until its end.
 * @csspart notice - What says that a rewarded ad could not be had.
 * @cssstate ads - The portal may have ads.
 */
export class FlowPortal extends FlowLitElement {
  static override styles: CSSResultGroup = css`
    :host {
      position: absolute;
      inset: 0;
      z-index: 2;
      display: grid;
      pointer-events: none;
    }
    [part='wait'] {
      display: grid;
      place-content: center;
      outline: none;
      background: #000b;
      color: #fff;
      pointer-events: auto;
      /* Most requests have no ad, and answer at once. */
      animation: appear 0.2s 0.25s backwards;
    }
    [role='status'] {
      position: absolute;
      inset: auto 1em 1em;
      display: grid;
      justify-items: center;
    }
    [part='notice'] {
      padding: 0.4em 1em;
      border-radius: var(--flow-radius, 0.5em);
      color: var(--flow-text, #f2f4ff);
      background: var(--flow-surface, #1c2344);
    }
    @keyframes appear {
      from {
        opacity: 0;
      }
    }
  `;

  /** Before any other element can read the browser's language or storage. */
  static override beforeStart(element: Element, shell: Shell): void {
    if (element instanceof FlowPortal && element.parentElement === shell.root) element.#connect(shell);
  }

  /** A portal of your own, in place of the one that would be found. Set it before the root starts. */
  declare adapter: Portal | undefined;

  #live: Live | undefined;
  #blocked = false;
  #hideNotice: Stop | undefined;

  /** `poki`, `crazygames` or `youtube`. Undefined off a portal. */
  get name(): string | undefined {
    return this.#live?.connection.portal?.name;
  }

  /** Offers an ad break. It resolves when the game may go on, ad or no ad, and never rejects. */
  async ad(): Promise<void> {
    await this.#live?.connection.ad();
  }

  /** Shows an ad that the player has asked for. It resolves true only if they earned the reward, which `id` names. */
  rewardedAd(id = 'reward'): Promise<boolean> {
    return this.#offerReward(id, () => emit(this, 'flow-late-reward', { id }));
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector<HTMLElement>('[part=wait]')?.focus(options);
  }

  protected override join({ visit, shell, signal }: Joined): void {
    if (visit.kind !== 'lifetime')
      return reportAuthoringError(
        this,
        'It is inside a stage, and is needed throughout. Move it directly into <flow-root>.',
      );
    const { end } = this.#connect(shell);
    visit.on(shell.root, 'flow-request', (event) => this.#requested(event), { signal });
    visit.on(shell.root, 'click', (event) => this.#refuseFreeReward(event), { capture: true, signal });
    onAbort(signal, () => {
      end.abort();
      this.#live = this.#hideNotice = undefined;
    });
  }

  protected override render(): TemplateResult {
    const wait = html`<div part="wait" tabindex="-1">${translate(this, 'Loading…')}</div>`;
    const notice = html`<span part="notice">${translate(this, 'There is no ad to watch just now.')}</span>`;
    return html`${this.#blocked ? wait : nothing}<div role="status">${this.#hideNotice ? notice : nothing}</div>`;
  }

  #connect(shell: Shell): Live {
    if (this.#live?.shell === shell) return this.#live;
    const end = new AbortController();
    const view = {
      block: (blocked: boolean): void => {
        this.#blocked = blocked;
        this.requestUpdate();
        this.performUpdate();
        if (blocked) shell.cover(this, 'ad');
        else shell.uncover(this);
      },
      changed: (): void => setState(this, 'ads', !!this.#live?.connection.hasAds),
      report: (problem: unknown): void => reportAuthoringError(this, problem),
    };
    const connection = new Connection(shell, this.adapter ?? findPortal(), view, end.signal);
    return (this.#live = { shell, connection, end });
  }

  #requested(event: FlowEventMap['flow-request']): void {
    const control = event.composedPath()[0] as HTMLElement;
    const kind = catchAndReport(control, () => parseAd(control.getAttribute('data-flow-ad')));
    const { proceed } = event.detail;
    if (!kind || event.defaultPrevented || rootOf(control) !== rootOf(this)) return;
    if (kind === 'break' && !this.#live?.connection.hasAds) return;
    event.preventDefault();
    if (kind === 'break') return void this.ad().then(proceed);
    const id = cleanName(control.id || visitOf(control)?.name) || 'reward';
    void this.#offerReward(id, proceed).then((earned) => earned && proceed());
  }

  /** Only a request waits for the ad. A click's handler would give its reward for nothing. */
  #refuseFreeReward(event: Event): void {
    const control = closest(event.composedPath()[0] as Node, '[data-flow-ad*=rewarded i]');
    if (!control?.onclick) return;
    swallow(event);
    reportAuthoringError(
      control,
      'Its onclick would run before the ad. Give the reward in the stage that its request leads to, or drop data-flow-ad and await portal.rewardedAd().',
    );
  }

  async #offerReward(id: string, onLate: () => void): Promise<boolean> {
    const late = (): void => {
      this.#setNotice(false);
      onLate();
    };
    const { shown, earned } = (await this.#live?.connection.rewardedAd(id, late)) ?? {};
    // The player chose to watch one, and would think the button broken.
    if (!shown && !earned && !this.#blocked && this.name) this.#setNotice(true);
    return !!earned;
  }

  #setNotice(shown: boolean): void {
    this.#hideNotice?.();
    this.#hideNotice = shown ? this.visit?.after(NOTICE_MS, () => this.#setNotice(false)) : undefined;
    this.requestUpdate();
  }
}

define('flow-portal', FlowPortal);

declare global {
  interface HTMLElementTagNameMap {
    'flow-portal': FlowPortal;
  }
}
