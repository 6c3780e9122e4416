import {
  css,
  type CSSResultGroup,
  type PropertyDeclarations,
  type ReactiveElement,
} from '@lit/reactive-element';
import type { Clock } from '../src/flow/clock.js';
import type { Flow } from '../src/flow/flow.js';
import type { Context, Stop } from '../src/flow/types.js';
import type { Visit } from '../src/flow/visit.js';
import type { Input } from '../src/input/input.js';
import { define, flag } from '../src/shell/element/define.js';
import { pauseOnBlur, pauseWhenHidden } from '../src/shell/element/pause-sources.js';
import type { Forbidden, PauseSource, RootElement, Strings } from '../src/shell/element/shell.js';
import { SlotElement } from '../src/shell/element/slot-element.js';
import { FlowController } from '../src/shell/root/flow-controller.js';
import { RootStorage } from '../src/shell/root/root-storage.js';
import type { SettingsStorage } from '../src/storage/format.js';
import type { Saves } from '../src/storage/saves.js';
import type { Settings } from '../src/storage/settings.js';
import './flow-menu.js';
import './flow-stage.js';
import './flow-substage.js';

/**
 * Runs the flow that its stages and substages declare.
 *
 * @tag flow-root
 * @attr {string} initial - The stage to start in. Default: the first.
 * @attr {string} initial-data - JSON for that stage.
 * @attr {boolean} manual - Waits for `start()`.
 * @attr {string} name - The key under which settings and saves are stored.
 * @attr {number} save-version - The game's own version of its saves. Default: 1.
 * @attr {string} url-start - The stages that `?stage=` may start, with `?data=` as JSON.
 * @attr {boolean} history - Makes the browser's Back do `back`, or in play `pause`.
 * @attr {string} orientation - `landscape` or `portrait`. A phone that is held the other way is asked to turn.
 * @attr {boolean} muted - Turns off all of the game's sound.
 * @attr {string} language - The player's language, where you know it better than the browser does.
 * @slot - Stages and substages. Other children stay throughout, above them.
 * @slot backdrop - Stays throughout, beneath the stage, and gets the pointer through its empty areas.
 * @fires flow-before-change - Before anything loads or exits. Cancel it to veto the change.
 * @fires flow-change - A change is complete.
 * @fires flow-request - A control is about to make its request. Cancel it to hold that back until `proceed()`.
 * @fires flow-progress - A load started or reported progress.
 * @fires flow-error - A hook threw, a load or storage failed, or the markup has a mistake. Cancel it to keep it from the console.
 * @fires flow-end - `flow-quit` ended the flow.
 * @csspart turn - The notice to turn the phone.
 * @cssstate loading - A load is under way.
 * @cssstate paused - The flow has a pause reason.
 * @cssstate suspended - `suspend()` is in force.
 * @cssstate unsaved - Changes are not reaching storage.
 * @cssstate alone - Nothing else in the body takes up room.
 * @cssstate keyboard - The player last used the keyboard or mouse.
 * @cssstate pad - The player last used a pad.
 * @cssstate pad-missing - A pad that has a seat is not connected.
 * @cssstate touch - The player last used a finger or pen.
 */
export class FlowRoot extends SlotElement implements RootElement {
  static override properties: PropertyDeclarations = {
    name: {},
    initial: {},
    manual: flag('manual'),
    saveVersion: { attribute: 'save-version' },
    urlStart: { attribute: 'url-start' },
    initialData: { attribute: false },
    context: { attribute: false },
    clock: { attribute: false },
    storage: { attribute: false },
    strings: { attribute: false },
    history: flag('history'),
    orientation: {},
    muted: flag('muted'),
    language: {},
    pauseSources: { attribute: false },
    forbidden: { attribute: false },
  };

  // Fullscreen leaves the page's background behind, so the root takes one against which its text shows.
  static override styles: CSSResultGroup = css`
    :host {
      display: block;
      position: relative;
      width: 100%;
      aspect-ratio: 16 / 9;
      max-height: 100dvh;
      box-sizing: border-box;
      contain: strict;
      container-type: size;
      overflow: clip;
    }
    :host(:fullscreen) {
      background-color: oklch(from currentColor calc(1 - round(l, 1)) 0 0);
    }
    :host([hidden]) {
      display: none;
    }
    p[part] {
      position: absolute;
      inset: 0;
      z-index: 2147483647;
      display: grid;
      place-content: center;
      margin: 0;
      padding: 2em;
      color: var(--flow-text, #f2f4ff);
      background: var(--flow-background, #0b0e1f);
      font-size: 20px;
      text-align: center;
    }
    ::slotted([slot='backdrop']) {
      position: absolute;
      inset: 0;
      z-index: -1001;
      width: 100%;
      height: 100%;
    }
  `;

