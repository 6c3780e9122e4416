import { css, type CSSResultGroup } from '@lit/reactive-element';
import type { Stop } from '../src/flow/types.js';
import type { Visit } from '../src/flow/visit.js';
import { fieldsIn, readDefault, readValue, writeValue, type Field } from '../src/settings/fields.js';
import type { Settings } from '../src/settings/settings.js';
import { define, SlotElement } from '../src/shell/base-element.js';
import { requireStorageName } from '../src/shell/mistakes.js';
import type { RootElement } from '../src/shell/root-element.js';
import { rootOf } from '../src/shell/tree.js';
import { VisitController } from '../src/shell/visit-controller.js';

/**
 * Binds the named native controls inside it to `root.settings`. Their values in the markup are the defaults, from the
 * moment that the root starts. A `<button type="reset">` restores those, and an `<output name>` shows a value.
 *
 * @tag flow-settings
 * @slot - The controls, at any depth.
 */
export class FlowSettings extends SlotElement {
  static override styles: CSSResultGroup = css`
    :host {
      display: contents;
    }
  `;

  /** @internal The root calls this as it starts, so that a game has its defaults before any options screen opens. */
  static declareDefaults(root: RootElement, scope: ParentNode = root): void {
    for (const element of scope.querySelectorAll('flow-settings,template')) {
      if ((rootOf(element) ?? root) !== root) continue;
      if (element instanceof HTMLTemplateElement) this.declareDefaults(root, element.content);
      else declareDefaults(root.settings, fieldsIn(element));
    }
  }

  constructor() {
    super();
    // oxlint-disable-next-line no-new -- it adds itself to the element
    new VisitController(this, (visit) => this.#join(visit));
  }

  #join(visit: Visit): Stop[] {
    const settings = rootOf(this)?.settings;
    if (!settings) return [];
    requireStorageName(this);
    let groups = new Map<string, Field[]>();
    /** The control that the player is changing, which must not be rewritten under them. */
    let editing: EventTarget | null = null;

    const show = (): void => {
      for (const [name, fields] of groups) {
        if (fields.includes(editing as Field)) continue;
        if (!writeValue(fields, settings.get(name))) writeValue(fields, readDefault(fields));
      }
      for (const output of this.querySelectorAll<HTMLOutputElement>('output[name]')) {
        output.value = [settings.get(output.name.trim())].flat().join(', ');
      }
    };
    const scan = (): void => {
      groups = fieldsIn(this);
      declareDefaults(settings, groups);
      show();
      // Writing an output is a mutation too.
      watcher.takeRecords();
    };
    const store = ({ type, target }: Event): void => {
      const field = target as Field;
      const name = String(field.name).trim();
      const fields = groups.get(name);
      if (!fields?.includes(field)) return;
      editing = field;
      if (field.validity.valid) settings.set(name, readValue(fields));
      editing = null;
      if (type === 'change') show();
    };
    const reset = (event: Event): void => {
      if (!(event.target as Element).closest('[type=reset]')) return;
      event.preventDefault();
      for (const name of groups.keys()) settings.set(name, undefined);
    };

    const watcher = new MutationObserver(
      (records) => records.some(({ target }) => target.nodeName !== 'OUTPUT') && scan(),
    );
    watcher.observe(this, { subtree: true, childList: true });
    scan();
    return [
      () => watcher.disconnect(),
      settings.watch(show),
      visit.on(this, 'input', store),
      visit.on(this, 'change', store),
      visit.on(this, 'click', reset),
    ];
  }
}

function declareDefaults(settings: Settings, groups: Map<string, Field[]>): void {
  for (const [name, fields] of groups) settings.setDefault(name, readDefault(fields));
}

define('flow-settings', FlowSettings);

declare global {
  interface HTMLElementTagNameMap {
    'flow-settings': FlowSettings;
  }
}
