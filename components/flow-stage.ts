import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import { define, flag } from '../src/shell/element/define.js';
import { LayerElement } from '../src/shell/layers/layer-element.js';

/**
 * One screen of the game. Content in a `<template>` is built on every entry; plain children are kept.
 *
 * @tag flow-stage
 * @attr {string} name - The name that requests use.
 * @attr {string} src - A module whose default export is the stage object.
 * @attr {boolean} preload - Fetches that module as soon as the root starts.
 * @attr {string} effect - `fade`, `slide` or `iris`.
 * @attr {string} pause-menu - The substage to open when the player pauses or is called away.
 * @attr {boolean} play - Marks it as gameplay. `play="false"` denies that it is.
 * @attr {boolean} backtracks - Remembers where it was entered from, so that `back` returns there.
 * @fires flow-enter - After `enter`.
 * @fires flow-exit - After `exit` and cleanup.
 * @fires flow-pause - Play stopped.
 * @fires flow-resume - Play goes on.
 * @cssprop [--flow-effect-duration=300ms] - How long the effect takes.
 * @cssstate active - It has a visit.
 * @cssstate covered - Another layer is on top.
 * @cssstate paused - Its visit is paused.
 * @cssstate loading - Its load is under way.
 * @cssstate entering - It is arriving. The state lasts as long as the animations that it starts on this element.
 * @cssstate leaving - It is going. Its content stays as long as the animations that this starts on this element.
 */
export class FlowStage extends LayerElement {
  static override properties: PropertyDeclarations = {
    pauseMenu: { attribute: 'pause-menu' },
    backtracks: flag('backtracks'),
  };

  static override styles: CSSResultGroup = [
    LayerElement.styles,
    css`
      :host {
        pointer-events: none;
      }
      slot {
        pointer-events: auto;
      }
    `,
  ];

  declare pauseMenu: string | undefined;
  declare backtracks: boolean | undefined;
}

define('flow-stage', FlowStage);

declare global {
  interface HTMLElementTagNameMap {
    'flow-stage': FlowStage;
  }
}
