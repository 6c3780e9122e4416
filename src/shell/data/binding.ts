import type { Reader } from './values.js';

/** What no path gives, so that the next value is written whatever it is. */
const UNREAD = Symbol('unread');

/** One value, kept in one place on the page. */
export abstract class Binding {
  readonly element: Element;
  readonly #reader: Reader;
  #last: unknown = UNREAD;

  constructor(element: Element, reader: Reader) {
    this.element = element;
    this.#reader = reader;
  }

  refresh(): void {
    const value = this.#reader.read();
    // An object may have changed inside.
    if (Object.is(value, this.#last) && (typeof value !== 'object' || !value)) return;
    this.#last = value;
    this.write(value);
  }

  /** Makes the next `refresh` write. */
  forget(): void {
    this.#last = UNREAD;
  }

  /** Takes back what it has put on the page, where that would be in the way of whatever comes next. */
  undo(): void {}

  /** It must leave the page alone if that shows the value already. */
  protected abstract write(value: unknown): void;
}

/** Undefined for what has no useful text: nothing, an object or a function. */
export function textOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  // oxlint-disable-next-line typescript/no-base-to-string
  return value === undefined || value === null || Object(value) === value ? undefined : String(value);
}

/** Whether a list holds just what a copy of it does. */
export function sameItems(list: readonly unknown[], copy: readonly unknown[] | undefined): boolean {
  if (list.length !== copy?.length) return false;
  for (let i = 0; i < list.length; i++) if (!Object.is(list[i], copy[i])) return false;
  return true;
}
