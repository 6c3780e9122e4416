import type { Stop } from './types.js';

interface KeyListener {
  readonly target: unknown;
  readonly type: string;
  readonly listener: (event: Event) => void;
}

/** A visit's bubbling key listeners. They still hear a menu's keys, which are stopped before they reach the page's. */
export class KeyListeners {
  readonly #all = new Set<KeyListener>();

  add(entry: KeyListener): Stop {
    this.#all.add(entry);
    return () => void this.#all.delete(entry);
  }

  /** Gives an event that has been stopped to the listeners further up its path. */
  relay(event: Event): void {
    const path = event.composedPath();
    const rest =
      event.eventPhase === event.CAPTURING_PHASE
        ? path
        : path.slice(path.indexOf(event.currentTarget as EventTarget) + 1);
    for (const { target, type, listener } of [...this.#all])
      if (type === event.type && rest.includes(target as EventTarget)) listener(event);
  }
}
