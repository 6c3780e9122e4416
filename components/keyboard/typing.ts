// Types into a text field as its player would, within the field's limits.
import { translate } from '../../src/shell/element/index.js';

export type TextField = HTMLInputElement | HTMLTextAreaElement;

const MAX_KEYS = 70;
const TYPES = /^(text|textarea|search|email|url|tel|password|number)$/;
/** A pattern that is one class, repeated, tells which characters can ever be right. */
const ONE_CLASS = /^\^?(\[(?:\\.|[^\]\\])+\]|\\[dw]|\\p{\w+})(?:[+*]|{[\d,]+})?\$?$/;

export function isTextField(element: unknown): element is TextField {
  const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  return isField && TYPES.test(element.type) && !element.readOnly;
}

export class Typing {
  readonly field: TextField;
  /** A number field gives "" for what is not yet a number, such as "-". */
  text: string;
  readonly #before: string;
  readonly #allowed: RegExp | undefined;

  constructor(field: TextField) {
    this.field = field;
    this.text = this.#before = field.value;
    const [, characters] = ONE_CLASS.exec(field.getAttribute('pattern') ?? '') ?? [];
    this.#allowed = characters ? regExpOf(characters) : undefined;
  }

  /** The keys of a field that takes numbers alone. Undefined for any other. */
  get digits(): string | undefined {
    const { type, inputMode } = this.field;
    const { min, step } = this.field as HTMLInputElement;
    if (type === 'tel' || inputMode === 'tel') return '1234567890+';
    if (type === 'number')
      return `1234567890${/any|\./.test(step) ? '.' : ''}${min && Number(min) >= 0 ? '' : '-'}`;
    return inputMode === 'numeric' ? '1234567890' : inputMode === 'decimal' ? '1234567890.' : undefined;
  }

  /** Whether the next letter is a capital, unless the player says otherwise. */
  get capitalizes(): boolean {
    const { field, text } = this;
    const mode = field.getAttribute('autocapitalize')?.toLowerCase();
    if (mode === 'characters') return true;
    if (mode === 'off' || mode === 'none' || !field.type.startsWith('text')) return false;
    return (mode === 'words' ? /(^|\s)$/ : /(^|[.!?]\s)$/).test(text);
  }

  /** The character, or else its other case, if the field takes that. */
  fit(character: string): string | undefined {
    const { digits } = this;
    if (digits && !digits.includes(character)) return undefined;
    return [character, character.toUpperCase(), character.toLowerCase()].find(
      (each) => this.#allowed?.test(each) ?? true,
    );
  }

  /** Why the text cannot be sent. Empty if it can. */
  get problem(): string {
    const { validationMessage, validity, title } = this.field;
    return validity.patternMismatch ? `${validationMessage} ${title}`.trim() : validationMessage;
  }

  /** The characters of a pattern that has none of the usual keys, as one for another alphabet has not. */
  get ownKeys(): string[] {
    const keys: string[] = [];
    for (let code = 33; code < 0xd800 && keys.length < MAX_KEYS; code++)
      if (this.#allowed?.test(String.fromCharCode(code))) keys.push(String.fromCharCode(code));
    return keys;
  }

  type(character: string): boolean {
    const data = this.fit(character);
    const { maxLength } = this.field;
    if (!data || (maxLength >= 0 && this.text.length + data.length > maxLength)) return false;
    return this.#set(this.text + data, { inputType: 'insertText', data });
  }

  erase(): boolean {
    return !!this.text && this.#set(this.text.replace(/.$/su, ''), { inputType: 'deleteContentBackward' });
  }

  finish(): void {
    if (this.field.value !== this.#before) this.field.dispatchEvent(new Event('change', { bubbles: true }));
  }

  #set(text: string, init: InputEventInit): boolean {
    const { field } = this;
    const event = { ...init, bubbles: true, composed: true };
    if (!field.dispatchEvent(new InputEvent('beforeinput', { ...event, cancelable: true }))) return false;
    // By the class's own setter. React has one on the element, and takes what goes through that for no edit.
    Reflect.set(
      (field instanceof HTMLInputElement ? HTMLInputElement : HTMLTextAreaElement).prototype,
      'value',
      text,
      field,
    );
    const held = field.value;
    field.dispatchEvent(new InputEvent('input', event));
    this.text = field.value === held ? text : field.value;
    this.#checkLength();
    return true;
  }

  /** Browsers check `minlength` only of what they have seen typed. */
  #checkLength(): void {
    const { field, text } = this;
    if (!text || text.length >= field.minLength || field.validity.customError) return;
    field.setCustomValidity(translate(field, 'Type at least {count} characters', { count: field.minLength }));
    field.addEventListener('input', () => field.setCustomValidity(''), { once: true, capture: true });
  }
}

/** The browser ignores a pattern that it cannot read. */
function regExpOf(characters: string): RegExp | undefined {
  try {
    return new RegExp(`^${characters}$`, 'v');
  } catch {
    return undefined;
  }
}
