import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import {
  define,
  FlowElement,
  followVolume,
  onAbort,
  parseVolume,
  reportAuthoringError,
  rootOf,
  type Joined,
} from '../src/shell/element/index.js';
import { SoundBoard } from './sounds/sound-board.js';

const KINDS = ['move', 'confirm', 'back'] as const;
type Kind = (typeof KINDS)[number];

/** The events that have had their sound, from a layer's element, which wins over the root's. */
const sounded = new WeakSet<Event>();

/**
 * Gives menus their sounds: directly in the root, all of them; in a stage or substage, that one's.
 *
 * @tag flow-sounds
 * @attr {string} move - The file for moving to an item, stepping its value or switching tabs.
 * @attr {string} confirm - The file for choosing an item.
 * @attr {string} back - The file for backing out of a screen.
 * @attr {string} volume - The settings that it follows, multiplied: each a number from 0 to 1, or a boolean.
 */
export class FlowSounds extends FlowElement {
  static override properties: PropertyDeclarations = { move: {}, confirm: {}, back: {}, volume: {} };

  // Not `none`: an element left open by a self-closing tag holds all that follows it.
  static override styles: CSSResultGroup = css`
    :host {
      display: contents;
    }
  `;

  declare move: string | undefined;
  declare confirm: string | undefined;
  declare back: string | undefined;
  declare volume: string | undefined;

  readonly #reported = new Set<string>();

  protected override join({ visit, shell, signal }: Joined): void {
    if (!KINDS.some((kind) => typeof this[kind] === 'string'))
      reportAuthoringError(
        this,
        'It has no sounds. Give it a file for move, confirm or back, as in move="tick.wav".',
      );
    const board = SoundBoard.of(shell.flow.lifetime);
    let volume = 1;
    onAbort(
      signal,
      followVolume(visit, parseVolume(this, this.volume), (level) => (volume = level)),
    );
    for (const kind of KINDS) {
      const play = (event: Event): void => {
        const src = this[kind]?.trim();
        if (src === undefined || sounded.has(event) || rootOf(event.target as Node) !== shell.root) return;
        sounded.add(event);
        board.play(src, volume);
        this.#load(board, kind, signal);
      };
      visit.on(visit.element, `flow-menu-${kind}`, play, { signal });
      this.#load(board, kind, signal);
    }
  }

  #load(board: SoundBoard, kind: Kind, signal: AbortSignal): void {
    const src = this[kind]?.trim();
    if (!src) return;
    board.load(src).catch(({ message }: Error) => {
      if (signal.aborted || this.#reported.has(src)) return;
      this.#reported.add(src);
      reportAuthoringError(
        this,
        `Its ${kind} sound did not load (${message}). Check the path, and that the page is served and not opened from a file; every browser plays WAV and MP3.`,
      );
    });
  }
}

define('flow-sounds', FlowSounds);

declare global {
  interface HTMLElementTagNameMap {
    'flow-sounds': FlowSounds;
  }
}
