import { css, type CSSResultGroup } from '@lit/reactive-element';
import { html, type TemplateResult } from 'lit/html.js';
import type { Visit } from '../src/flow/index.js';
import { define, prefersReducedMotion } from '../src/shell/element/index.js';
import { FlowCutscene } from './flow-cutscene.js';

/** How long a line takes to cross the screen. */
const SCREEN_MS = 7000;

/**
 * A credits roll. It is a `flow-cutscene`, and takes the same attributes. Under reduced motion it turns pages.
 *
 * @tag flow-credits
 * @attr {string} next - The stage to go to.
 * @attr {string} duration - A CSS time. Default: 7s for each screen that it rolls.
 * @attr {string} skip - `press` (the default), `hold` or `none`.
 * @slot - The credits.
 * @csspart roll - The column that moves.
 * @csspart hint - The line that says how to skip.
 */
export class FlowCredits extends FlowCutscene {
  static override styles: CSSResultGroup = [
    FlowCutscene.styles,
    css`
      .window {
        position: absolute;
        inset: 0;
        container-type: size;
        mask: linear-gradient(transparent, #000 10%, #000 84%, transparent 94%);
      }
      [part='roll'] {
        padding: 0 1em;
        text-align: center;
      }
    `,
  ];

  protected override prepare(visit: Visit, ms: number | undefined): number {
    const roll = this.renderRoot.querySelector('[part=roll]') as HTMLElement;
    const screens = roll.offsetHeight / (this.offsetHeight || 1);
    const duration = ms ?? (screens + 1) * SCREEN_MS;
    // Pages overlap, so that a line cut by the edge of one is whole on the next.
    const pages = Math.ceil((screens - 0.7) / 0.6) + 1;
    const animation = prefersReducedMotion()
      ? roll.animate(
          { translate: ['0 12cqh', pages > 1 ? '0 calc(82cqh - 100%)' : '0 12cqh'] },
          { duration, fill: 'both', easing: `steps(${Math.max(pages, 2)}, jump-none)` },
        )
      : roll.animate({ translate: ['0 90cqh', '0 -100%'] }, { duration, fill: 'both' });
    // Left in place on exit, so that the roll does not jump back while an effect still shows it.
    for (const earlier of roll.getAnimations()) if (earlier !== animation) earlier.cancel();
    visit.defer(() => animation.pause());
    return duration;
  }

  protected override renderScene(): TemplateResult {
    return html`<div class="window"><div part="roll"><slot></slot></div></div>`;
  }
}

define('flow-credits', FlowCredits);

declare global {
  interface HTMLElementTagNameMap {
    'flow-credits': FlowCredits;
  }
}
