import type { ReactiveElement } from '@lit/reactive-element';
import type { Clock } from '../flow/clock.js';
import type { Context } from '../flow/types.js';
import type { Visit } from '../flow/visit.js';
import type { Input } from '../input/input.js';
import type { VisitInput } from '../input/visit-input.js';
import type { SettingsStorage } from '../settings/record.js';
import type { Settings } from '../settings/settings.js';
import type { FlowController } from './flow-controller.js';

/** What the shell needs of `<flow-root>`. */
export interface RootElement extends ReactiveElement {
  readonly controller: FlowController;
  readonly settings: Settings;
  readonly input: Input;
  readonly name: string | undefined;
  readonly initial: string | undefined;
  readonly initialData: unknown;
  readonly manual: boolean | undefined;
  readonly urlStart: string | undefined;
  context: Context;
  readonly clock: Clock | undefined;
  readonly storage: SettingsStorage | undefined;
  readonly strings: Readonly<Record<string, string>> | undefined;
  visit: Visit | undefined;
}

declare module '../flow/visit.js' {
  interface Visit<Data, Loaded, Shared> {
    /** In a `flow-root`: the stage or substage element, or for the lifetime the root. */
    element: HTMLElement;
    /** In a `flow-root`: the player's input, as this visit hears it. */
    input: VisitInput;
  }
}
