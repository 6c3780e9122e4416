import { css, type CSSResultGroup } from '@lit/reactive-element';
import type { Stop } from '../src/flow/index.js';
import {
  define,
  FlowElement,
  onAbort,
  requireStorageName,
  type Joined,
  type Settings,
  type Shell,
} from '../src/shell/element/index.js';
import { fieldsIn, readDefault, readValue, writeValue, type Field } from './settings/fields.js';

/**
 * Binds the named native controls inside it to `root.settings`. Their values in the markup are the defaults, from the
 * moment that the root starts. A `<button type="reset">` restores those, and an `<output name>` shows a value.
 *
 * @tag flow-settings
 * @slot - The controls, at any depth.
 */
export class FlowSettings extends FlowElement {
  static override styles: CSSResultGroup = css`
    :host {
      display: contents;
    }
  `;

  /** A game has its defaults before any options screen opens. */
  static override beforeStart(element: Element, { settings }: Shell): void {
    declareDefaults(settings, fieldsIn(element));
  }

  protected override join({ visit, shell: { settings }, signal }: Joined): void {
    requireStorageName(this);
    let groups = new Map<string, Field[]>();
    let subscriptions: Stop[] = [];
    /** The control that the player is changing, which must not be rewritten under them. */
    let editing: EventTarget | null = null;

    const show = (name: string, fields: Field[]): void => {
      if (fields.includes(editing as Field)) return;
      if (!writeValue(fields, settings.get(name))) writeValue(fields, readDefault(fields));
    };
    const unsubscribe = (): void => subscriptions.forEach((stop) => stop());
    const scan = (): void => {
      unsubscribe();
      groups = fieldsIn(this);
      declareDefaults(settings, groups);
      subscriptions = [
        ...[...groups].map(([name, fields]) => settings.subscribe(name, () => show(name, fields))),
        ...[...this.querySelectorAll<HTMLOutputElement>('output[name]')].map((output) =>
          settings.subscribe(output.name.trim(), (value) => (output.value = [value].flat().join(', '))),
        ),
      ];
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
      if (type === 'change') show(name, fields);
    };
    const reset = (event: Event): void => {
      if (!(event.target as Element).closest('[type=reset]')) return;
      event.preventDefault();
      for (const [name, fields] of groups) {
        settings.set(name, undefined);
        show(name, fields);
      }
    };

    const watcher = new MutationObserver(
      (records) => records.some(({ target }) => target.nodeName !== 'OUTPUT') && scan(),
    );
    watcher.observe(this, { subtree: true, childList: true });
    scan();
    onAbort(
      signal,
      () => watcher.disconnect(),
      unsubscribe,
      visit.on(this, 'input', store),
      visit.on(this, 'change', store),
      visit.on(this, 'click', reset),
    );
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
