/** A value whose members are asked for by name, as a visit's and a store's are. */
export class Lookup {
  readonly get: (name: string) => unknown;

  constructor(get: (name: string) => unknown) {
    this.get = get;
  }
}

export function memberOf(value: unknown, key: string | number): unknown {
  if (value instanceof Lookup) return value.get(String(key));
  return (value as Record<string, unknown> | null | undefined)?.[key];
}

/** What shows the value at the end of a path. */
export interface Follower {
  show(value: unknown): void;
  fail(error: unknown): void;
}

const UNREAD = Symbol('unread');

/**
 * One name in a tree of paths. Paths that begin alike share their nodes, so each value, and each getter, is read
 * once in a pass. A pass runs in each frame of play, and allocates nothing.
 */
export class PathNode {
  readonly #parent: PathNode | undefined;
  readonly #key: string | number;
  #value: unknown;
  #children: PathNode[] | undefined;
  #byKey: Map<string | number, PathNode> | undefined;
  /** Its place among its parent's children. */
  #place = 0;
  #followers: Set<Follower> | undefined;

  /** A root is given its value, and any other reads it from its parent. */
  constructor(value: unknown, parent?: PathNode, key: string | number = '') {
    this.#value = value;
    this.#parent = parent;
    this.#key = key;
  }

  /** As of the last pass, or as it is now if there has been none. */
  get value(): unknown {
    if (this.#value === UNREAD) this.#value = memberOf(this.#parent?.value, this.#key);
    return this.#value;
  }

  /** The node at a path from this one, which lasts until its last follower leaves. */
  follow(keys: readonly string[], follower: Follower): PathNode {
    const end = keys.reduce<PathNode>(
      (node, key) => node.#child(/^(0|[1-9]\d{0,8})$/.test(key) ? Number(key) : key),
      this,
    );
    (end.#followers ??= new Set()).add(follower);
    return end;
  }

  unfollow(follower: Follower): void {
    this.#followers?.delete(follower);
    this.#prune();
  }

  /** Takes its value, and passes on all that has changed at and beneath it. An object may have changed inside. */
  update(value: unknown): void {
    if (value === this.#value && !isObject(value)) return;
    this.#value = value;
    this.#followers?.forEach(show, this);
    const children = this.#children;
    if (!children) return;
    const plain = typeof value === 'object' && value !== null && !(value instanceof Lookup);
    // Backwards, because a list that drops a row takes nodes from here, and puts the last in their place.
    for (let i = children.length - 1; i >= 0; i--) {
      const child = children[i];
      if (!child) continue;
      const key = child.#key;
      let member: unknown;
      try {
        if (!plain) member = memberOf(value, key);
        // Apart, so that the engine can tell an array's index from a name.
        else if (typeof key === 'number') member = (value as unknown[])[key];
        else member = (value as Record<string, unknown>)[key];
      } catch (error) {
        child.#fail(error);
        continue;
      }
      if (member !== child.#value || isObject(member)) child.update(member);
    }
  }

  #fail(error: unknown): void {
    this.#followers?.forEach((follower) => follower.fail(error));
    for (const child of this.#children ?? []) child.#fail(error);
  }

  #child(key: string | number): PathNode {
    let child = (this.#byKey ??= new Map()).get(key) as PathNode | undefined;
    if (!child) {
      this.#byKey.set(key, (child = new PathNode(UNREAD, this, key)));
      child.#place = (this.#children ??= []).push(child) - 1;
    }
    return child;
  }

  #prune(): void {
    const parent = this.#parent;
    if (!parent || this.#followers?.size || this.#children?.length || !parent.#byKey?.delete(this.#key))
      return;
    const siblings = parent.#children as PathNode[];
    const last = siblings.pop() as PathNode;
    if (last !== this) siblings[(last.#place = this.#place)] = last;
    parent.#prune();
  }
}

function isObject(value: unknown): boolean {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

function show(this: PathNode, follower: Follower): void {
  follower.show(this.value);
}