  declare name: string | undefined;
  declare initial: string | undefined;
  declare manual: boolean | undefined;
  declare saveVersion: number | string | undefined;
  declare urlStart: string | undefined;
  /** Data for the first stage. It wins over the attribute. */
  declare initialData: unknown;
  /** The object that every visit shares. */
  declare context: Context;
  /** The source of time. Set it before the root is connected. */
  declare clock: Clock | undefined;
  /** Where settings and saves are kept. Default: `localStorage`. */
  declare storage: SettingsStorage | undefined;
  /** Translations, keyed by their source text. */
  declare strings: Strings | undefined;
  declare history: boolean | undefined;
  declare orientation: string | undefined;
  declare muted: boolean | undefined;
  declare language: string | undefined;
  /** What pauses the game from outside. Default: `[pauseWhenHidden, pauseOnBlur]`. */
  declare pauseSources: readonly PauseSource[];
  /** What the site that hosts the game forbids, such as `fullscreen`. A portal sets it. */
  declare forbidden: readonly Forbidden[];

  /** The flow's lifetime, while it runs. */
  visit: Visit | undefined;

  readonly #stored = new RootStorage(this);
  /** They outlast a quit and a new start. */
  readonly #suspensions = new Set<{ readonly reason: string; end: Stop }>();
  #controller: FlowController | undefined;
  #stopping: Promise<unknown> | undefined;

  constructor() {
    super();
    this.context = {} as Context;
    this.forbidden = [];
    this.pauseSources = [pauseWhenHidden, pauseOnBlur];
  }

  /** What runs the flow, and is the shell of the elements in it. */
  get controller(): FlowController {
    if (!this.#controller) {
      this.#controller = new FlowController(this, this.#stored);
      for (const suspension of this.#suspensions)
        suspension.end = this.#controller.suspend(suspension.reason);
    }
    return this.#controller;
  }

  /** The flow. Its stages are known once `ready` has resolved. */
  get flow(): Flow {
    return this.controller.flow;
  }

  /** The bindings, the devices and the one last used. */
  get input(): Input {
    return this.controller.input;
  }

  /** The player's stored choices. */
  get settings(): Settings {
    this.#stored.update(true);
    return this.#stored.settings;
  }

  /** The player's stored progress. */
  get saves(): Saves {
    this.#stored.update(true);
    return this.#stored.saves;
  }

  /** Resolves when the root has read its stages and, if it has been started, its first change has settled. */
  get ready(): Promise<void> {
    return this.controller.ready;
  }

  /** Enters the first stage of a `manual` root, or starts afresh after `flow-quit`. */
  start(): Promise<boolean> {
    if (this.controller.ended) {
      this.#stop();
      void this.controller.connect(this.#stopping);
    }
    return this.controller.enterFirstStage();
  }

  /** Pauses the flow and turns off all sound and input, as for an ad. Returns a function that ends that. */
  suspend(reason: string): Stop {
    const suspension = { reason, end: this.controller.suspend(reason) };
    this.#suspensions.add(suspension);
    return () => {
      this.#suspensions.delete(suspension);
      suspension.end();
    };
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stored.attach();
    void this.controller.connect(this.#stopping);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // It may only be moving.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#stop();
      // Afterwards, so that what the last exits save is not left waiting.
      void this.#stopping?.then(() => this.isConnected || this.#stored.detach());
    });
  }

  /** @internal The shell hears at once, so that a mute is not heard late. */
  override requestUpdate(...change: Parameters<ReactiveElement['requestUpdate']>): void {
    super.requestUpdate(...change);
    if (!this.hasUpdated) return;
    this.#stored.update();
    this.#controller?.update();
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const shadow = super.createRenderRoot();
    shadow.prepend(Object.assign(document.createElement('slot'), { name: 'backdrop' }));
    return shadow;
  }

  #stop(): void {
    const controller = this.#controller;
    this.#stopping = Promise.all([this.#stopping, controller?.stop()]);
    this.#controller = undefined;
  }
}

define('flow-root', FlowRoot);

declare global {
  interface HTMLElementTagNameMap {
    'flow-root': FlowRoot;
  }
}
