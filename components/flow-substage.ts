import type { PropertyDeclarations } from '@lit/reactive-element';
import { define, flag } from '../src/shell/element/define.js';
import { LayerElement } from '../src/shell/layers/layer-element.js';

/**
 * An overlay that can open over any stage: a dialog, named by its first heading, that pauses what is beneath.
 *
 * @tag flow-substage
 * @attr {string} name - The name that requests use.
 * @attr {string} src - A module whose default export is the stage object.
 * @attr {boolean} preload - Fetches that module as soon as the root starts.
 * @attr {string} effect - `fade`, `slide` or `iris`.
 * @attr {boolean} play - Marks it as gameplay. `play="false"` denies that it is.
 * @attr {boolean} live - The layers beneath keep running.
 * @attr {boolean} no-dismiss - `back` does not close it.
 * @fires flow-enter - After `enter`.
 * @fires flow-exit - After `exit` and cleanup.
 * @fires flow-menu-back - The player backed out of it.
 * @cssprop [--flow-effect-duration=300ms] - How long the effect takes.
 * @cssstate active - It has a visit.
 * @cssstate covered - Another layer is on top.
 * @cssstate paused - Its visit is paused.
 * @cssstate loading - Its load is under way.
 * @cssstate entering - It is arriving.
 * @cssstate leaving - It is going.
 */
export class FlowSubstage extends LayerElement {
  static override properties: PropertyDeclarations = {
    live: flag('live'),
    noDismiss: flag('no-dismiss'),
  };

  declare live: boolean | undefined;
  declare noDismiss: boolean | undefined;
}

define('flow-substage', FlowSubstage);

declare global {
  interface HTMLElementTagNameMap {
    'flow-substage': FlowSubstage;
  }
}
