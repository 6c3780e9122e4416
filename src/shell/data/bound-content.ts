import type { Visit } from '../../flow/visit.js';
import { matches } from '../../input/controls.js';
import { reportAuthoringError } from '../element/errors.js';
import { emit } from '../element/events.js';
import type { Shell } from '../element/shell.js';
import { hostOf } from '../element/tree.js';
import {
  BINDINGS,
  checkAttribute,
  parseBind,
  parseEach,
  parsePath,
  type BindingAttribute,
  type Path,
} from '../markup/bindings.js';
import type { Binding } from './binding.js';
import { IfBinding } from './if-binding.js';
import { ListBinding, type RowOwner } from './list-binding.js';
import { TargetBinding } from './target-binding.js';
import { TextBinding } from './text-binding.js';
import { itemAround, items, Reader, type Item, type Source } from './values.js';

const BOUND = BINDINGS.map((name) => `[${name}]`).join();

/** The bindings of one stage, substage or root. In kept content they last from one visit to the next. */
export class BoundContent implements Source, RowOwner {
  declare visit: Visit;
  readonly #host: HTMLElement;
  /** A list comes before the bindings of its rows, so that one pass brings all up to date. */
  readonly #bindings = new Set<Binding>();
  readonly #byElement = new Map<Element, Binding[]>();
  /** What is wrong in a template is wrong in each of its copies, and is told once. */
  readonly #reported = new Set<string>();
  readonly #watcher = new MutationObserver((records) => this.#follow(records));
  #stores: Pick<Shell, 'settings' | 'saves'> | undefined;
  #onChange: (() => void) | undefined;
  /** The nodes at the top of new rows. They are checked once they are on the page, where an error can name the stage. */
  #built: Node[] = [];
  #checked = false;

  constructor(host: HTMLElement) {
    this.#host = host;
  }

  get size(): number {
    return this.#bindings.size;
  }

  /** `onChange` is called when a script or a framework has added or changed a binding. */
  start(visit: Visit, { settings, saves }: Shell, onChange: () => void): void {
    this.visit = visit;
    this.#stores = { settings, saves };
    this.#onChange = onChange;
    if (!this.#checked) this.#announce([...this.#host.childNodes]);
    this.#checked = true;
    this.#scan();
    this.#watcher.observe(this.#host, { subtree: true, childList: true, attributeFilter: [...BINDINGS] });
  }

  /** Call once the visit's own content has been removed. */
  stop(): void {
    this.#watcher.disconnect();
    this.#dropRemoved();
  }

  refresh(): void {
    this.#bindings.forEach(this.#refreshOne);
    if (!this.#built.length) return;
    const nodes = this.#built.splice(0);
    // A select takes only a value that it has an option for.
    for (const select of new Set(nodes.map(({ parentElement }) => parentElement?.closest('select')))) {
      for (const binding of (select && this.#byElement.get(select)) ?? []) {
        binding.forget();
        this.#refreshOne(binding);
      }
    }
    this.#announce(nodes);
  }

  /** The text that stands in for a missing value is the author's, and is translated on the next `refresh`. */
  languageChanged(): void {
    for (const binding of this.#bindings) if (binding instanceof TextBinding) binding.forget();
  }

  stored(record: 'settings' | 'saves', name: string): unknown {
    return this.#stores?.[record].peek(name);
  }

  rowBuilt(content: DocumentFragment, row: Item): void {
    for (const element of content.querySelectorAll(BOUND)) this.#bind(element, row);
    this.#built.push(...content.childNodes);
  }

  rowRemoved(nodes: readonly Node[]): void {
    for (const element of nodes.flatMap((node) => within(node, BOUND))) this.#unbind(element);
  }

  readonly #refreshOne = (binding: Binding): void => {
    try {
      binding.refresh();
    } catch (error) {
      this.#report(binding.element, error);
    }
  };

  #announce(nodes: readonly Node[]): void {
    for (const node of nodes) this.#check(node);
    emit(this.#host, 'flow-content', { nodes });
  }

  #scan(): void {
    const host = this.#host;
    this.#dropRemoved();
    for (const element of host.querySelectorAll(BOUND))
      if (!this.#byElement.has(element) && hostOf(element) === host)
        this.#bind(element, itemAround(element, host));
  }

  #dropRemoved(): void {
    for (const element of this.#byElement.keys())
      if (!this.#host.contains(element)) this.#unbind(element, true);
  }

  #follow(records: MutationRecord[]): void {
    let changed = false;
    for (const { type, target, addedNodes, removedNodes } of records) {
      if (hostOf(target) !== this.#host) continue;
      if (type === 'attributes') this.#unbind(target as Element, true);
      const added = (type === 'attributes' ? [target] : [...addedNodes]).filter(
        (node) => type === 'attributes' || !items.has(node),
      );
      for (const node of added) this.#check(node);
      changed ||=
        type === 'attributes' ||
        added.some((node) => within(node, BOUND).length) ||
        [...removedNodes].some((node) => within(node, BOUND).some((each) => this.#byElement.has(each)));
    }
    if (!changed) return;
    this.#scan();
    this.#onChange?.();
  }

  #bind(element: Element, item: Item | undefined): void {
    const bindings = BINDINGS.flatMap((attribute) => {
      const text = element.getAttribute(attribute);
      try {
        return text === null ? [] : this.#make(element, attribute, text, item);
      } catch (error) {
        if (element.isConnected) this.#report(element, error);
        return [];
      }
    });
    this.#byElement.set(element, bindings);
    for (const binding of bindings) this.#bindings.add(binding);
  }

  #make(element: Element, attribute: BindingAttribute, text: string, item: Item | undefined): Binding[] {
    const { localName } = element;
    const reader = (path: Path): Reader => new Reader(path, item, this);
    checkAttribute(localName, attribute, text);
    if (attribute === 'data-flow-bind')
      return parseBind(text, localName).map(
        ({ target, path }) => new TargetBinding(element, reader(path), target),
      );
    if (attribute === 'data-flow-each') {
      const { name, path } = parseEach(text, localName);
      return [new ListBinding(element, reader(path), name, item, this)];
    }
    const Kind = attribute === 'data-flow-if' ? IfBinding : TextBinding;
    return [new Kind(element, reader(parsePath(text, attribute)))];
  }

  #unbind(element: Element, undo = false): void {
    const bindings = this.#byElement.get(element) ?? [];
    this.#byElement.delete(element);
    for (const binding of bindings) {
      this.#bindings.delete(binding);
      if (undo) binding.undo();
    }
  }

  /** Reports the misspelt and malformed `data-flow-*` attributes at and beneath a node. */
  #check(node: Node): void {
    for (const element of within(node, '*')) {
      for (const name of element.getAttributeNames()) {
        if (!name.startsWith('data-flow') || hostOf(element) !== this.#host) continue;
        try {
          checkAttribute(element.localName, name, element.getAttribute(name) ?? '');
        } catch (error) {
          this.#report(element, error);
        }
      }
    }
  }

  #report(element: Element, error: unknown): void {
    // A getter's message may hold a count, which makes it no new fault.
    const message = String(error);
    const fault = element.localName + (error instanceof SyntaxError ? message : message.replace(/\d+/g, ''));
    if (this.#reported.has(fault)) return;
    this.#reported.add(fault);
    reportAuthoringError(element, error);
  }
}

/** The elements at and beneath a node that match. */
function within(node: Node, selector: string): Element[] {
  if (!(node instanceof Element)) return [];
  return [...(matches(node, selector) ? [node] : []), ...node.querySelectorAll(selector)];
}
