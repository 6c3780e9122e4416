import type { Settings } from '../../src/shell/element/index.js';
import { controlsOf, describeFields, readValue, writeValue, type Control, type Field } from './fields.js';

/** The fields and outputs of one name, which show one setting. */
export class SettingView {
  readonly stop: () => void;
  /** Its fields and outputs. */
  readonly elements = new Set<Field | HTMLOutputElement>();
  readonly #name: string;
  readonly #settings: Settings;
  #controls: Control[] = [];
  /** The field that the player is changing, which must not be rewritten under them. */
  #editing: Field | undefined;
  /** The player's value from before they began. */
  #before: { readonly value: unknown } | undefined;

  constructor(name: string, settings: Settings) {
    this.#name = name;
    this.#settings = settings;
    this.stop = settings.subscribe(name, () => this.#show());
  }

  /** Call when the elements, or what they allow, have changed. */
  update(): void {
    const fields = [...this.elements].filter((element): element is Field => element.localName !== 'output');
    // A field that has only changed has been put last, and the order of a list is the markup's.
    fields.sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
    this.#controls = controlsOf(fields);
    if (fields.length) this.#settings.setControl(this.#name, describeFields(fields));
    this.#show();
  }

  /** The player changed a field. Unless they are `done` with it, it stays as they have it, valid or not. */
  edited(field: Field, done: boolean): void {
    const control = this.#controls.find((each) => each.includes(field));
    this.#editing = field;
    const [settings, name] = [this.#settings, this.#name];
    if (control && field.validity.valid) {
      this.#before ??= { value: settings.names.includes(name) ? settings.get(name) : undefined };
      settings.set(name, readValue(control));
    } else if (this.#before) {
      // On the way to 130, which is too much, 13 was stored.
      settings.set(name, this.#before.value);
    }
    if (done) this.stopEditing();
  }

  stopEditing(): void {
    this.#editing = this.#before = undefined;
    this.#show();
  }

  reset(): void {
    this.#settings.set(this.#name, undefined);
    this.stopEditing();
  }

  #show(): void {
    const value = this.#settings.get(this.#name);
    for (const control of this.#controls)
      if (!control.includes(this.#editing as Field)) writeValue(control, value);
    for (const element of this.elements)
      if (element.localName === 'output') element.value = [value].flat().join(', ');
  }
}
