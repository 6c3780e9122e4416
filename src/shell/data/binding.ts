import type { Path } from '../markup/bindings.js';
import { isTruthy, startOf, type Item } from './names.js';
import type { Follower, PathNode } from './path-node.js';

/** Where a binding is, and what it needs of the content that it is in. */
export interface Place {
  readonly element: Element;
  readonly item: Item | undefined;
  /** The root of the paths that start from no item. */
  readonly names: PathNode;
  report(element: Element, error: unknown): void;
}

/** One value, kept in one place on the page. */
export abstract class Binding implements Follower {
  readonly element: Element;
  readonly #report: Place['report'];
  readonly #negated: boolean;
  #node: PathNode | undefined;

  constructor({ element, item, names, report }: Place, path: Path) {
    const [start, keys] = startOf(path, item);
    this.element = element;
    this.#report = report;
    this.#negated = path.negated;
    this.#node = (start?.node ?? names).follow(keys, this);
  }

  show(value: unknown): void {
    try {
      const callable = typeof value === 'function';
      const shown = callable ? undefined : value;
      this.write(this.#negated ? !isTruthy(shown) : shown);
      if (callable)
        throw new TypeError(
          'Its value is a function, which is never called. Make it a getter: get name() {…}.',
        );
    } catch (error) {
      this.fail(error);
    }
  }

  fail(error: unknown): void {
    this.#report(this.element, error);
  }

  /** Shows its value, changed or not. */
  rewrite(): void {
    try {
      if (this.#node) this.show(this.#node.value);
    } catch (error) {
      this.fail(error);
    }
  }

  stop(): void {
    this.#node?.unfollow(this);
    this.#node = undefined;
  }

  /** Takes back what it has put on the page, where that would be in the way of whatever comes next. */
  undo(): void {}

  /** It must leave the page alone if that shows the value already. */
  protected abstract write(value: unknown): void;
}

/** Undefined for what has no useful text: nothing, an object or a function. */
export function textOf(value: unknown): string | undefined {
  if (typeof value === 'string' || typeof value === 'number') return `${value}`;
  // oxlint-disable-next-line typescript/no-base-to-string
  return value === undefined || value === null || Object(value) === value ? undefined : String(value);
}

/** Whether a list holds just what a copy of it does. */
export function sameItems(list: readonly unknown[], copy: readonly unknown[] | undefined): boolean {
  if (list.length !== copy?.length) return false;
  for (let i = 0; i < list.length; i++) if (!Object.is(list[i], copy[i])) return false;
  return true;
}
