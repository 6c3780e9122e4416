import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import {
  define,
  FlowElement,
  followVolume,
  onAbort,
  parseVolume,
  reportAuthoringError,
  type Joined,
} from '../src/shell/element/index.js';
import { Player } from './music/player.js';

/**
 * Loops a piece of music while its stage or substage is there; directly in the root, wherever no layer has its own.
 * The same `src` in the next stage plays on, and another crossfades. On a play screen it stands still in a pause.
 *
 * @tag flow-music
 * @attr {string} src - The sound file. An empty one is silence.
 * @attr {string} volume - The settings that it follows, multiplied: each a number from 0 to 1, or a boolean.
 */
export class FlowMusic extends FlowElement {
  static override properties: PropertyDeclarations = { src: {}, volume: {} };

  // Not `none`: an element left open by a self-closing tag holds all that follows it.
  static override styles: CSSResultGroup = css`
    :host {
      display: contents;
    }
  `;

  declare src: string | undefined;
  declare volume: string | undefined;

  protected override join({ visit, shell, signal }: Joined): void {
    if (typeof this.src !== 'string' && !this.hasAttribute('data-flow-bind'))
      return reportAuthoringError(this, 'It has no src. Add one, as in src="theme.mp3".');
    const player = Player.of(shell);
    const urlOf = (): string => (this.src?.trim() ? new URL(this.src.trim(), document.baseURI).href : '');
    let reported: string | undefined;
    const wish = {
      visit,
      volume: 1,
      get url(): string {
        return urlOf();
      },
      failed: (): void => {
        if (reported === wish.url || signal.aborted) return;
        reported = wish.url;
        reportAuthoringError(
          this,
          'Its file did not load, or this browser cannot play it. Check the path; every browser plays MP3.',
        );
      },
    };
    const setVolume = (volume: number): void => {
      wish.volume = volume;
      player.update();
    };
    onAbort(signal, followVolume(visit, parseVolume(this, this.volume), setVolume), player.add(wish));
  }

  protected override updated(): void {
    if (this.shell) Player.of(this.shell).update();
  }
}

define('flow-music', FlowMusic);

declare global {
  interface HTMLElementTagNameMap {
    'flow-music': FlowMusic;
  }
}
