import type { Visit } from '../flow/visit.js';
import { inFrame, inScroller, isControl, matches, swallow, takesText } from './controls.js';
import { GameKeys, wasDispatched } from './game-keys.js';
import { BUILT_IN_ACTIONS, kindsBeside } from './binding.js';
import type { Bindings } from './bindings.js';
import type { InputHost } from './host.js';
import { codeOf } from './key-codes.js';
import { afterElements, keepUncancelled } from './key-shield.js';
import type { Audience, Presses } from './presses.js';

const DEVICES = { keys: 'keyboard', keys2: 'keyboard2' };
const SCROLLS = /^(Arrow|Page|Home|End|Space)/;

/** Turns key events into presses, and decides which of them a game's own listeners hear. */
export class Keyboard {
  readonly #presses: Presses;
  readonly #bindings: Bindings;
  readonly #host: InputHost;
  readonly #lifetime: Visit;
  readonly #game = new GameKeys();
  /** Keys whose keydown was cancelled. Only their keyups may be. */
  readonly #used = new Set<string>();
  /** The keys that are down, and the screen on which each went down. */
  readonly #down = new Map<string, object | undefined>();

  constructor(presses: Presses, bindings: Bindings, host: InputHost, lifetime: Visit) {
    this.#presses = presses;
    this.#bindings = bindings;
    this.#host = host;
    this.#lifetime = lifetime;
  }

