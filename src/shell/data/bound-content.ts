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
} from '../markup/bindings.js';
import type { Binding, Place } from './binding.js';
import { IfBinding } from './if-binding.js';
import { ListBinding, type RowOwner } from './list-binding.js';
import { itemAround, items, namesOf, type Item } from './names.js';
import { PathNode, type Lookup } from './path-node.js';
import { TargetBinding } from './target-binding.js';
import { TextBinding } from './text-binding.js';

const BOUND = BINDINGS.map((name) => `[${name}]`).join();

/** The bindings of one stage, substage or root. In kept content they last from one visit to the next. */
export class BoundContent implements RowOwner {
  #visit: Visit | undefined;
  #lookup: Lookup | undefined;
  readonly #names = new PathNode(undefined);
  readonly #host: HTMLElement;
  /** Those that have not yet shown a value. */
  readonly #fresh = new Set<Binding>();
  readonly #byElement = new Map<Element, Binding[]>();
  /** What is wrong in a template is wrong in each of its copies, and is told once. */
  readonly #reported = new Set<string>();
  readonly #watcher = new MutationObserver((records) => this.#follow(records));
  #onChange: (() => void) | undefined;
  /** The nodes at the top of new rows. They are checked once they are on the page, where an error can name the stage. */
  #built: Node[] = [];
  #checked = false;

  constructor(host: HTMLElement) {
    this.#host = host;
  }

  get size(): number {
    return this.#byElement.size;
  }

  /** `onChange` is called when a script or a framework has added or changed a binding. */
  start(visit: Visit, { settings, saves }: Shell, onChange: () => void): void {
    const stores = { settings, saves };
    this.#visit = visit;
    this.#lookup = namesOf(visit, (record, name) => stores[record].peek(name));
    this.#onChange = onChange;
    if (!this.#checked) this.#announce([...this.#host.childNodes]);
    this.#checked = true;
    this.#scan();
    this.#watcher.observe(this.#host, { subtree: true, childList: true, attributeFilter: [...BINDINGS] });
  }

  /** Call once the visit's own content has been removed. */
  stop(): void {
    this.#watcher.disconnect();
    this.#visit = this.#lookup = undefined;
    this.#dropRemoved();
  }

  /** A layer that is on its way out stays as it was last seen. */
  refresh(): void {
    if (this.#visit?.over !== false) return;
    this.#names.update(this.#lookup);
    if (this.#fresh.size || this.#built.length) this.#finishNew();
  }

  /** The text that stands in for a missing value is the author's, and is translated. */
  languageChanged(): void {
    for (const binding of [...this.#byElement.values()].flat())
      if (binding instanceof TextBinding) binding.rewrite();
  }

  rowBuilt(content: DocumentFragment, row: Item): void {
    for (const element of content.querySelectorAll(BOUND)) this.#bind(element, row);
    this.#built.push(...content.childNodes);
  }

  rowRemoved(nodes: readonly Node[]): void {
    for (const element of nodes.flatMap((node) => within(node, BOUND))) this.#unbind(element);
  }

  #finishNew(): void {
    // A list adds those of its rows as this goes.
    for (const binding of this.#fresh) binding.rewrite();
    this.#fresh.clear();
    const nodes = this.#built.splice(0);
    // A select takes only a value that it has an option for.
    for (const select of new Set(nodes.map(({ parentElement }) => parentElement?.closest('select'))))
      for (const binding of (select && this.#byElement.get(select)) ?? []) binding.rewrite();
    if (nodes.length) this.#announce(nodes);
  }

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
    for (const binding of bindings) this.#fresh.add(binding);
  }

  #make(element: Element, attribute: BindingAttribute, text: string, item: Item | undefined): Binding[] {
    const { localName } = element;
    const place: Place = { element, item, names: this.#names, report: this.#report };
    checkAttribute(localName, attribute, text);
    if (attribute === 'data-flow-bind') {
      const pairs = parseBind(text, localName);
      const own = pairs.find(({ target }) => target.kind === 'field' && target.name === 'value');
      const field = own && new TargetBinding(place, own.path, own.target);
      return pairs.map((pair) =>
        field && pair === own ? field : new TargetBinding(place, pair.path, pair.target, field),
      );
    }
    if (attribute === 'data-flow-each') {
      const { name, path } = parseEach(text, localName);
      if (element.firstChild)
        throw new Error(
          "A framework filled this <template>, which leaves it empty. Use the framework's own list.",
        );
      return [new ListBinding(place, path, name, this)];
    }
    return [new (attribute === 'data-flow-if' ? IfBinding : TextBinding)(place, parsePath(text, attribute))];
  }

  #unbind(element: Element, undo = false): void {
    const bindings = this.#byElement.get(element) ?? [];
    this.#byElement.delete(element);
    for (const binding of bindings) {
      binding.stop();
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

  readonly #report = (element: Element, error: unknown): void => {
    // A getter's message may hold a count, which makes it no new fault.
    const message = String(error);
    const fault = element.localName + (error instanceof SyntaxError ? message : message.replace(/\d+/g, ''));
    if (this.#reported.has(fault)) return;
    this.#reported.add(fault);
    reportAuthoringError(element, error);
  };
}

/** The elements at and beneath a node that match. */
function within(node: Node, selector: string): Element[] {
  if (!(node instanceof Element)) return [];
  return [...(matches(node, selector) ? [node] : []), ...node.querySelectorAll(selector)];
}
