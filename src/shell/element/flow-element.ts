import type { Stop } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';
import { register, type Role } from './roles.js';
import type { Shell, ShellState } from './shell.js';
import { SlotElement } from './slot-element.js';
import { shellOf } from './tree.js';
import { onAbort, VisitController, type Joined } from './visit-controller.js';

/** The base of an element that takes part in visits. It shows its children, and needs no template library. */
export class FlowElement extends SlotElement {
  /** What its layer, or its root, knows it as. */
  static readonly registersAs: Role | undefined;
  /** The parts of the shell's state that it shows. It updates when one of them changes. */
  static readonly observedState: readonly (keyof ShellState)[] = [];

  /**
   * Called as a root starts, for each such element in its markup. That includes those in templates,
   * which are not upgraded, and whose stage may never be entered.
   */
  static beforeStart?(element: Element, shell: Shell): void;

  #unregister: Stop | undefined;
  readonly #visits = new VisitController(this, (joined) => {
    for (const name of (this.constructor as typeof FlowElement).observedState)
      onAbort(
        joined.signal,
        joined.shell.subscribe(name, () => this.requestUpdate()),
      );
    return this.join(joined);
  });

  /** Its stage's or substage's visit, or outside those the flow's lifetime. Undefined while there is none. */
  protected get visit(): Visit | undefined {
    return this.#visits.visit;
  }

  /** Defined while it has a visit. */
  protected get shell(): Shell | undefined {
    return this.visit && shellOf(this);
  }

  override connectedCallback(): void {
    const { registersAs } = this.constructor as typeof FlowElement;
    super.connectedCallback();
    this.#unregister = registersAs && register(this, registersAs);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#unregister?.();
  }

  /** Starts the element's part in a visit, before the stage's `enter`. It may be async. */
  protected join(_joined: Joined): void | Promise<void> {}
}