  /** The sooner, the more of a game's listeners come after these. */
  start(): void {
    const lifetime = this.#lifetime;
    // On the window: when the focused element turns inert, its keyup goes to the body.
    for (const type of ['keydown', 'keypress', 'keyup'] as const)
      lifetime.on(window, type, (event) => this.hear(event), { capture: true });
    for (const type of ['contextmenu', 'dragstart'] as const)
      lifetime.on(window, type, (event) => this.releaseUnlessCancelled(event), { capture: true });
    this.#presses.onInputLost = this.#game.releaseAll;
    lifetime.defer(() => window.removeEventListener('keydown', this.#keepPageStill));
  }

  /** Takes an event as it starts on its way down from a window: the page's, or that of a frame in the root. */
  hear(event: KeyboardEvent): void {
    if (event.key === 'Escape' && this.#host.forbidden.includes('cancel-escape')) keepUncancelled(event);
    if (wasDispatched(event) || !this.#host.top) return;
    if (event.type === 'keyup') this.#keyup(event);
    else if (!this.#owns(event)) return;
    else if (event.type === 'keydown') this.#keydown(event);
    else if (this.#isForMenus(event)) afterElements(event, true, () => this.#relay(event));
  }

  /** The browser keeps the keyups for as long as its menu is open, or a drag goes on. Call as that event is captured. */
  releaseUnlessCancelled(event: Event): void {
    // Added now, it comes after the game's own listeners.
    event.currentTarget?.addEventListener(event.type, (last) => last.defaultPrevented || this.releaseAll(), {
      once: true,
    });
  }

  #keydown(event: KeyboardEvent): void {
    const host = this.#host;
    const { repeat } = event;
    const code = codeOf(event);
    const view = event.currentTarget as Window;
    view.removeEventListener('keydown', this.#keepPageStill);
    if (host.suspended) {
      // All else in the root is inert, so a key that has a target is for a dialog above the game.
      if (event.target !== document.body) return;
      this.#game.withhold(code);
      this.#keepPageStill(event);
      return event.stopImmediatePropagation();
    }
    if (!repeat) this.#down.set(code, host.top);
    else if (code && code !== 'Tab' && this.#down.get(code) !== host.top && !this.#isShortcut(event)) {
      if (!this.#down.has(code)) this.#used.add(code);
      return swallow(event);
    }

    const shield = this.#isForMenus(event);
    const cancelledByPage = event.defaultPrevented;
    const act = (): void => {
      const used = this.#press(event, event.defaultPrevented && !cancelledByPage);
      if (used || shield) this.#game.withhold(code);
      else this.#game.pass(event);
      if (used) return swallow(event);
      // Engines listen on the window and skip cancelled events, so scrolling is cancelled after they have run.
      if (!shield) return view.addEventListener('keydown', this.#keepPageStill);
      this.#relay(event);
      this.#keepPageStill(event);
    };
    // In play the shell hears first, so that a game which stops every key can still be paused.
    if ((host.playing && !shield) || this.#presses.capture || inFrame(event)) return act();
    this.#game.withhold(code);
    afterElements(event, shield, act);
  }

  /** True if the key is used up. `handled` says that a listener in the root has cancelled it. */
  #press(event: KeyboardEvent, handled: boolean): boolean {
    const code = codeOf(event);
    const host = this.#host;
    if (!code || host.suspended) return false;
    const audience = this.#audienceOf(event, handled);
    const kind = this.#bindings.actionsOf('keys2', code).length ? 'keys2' : 'keys';
    // The game gets such a key from the action that sends it.
    const replaced = audience === 'all' && host.playing && this.#bindings.replaces(code);
    if (event.repeat)
      return (audience !== 'nobody' && this.#presses.repeat(DEVICES[kind], code)) || this.#used.has(code);
    this.#used.delete(code);
    const used =
      (audience === 'nobody' && this.#mashesIntoField(event, kind)) ||
      this.#presses.press(
        DEVICES[kind],
        code,
        this.#bindings.actionsOn(host.playing, kind, code),
        audience,
      ) ||
      replaced;
    if (used) this.#used.add(code);
    return used;
  }

  /** Whether one of the game's buttons is still being tapped, on a screen that has a text field in focus. */
  #mashesIntoField(event: KeyboardEvent, kind: keyof typeof DEVICES): boolean {
    if (this.#host.playing || !takesText(event.composedPath()[0])) return false;
    const code = codeOf(event);
    const { mashing } = this.#presses;
    const plays = this.#bindings.actionsOf(kind, code).some((action) => !BUILT_IN_ACTIONS.includes(action));
    // Any other key shows that the player is typing.
    if (!plays) mashing.forget();
    return plays && mashing.continues(DEVICES[kind], code, true);
  }

  #keyup(event: KeyboardEvent): void {
    const { key } = event;
    const code = codeOf(event);
    const withheld = !this.#game.lift(event) && this.#owns(event);
    // An uncancelled Space clicks the focused button as it comes up.
    const used = this.#used.delete(code);
    if (used) event.preventDefault();
    this.#release(code);
    // macOS sends no keyup for keys released while Command is down.
    if (key === 'Meta') this.releaseAll();
    // Windows sends one keyup for both Shift keys.
    if (key === 'Shift' && !event.shiftKey)
      for (const side of ['ShiftLeft', 'ShiftRight']) this.#release(side);
    if (!withheld) return;
    if ((this.#host.playing && !this.#isForMenus(event)) || inFrame(event)) event.stopImmediatePropagation();
    else afterElements(event, true, () => used || this.#relay(event));
  }

  #release(code: string): void {
    this.#down.delete(code);
    for (const device of Object.values(DEVICES)) this.#presses.release(device, code);
  }

  releaseAll(): void {
    this.#game.releaseAll();
    for (const code of this.#down.keys()) this.#release(code);
  }

  #owns(event: Event): boolean {
    return inFrame(event) || this.#host.owns(event);
  }

  /** Whether the player is on a menu's control, or on a screen that covers the stage. */
  #isForMenus(event: Event): boolean {
    const { top, playing } = this.#host;
    if (inFrame(event)) return false;
    if (playing) return this.#host.popupTakes([]);
    return top?.visit?.kind !== 'stage' || isControl(event.composedPath()[0]);
  }

  /** What is kept from the page's listeners still reaches those of the top visit and the lifetime. */
  #relay(event: Event): void {
    this.#host.top?.visit?.relay?.(event);
    this.#lifetime.relay(event);
  }

  readonly #keepPageStill = (event: KeyboardEvent): void => {
    const host = this.#host;
    const [target] = event.composedPath();
    if (wasDispatched(event) || !this.#owns(event) || takesText(target) || this.#isShortcut(event)) return;
    const scrolls = SCROLLS.test(codeOf(event)) && !inScroller(event, host.root);
    const bound = !inFrame(event) && host.playing && this.#isBound(codeOf(event));
    const wanted = isControl(target) && (event.code === 'Space' || target.matches(':not(button,a,summary)'));
    if ((scrolls || bound) && !wanted) event.preventDefault();
  };

  #audienceOf(event: KeyboardEvent, handled: boolean): Audience {
    if (this.#presses.capture) return 'all';
    const [target] = event.composedPath();
    // Safari ends composition before the keydown that confirms it, and marks that only by this key code.
    if (event.isComposing || (event.keyCode === 229 && takesText(target)) || this.#isShortcut(event))
      return 'nobody';
    // Its list, or its calendar, is the browser's.
    if (matches(target, ':is(select,input):is(:open)')) return 'nobody';
    // No menu of the shell's steps a slider or a select that is in a frame.
    const inField = takesText(target) || (inFrame(event) && matches(target, 'select,[type=range]'));
    if (inField) return leavesField(codeOf(event), target) ? 'menus' : 'nobody';
    return handled && isControl(target) ? 'game' : 'all';
  }

  /** A modifier that the game has bound, such as Control to crouch, makes no shortcut. */
  #isShortcut(event: KeyboardEvent): boolean {
    const { metaKey, ctrlKey, altKey } = event;
    // A game that reads keys itself may use a modifier that the shell knows nothing of.
    if (!(ctrlKey || altKey) || (this.#host.playing && this.#bindings.replaces(codeOf(event))))
      return metaKey;
    const bound = (name: string): boolean =>
      [`${name}Left`, `${name}Right`].some((code) => this.#isBound(code));
    return metaKey || (ctrlKey && !bound('Control')) || (altKey && !bound('Alt'));
  }

  #isBound(code: string): boolean {
    return kindsBeside('keys').some((kind) => this.#bindings.actionsOf(kind, code).length > 0);
  }
}

/** Text fields keep every key but these, without which a player could not leave them. A frame's have no menu to go to. */
function leavesField(code: string, field: EventTarget | undefined): boolean {
  if (code !== 'ArrowUp' && code !== 'ArrowDown') return code === 'Escape';
  if (!(field instanceof HTMLTextAreaElement)) return field instanceof HTMLInputElement && !field.list;
  return code === 'ArrowUp' ? !field.selectionEnd : field.selectionStart === field.value.length;
}
