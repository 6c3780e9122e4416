// How each player's cursor looks, and where it is drawn.
import { css, type CSSResult } from '@lit/reactive-element';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { localBox, localSpace, translate } from '../../src/shell/element/index.js';
import type { Player } from './seating.js';

export const cursorStyles: CSSResult = css`
  [part~='cursor'] {
    position: absolute;
    margin: calc(-0.3em - var(--rank) * 0.16em);
    padding: calc(0.14em + var(--rank) * 0.16em);
    border: 0.16em dashed var(--colour);
    border-radius: calc(var(--flow-radius, 0.5em) + 0.3em);
    pointer-events: none;
    --colour: var(--flow-player-1, #ffc94d);
  }
  .colour-2 {
    --colour: var(--flow-player-2, #5fd4ff);
  }
  .colour-3 {
    --colour: var(--flow-player-3, #ff8fb1);
  }
  .colour-0 {
    --colour: var(--flow-player-4, #8be28b);
  }
  [part~='picked'] {
    border-style: solid;
  }
  [part='tag'] {
    position: absolute;
    bottom: 100%;
    left: calc(0.3em + var(--rank) * 3.1em);
    padding: 0 0.35em;
    border-radius: 0.3em 0.3em 0 0;
    color: #000;
    background: var(--colour);
    font-size: max(0.65em, 11px);
    font-weight: 800;
    white-space: nowrap;
  }
`;

export function renderCursor(host: HTMLElement, { number, picked }: Player): TemplateResult {
  return html`<div part="cursor player-${number}${picked ? ' picked' : ''}" class="colour-${number % 4}" aria-hidden="true">
    <span part="tag">${translate(host, 'P{player}', { player: String(number) })}${picked ? '✓' : nothing}</span>
  </div>`;
}

/** Lays each rendered cursor over its player's control. Those that share one are drawn around each other. */
export function placeCursors(host: HTMLElement, players: readonly Player[]): void {
  if (!players.length) return;
  const space = localSpace(host);
  host.shadowRoot?.querySelectorAll('div').forEach(({ style }, i) => {
    const { cursor } = players[i] as Player;
    const sharing = players.slice(0, i).filter((other) => other.cursor === cursor);
    for (const [side, length] of Object.entries(localBox(cursor, space)))
      style.setProperty(side, `${length}px`);
    style.setProperty('--rank', String(sharing.length));
  });
}
