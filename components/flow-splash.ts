import { css, type CSSResultGroup } from '@lit/reactive-element';
import { html, type TemplateResult } from 'lit/html.js';
import type { Visit } from '../src/flow/index.js';
import { define } from '../src/shell/element/index.js';
import { FlowCutscene } from './flow-cutscene.js';

const DEFAULT_MS = 2600;

/**
 * An animated logo card. It is a `flow-cutscene`, and takes the same attributes.
 *
 * @tag flow-splash
 * @attr {string} next - The stage to go to.
 * @attr {string} duration - A CSS time. Default: 2.6s.
 * @attr {string} skip - `press` (the default), `hold` or `none`.
 * @slot - The studio's name, or an image.
 * @slot mark - Replaces the emblem above it.
 * @csspart card - The emblem and the name.
 * @csspart hint - The line that says how to skip.
 */
export class FlowSplash extends FlowCutscene {
  static override styles: CSSResultGroup = [
    FlowCutscene.styles,
    css`
      :host {
        --glow: var(--flow-accent, #ffc94d);
        color: var(--flow-text, #f2f4ff);
        font-family: var(--flow-font, system-ui, sans-serif);
        background: radial-gradient(circle at 50% 42%, color-mix(in srgb, var(--glow) 16%, transparent), transparent 55%)
          var(--flow-background, #0b0e1f);
      }
      [part='card'] {
        display: grid;
        justify-items: center;
        gap: 0.7em;
        padding: 0 1em;
        font-size: 7.5cqmin;
        font-weight: 700;
        letter-spacing: 0.16em;
        text-align: center;
        text-transform: uppercase;
      }
      ::slotted(img),
      ::slotted(svg) {
        max-width: 60cqw;
        max-height: 40cqh;
      }
      .mark {
        width: 2.6em;
        rotate: none;
        overflow: visible;
        stroke: var(--glow);
        stroke-width: 1.2;
        filter: drop-shadow(0 0 0.25em color-mix(in srgb, var(--glow) 60%, transparent));
      }
      .ring {
        stroke-dasharray: 1;
        animation: draw 1s ease-in-out backwards;
      }
      .star {
        fill: var(--glow);
        stroke: none;
        animation: burst 0.8s 0.3s cubic-bezier(0.2, 1.5, 0.5, 1) backwards;
      }
      .name {
        animation: rise 0.9s 0.35s cubic-bezier(0.2, 0.8, 0.2, 1) backwards;
      }
      @keyframes draw {
        from {
          stroke-dashoffset: 1;
        }
      }
      @keyframes burst {
        from {
          transform: scale(0) rotate(-90deg);
        }
      }
      @keyframes rise {
        from {
          opacity: 0;
          translate: 0 0.5em;
          filter: blur(0.15em);
        }
      }
      @media (prefers-reduced-motion: reduce) {
        * {
          animation: none !important;
        }
      }
    `,
  ];

  protected override prepare(_visit: Visit, ms = DEFAULT_MS): number {
    return ms;
  }

  protected override renderScene(): TemplateResult {
    const emblem = html`<svg class="mark" viewBox="-16 -16 32 32" aria-hidden="true">
      <path class="ring" pathLength="1" d="M0-15A15 15 0 0 1 0 15 15 15 0 0 1 0-15" />
      <path class="star" d="M0-11Q1.5-1.5 11 0 1.5 1.5 0 11-1.5 1.5-11 0-1.5-1.5 0-11" />
    </svg>`;
    const hasLogo = this.querySelector(':scope > :is(img,svg,picture)');
    return html`<div part="card">
      <slot name="mark">${hasLogo ? '' : emblem}</slot>
      <div class="name"><slot></slot></div>
    </div>`;
  }
}

define('flow-splash', FlowSplash);

declare global {
  interface HTMLElementTagNameMap {
    'flow-splash': FlowSplash;
  }
}
