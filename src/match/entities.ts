import type { Entity } from './types.js';

interface Slot {
  readonly entity: Entity;
  index: number;
}

/**
 * A match's entities, in order. To add, find or remove one takes the same time however many there are.
 * A game may also change `list` itself, so nothing that is known about it is trusted unchecked.
 */
export class Entities {
  #list: Entity[];
  /** Those that have been removed and are still in `#list`, by index. */
  readonly #gone = new Map<number, Entity>();
  /** By id, and by index. They are made when an id is first asked for. */
  #slots: { readonly byId: Map<string, Slot>; inOrder: Slot[] } | undefined;
  /** Whether the game has had the list since the slots were made. */
  #lent = false;
  /** The index of the entity whose turn it is. */
  #turn = -1;
  /** The list as the step began, and how long it was. */
  #stepping: readonly Entity[] = [];
  #count = 0;
  /** Whether an entity has been removed whose turn is still to come. */
  #goneAhead = false;
  /** Whether any entity may have a flag. */
  #flagged = true;
  /** The flags that every entity is known to have. */
  readonly #raised = new Set<string>();

  constructor(list: Entity[]) {
    this.#list = list;
  }

  /** After a removal it is a new array, so that a loop over the last one misses nothing. */
  get list(): Entity[] {
    this.#sweep();
    this.#lent = true;
    if (this.#raised.size) this.#raised.clear();
    return this.#list;
  }

  set list(list: Entity[]) {
    this.#list = list;
    this.#slots = undefined;
    this.#gone.clear();
    this.#raised.clear();
  }

  get(id: string): Entity | undefined {
    return this.#find(id)?.entity;
  }

  add(entity: Entity): void {
    const slot = { entity, index: this.#list.push(entity) - 1 };
    if (this.#raised.size) this.#raised.clear();
    this.#slots?.byId.set(entity.id, slot);
    this.#slots?.inOrder.push(slot);
  }

  remove(id: string): void {
    // Most entities end themselves.
    const turn = this.#turn;
    const index = this.#list[turn]?.id === id && !this.#gone.has(turn) ? turn : this.#find(id)?.index;
    if (index === undefined) return;
    this.#gone.set(index, this.#list[index] as Entity);
    this.#slots?.byId.delete(id);
    this.#goneAhead ||= index > this.#turn;
  }

  /** Those that are here now get a turn, if they are still here when it comes. */
  beginStep(): void {
    this.#sweep();
    this.#stepping = this.#list;
    this.#count = this.#list.length;
    this.#turn = -1;
    this.#goneAhead = false;
  }

  /** The entity whose turn is next. */
  next(): Entity | undefined {
    const list = this.#stepping;
    while (++this.#turn < this.#count) {
      const entity = list[this.#turn];
      if (!entity) continue;
      if (
        this.#list !== list ? this.get(entity.id) !== entity : this.#goneAhead && this.#gone.has(this.#turn)
      )
        continue;
      // Here, while it is in the processor's cache.
      if (entity.flags.length) this.#flagged = true;
      return entity;
    }
    return undefined;
  }

  raise(flag: string): void {
    if (this.#raised.has(flag)) return;
    this.#raised.add(flag);
    this.#flagged = true;
    for (const { flags } of this.#list) if (!flags.includes(flag)) flags.push(flag);
  }

  lowerFlags(): void {
    if (!this.#flagged) return;
    this.#flagged = false;
    this.#raised.clear();
    for (const entity of this.#list) if (entity.flags.length) entity.flags = [];
  }

  #find(id: string): Slot | undefined {
    const list = this.#list;
    const slots = this.#slots?.inOrder.length === list.length ? this.#slots : this.#index();
    const slot = slots.byId.get(id);
    if (slot ? list[slot.index] === slot.entity : !this.#lent) return slot;
    // The game may have changed the list. If it has not, that need not be looked into again.
    this.#lent = false;
    return slots.inOrder.every(({ entity }, i) => list[i] === entity)
      ? undefined
      : this.#index().byId.get(id);
  }

  #index(): { readonly byId: Map<string, Slot>; inOrder: Slot[] } {
    const inOrder = this.#list.map((entity, index) => ({ entity, index }));
    const present = inOrder.filter(({ entity, index }) => this.#gone.get(index) !== entity);
    this.#lent = false;
    return (this.#slots = {
      inOrder,
      byId: new Map(present.reverse().map((slot) => [slot.entity.id, slot])),
    });
  }

  #sweep(): void {
    if (!this.#gone.size) return;
    const list = this.#list;
    const gone = new Uint8Array(list.length);
    for (const [index, entity] of this.#gone) gone[list[index] === entity ? index : list.indexOf(entity)] = 1;
    this.#gone.clear();
    this.#list = without(list, gone);
    const slots = this.#slots;
    if (slots?.inOrder.length !== list.length) return void (this.#slots = undefined);
    slots.inOrder = without(slots.inOrder, gone);
    slots.inOrder.forEach((slot, index) => (slot.index = index));
  }
}

function without<Item>(items: readonly Item[], gone: Uint8Array): Item[] {
  const kept = items.slice();
  let count = 0;
  for (let i = 0; i < items.length; i++) if (!gone[i]) kept[count++] = items[i] as Item;
  kept.length = count;
  return kept;
}
