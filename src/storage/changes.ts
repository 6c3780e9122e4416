import type { Edit } from './format.js';

/** A value that storage has not confirmed yet. */
export class Change implements Edit {
  readonly name: string;
  json: string | undefined;
  /** Set on one that a closing tab has left. It gives way to anything stored after this time. */
  time: number | undefined;
  /** Whether it has been tried, so that a newer value needs an outcome of its own. */
  sent = false;
  #resolve!: (stored: boolean | Promise<boolean>) => void;
  readonly outcome = new Promise<boolean>((resolve) => (this.#resolve = resolve));

  constructor(name: string) {
    this.name = name;
  }

  settle(stored: boolean | Promise<boolean>): void {
    this.sent = true;
    this.#resolve(stored);
  }
}

/** The latest change to each name. */
export class Changes extends Map<string, Change> {
  add(name: string, json: string | undefined, time?: number): Change {
    const earlier = this.get(name);
    const change = earlier && !earlier.sent ? earlier : new Change(name);
    change.json = json;
    change.time = time;
    this.set(name, change);
    return change;
  }

  /** Forgets a change, unless a newer one has taken its place. */
  finish(change: Change, stored: boolean | Promise<boolean>): void {
    if (this.get(change.name) === change) this.delete(change.name);
    change.settle(stored);
  }

  /** Marks them all as sent, and lists first those that add least to what is stored. */
  send(stored: ReadonlyMap<string, string>): Change[] {
    const growth = ({ name, json }: Change): number => (json?.length ?? 0) - (stored.get(name)?.length ?? 0);
    for (const change of this.values()) change.sent = true;
    return [...this.values()].sort((a, b) => growth(a) - growth(b));
  }
}
