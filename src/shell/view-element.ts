import { LitElement } from 'lit';
import type { Stop } from '../flow/types.js';
import type { Visit } from '../flow/visit.js';
import { REFRESH } from './events.js';
import type { Session } from './session.js';
import { translate } from './strings.js';
import { rootOf } from './tree.js';
import { VisitController } from './visit-controller.js';

/** A part of the kit that draws something. It follows its visit, and redraws when the device or language changes. */
export class ViewElement extends LitElement {
  readonly #visits = new VisitController(this, (visit) => {
    const root = rootOf(this);
    if (!root) return;
    return [
      visit.on(root, REFRESH, () => this.requestUpdate()),
      ...this.join(visit, root.controller.session),
    ];
  });

  /** @internal */
  protected get visit(): Visit | undefined {
    return this.#visits.visit;
  }

  /** @internal Defined while the element has a visit. */
  protected get session(): Session | undefined {
    return this.visit && rootOf(this)?.controller.session;
  }

  /** @internal Starts the element's part in a visit, and returns what ends it. */
  protected join(_visit: Visit, _session: Session): (Stop | undefined)[] {
    return [];
  }

  /** @internal */
  protected text(english: string, values?: Record<string, string>): string {
    return translate(this, english, values);
  }
}
