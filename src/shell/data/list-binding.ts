import { moveFocus } from '../element/focusable.js';
import { focusedElement } from '../element/tree.js';
import type { Path } from '../markup/bindings.js';
import { Binding, sameItems, type Place } from './binding.js';
import { inOrder, matchRows } from './match-rows.js';
import { isStored, items, type Item } from './names.js';
import { PathNode } from './path-node.js';

const MAX_ITEMS = 100_000;
const NONE: readonly unknown[] = [];

/** One item on the page: the nodes from one comment to another, between which a nested list adds its own. */
interface Row extends Item {
  readonly start: Comment;
  readonly end: Comment;
}

/** Who keeps the bindings inside a list's rows. */
export interface RowOwner {
  /** `content` is about to go on the page. */
  rowBuilt(content: DocumentFragment, item: Item): void;
  rowRemoved(nodes: readonly Node[]): void;
}

/** `data-flow-each`. Its rows come before the template, so that `:nth-child` counts them from 1. */
export class ListBinding extends Binding {
  readonly #name: string;
  readonly #outer: Item | undefined;
  readonly #stored: boolean;
  readonly #owner: RowOwner;
  #rows: Row[] = [];
  #values = NONE;

  constructor(place: Place, path: Path, name: string, owner: RowOwner) {
    super(place, path);
    this.#name = name;
    this.#outer = place.item;
    this.#stored = isStored(path, place.item);
    this.#owner = owner;
  }

  override undo(): void {
    this.#show(NONE);
  }

  protected write(value: unknown): void {
    let values = NONE;
    try {
      values = listOf(value);
    } finally {
      if (!sameItems(values, this.#values)) this.#show([...values]);
    }
    const rows = this.#rows;
    for (let i = 0; i < rows.length; i++) rows[i]?.node.update(values[i]);
  }

  #show(values: readonly unknown[]): void {
    const focused = focusedElement();
    const old = this.#rows;
    const sources = matchRows(this.#values, values);
    const still = inOrder(sources);
    const dropped: (Row | undefined)[] = [...old];
    for (const source of sources) if (source >= 0) dropped[source] = undefined;
    for (const row of dropped) if (row) this.#remove(row);

    // New and moved rows gather here, until one comes that stays where it is.
    let pending: DocumentFragment | undefined;
    this.#values = values;
    this.#rows = values.map((value, place) => {
      const row = old[sources[place] as number];
      if (!row) return this.#build(value, (pending ??= new DocumentFragment()));
      if (!still[place]) (pending ??= new DocumentFragment()).append(...nodesOf(row));
      else if (pending) {
        row.start.before(pending);
        pending = undefined;
      }
      return row;
    });
    if (pending) this.element.before(pending);
    // A node that is moved loses focus.
    if (focused?.isConnected && focused !== focusedElement()) moveFocus(focused);
  }

  #build(value: unknown, into: DocumentFragment): Row {
    const row = {
      name: this.#name,
      node: new PathNode(value),
      outer: this.#outer,
      stored: this.#stored,
      start: new Comment(),
      end: new Comment(),
    };
    const content = document.importNode((this.element as HTMLTemplateElement).content, true);
    for (let child = content.firstElementChild; child; child = child.nextElementSibling)
      items.set(child, row);
    this.#owner.rowBuilt(content, row);
    into.append(row.start, content, row.end);
    return row;
  }

  #remove(row: Row): void {
    const nodes = nodesOf(row);
    // Not `remove`, which in a form a field of that name would hide.
    for (const node of nodes) node.parentNode?.removeChild(node);
    this.#owner.rowRemoved(nodes);
  }
}

function nodesOf({ start, end }: Row): Node[] {
  const nodes: Node[] = [start];
  for (let node = start.nextSibling; node && nodes.at(-1) !== end; node = node.nextSibling) nodes.push(node);
  return nodes;
}

/** A number counts from 1, as for stars or lives. */
function listOf(value: unknown): readonly unknown[] {
  if (!value) return NONE;
  const keyed = value instanceof Set || value instanceof Map;
  const length = keyed ? value.size : Array.isArray(value) ? value.length : value;
  if (typeof length !== 'number')
    throw new TypeError('Its value is not a list. Give it an array, a Set, a Map or a number.');
  if (length > MAX_ITEMS)
    throw new RangeError(`Its list has over ${MAX_ITEMS} items. Show a page of it at a time.`);
  if (keyed) return [...value.values()];
  return Array.isArray(value) ? value : Array.from({ length }, (_, i) => i + 1);
}
