import { codeOf } from './key-codes.js';

/** What a game's key listeners read of an event. */
export type KeyInit = KeyboardEventInit & { readonly keyCode: number };

const dispatched = new WeakSet<Event>();

/** Gives a game's own listeners a key event, which the shell does not take for the player's. False if it was cancelled. */
export function dispatchKey(target: Element, type: 'keydown' | 'keypress' | 'keyup', init: KeyInit): boolean {
  // The target's own constructor, because a game in a frame may check `instanceof`.
  const view = target.ownerDocument?.defaultView;
  if (!view) return false;
  const all = { ...init, which: init.keyCode, view, bubbles: true, cancelable: true, composed: true };
  const event = new view.KeyboardEvent(type, all);
  dispatched.add(event);
  return target.dispatchEvent(event);
}

export function wasDispatched(event: Event): boolean {
  return dispatched.has(event);
}

/** Which keys a game's own listeners take to be down, so that they hear one keyup for each keydown and no other. */
export class GameKeys {
  readonly #down = new Map<string, KeyboardEvent>();
  readonly #withheld = new Set<string>();

  pass(keydown: KeyboardEvent): void {
    this.#down.set(codeOf(keydown), keydown);
    this.#withheld.delete(codeOf(keydown));
  }

  withhold(code: string): void {
    if (!this.#down.has(code)) this.#withheld.add(code);
  }

  /** A key has come up. True if the game is to hear that. */
  lift(keyup: KeyboardEvent): boolean {
    const { view } = keyup;
    const code = codeOf(keyup);
    // Focus has moved into or out of the game's frame meanwhile.
    if (this.#down.get(code)?.view !== view) this.#release(code);
    this.#down.delete(code);
    return !this.#withheld.delete(code);
  }

  /** For a game that has been cut off from input, or whose window has lost focus, and would miss the real keyups. */
  readonly releaseAll = (): void => {
    for (const code of this.#down.keys()) this.#release(code);
  };

  #release(code: string): void {
    const keydown = this.#down.get(code);
    if (!keydown) return;
    const { key, keyCode, location, target, view } = keydown;
    this.#down.delete(code);
    this.#withheld.add(code);
    const receiver = (target as Node).isConnected ? (target as Element) : (view ?? window).document.body;
    dispatchKey(receiver, 'keyup', { code, key, keyCode, location });
  }
}
