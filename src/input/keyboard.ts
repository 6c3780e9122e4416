import type { Visit } from '../flow/visit.js';
import { inScroller, isControl, swallow, takesText } from './controls.js';
import type { InputHost } from './host.js';
import type { Input } from './input.js';
import type { Audience } from './presses.js';

const DEVICE = 'keyboard';
const SCROLLS = /^(Arrow|Page|Home|End|Space)/;

/** The keyups that the kit made itself. */
const standIns = new WeakSet<Event>();

/** Turns key events into presses, and keeps a held key from acting on a screen that it did not begin on. */
export function listenToKeyboard(input: Input, host: InputHost, lifetime: Visit): void {
  const { presses } = input;
  /** Keys whose keydown the game never saw. Only their keyups may be cancelled. */
  const used = new Set<string>();
  /** The keys that are down, and the screen on which each went down. */
  const down = new Map<string, object | undefined>();

  /** The keydowns that went on to the game's own listeners, for keys that are still down. */
  const passed = new Map<string, KeyboardEvent>();

  // An engine that has been cut off from input, or whose window has lost focus, would miss the real keyup.
  const releaseEngine = (): void => {
    for (const [code, { key, keyCode, location, target }] of passed) {
      passed.delete(code);
      const keyup = new KeyboardEvent('keyup', {
        code,
        key,
        keyCode,
        location,
        bubbles: true,
        composed: true,
      });
      standIns.add(keyup);
      ((target as Node).isConnected ? target : document)?.dispatchEvent(keyup);
    }
  };

  const release = (code: string): void => {
    passed.delete(code);
    down.delete(code);
    presses.release(DEVICE, code);
  };

  const releaseAll = (): void => {
    releaseEngine();
    for (const code of down.keys()) release(code);
  };

  const gate = (event: KeyboardEvent): void => {
    if (!host.owns(event)) return;
    const { code, repeat } = event;
    if (host.suspended) {
      // All else in the root is inert, so a key that has a target is for a dialog above the game.
      if (event.target !== document.body) return window.removeEventListener('keydown', keepPageStill);
      keepPageStill(event);
      return event.stopImmediatePropagation();
    }
    if (!repeat) down.set(code, host.top);
    else if (code && code !== 'Tab' && down.get(code) !== host.top && !isShortcut(event, input)) {
      if (!down.has(code)) used.add(code);
      return swallow(event);
    }
    if (presses.capture) return act(event);
    // Engines listen on the window and skip cancelled events, so scrolling is cancelled after they have run.
    window.removeEventListener('keydown', keepPageStill);
    window.addEventListener('keydown', keepPageStill);
  };

  const act = (event: KeyboardEvent): void => {
    const { code } = event;
    if (!code || host.suspended || !host.owns(event)) return;
    const actions = input.bindings.actionsOf('keys', code);
    const audience = audienceOf(event, input, host);
    if (event.repeat) {
      if ((audience !== 'nobody' && presses.repeat(DEVICE, code)) || used.has(code)) swallow(event);
      else if (host.playing && audience !== 'nobody') passed.set(code, event);
      return;
    }
    used.delete(code);
    if (presses.press(DEVICE, code, actions, audience)) {
      used.add(code);
      swallow(event);
    } else if (host.playing && audience !== 'nobody') passed.set(code, event);
  };

  const keepPageStill = (event: KeyboardEvent): void => {
    const [target] = event.composedPath();
    if (!host.owns(event) || takesText(target) || isShortcut(event, input)) return;
    const scrolls = SCROLLS.test(event.code) && !inScroller(event, host.root);
    const bound = host.playing && input.bindings.actionsOf('keys', event.code).length > 0;
    const wanted = isControl(target) && (event.code === 'Space' || target.matches(':not(button,a,summary)'));
    if ((scrolls || bound) && !wanted) event.preventDefault();
  };

  const lift = (event: KeyboardEvent): void => {
    if (standIns.has(event)) return;
    // An uncancelled Space clicks the focused button as it comes up.
    if (used.delete(event.code)) event.preventDefault();
    release(event.code);
    // macOS sends no keyup for keys released while Command is down.
    if (event.key === 'Meta') releaseAll();
  };

  lifetime.on(window, 'keydown', gate, { capture: true });
  // On the document: after the page's own handlers, React's included, and before the engines'.
  lifetime.on(document, 'keydown', act);
  // On the window: when the focused element turns inert, its keyup goes to the body.
  lifetime.on(window, 'keyup', lift, { capture: true });
  lifetime.on(window, 'blur', releaseAll);
  presses.onInputLost = releaseEngine;
  lifetime.defer(() => window.removeEventListener('keydown', keepPageStill));
}

function audienceOf(event: KeyboardEvent, input: Input, host: InputHost): Audience {
  if (input.presses.capture) return 'all';
  const [target] = event.composedPath();
  // Safari ends composition before the keydown that confirms it, and marks that only by this key code.
  if (event.isComposing || event.keyCode === 229 || isShortcut(event, input)) return 'nobody';
  if (takesText(target)) return leavesField(event.code, target) ? 'menus' : 'nobody';
  // A control that handled the key keeps it. A game that cancels every key must still pause.
  return event.defaultPrevented && isControl(target) && !host.playing ? 'game' : 'all';
}

/** Text fields keep every key but these, without which a player could not leave them. */
function leavesField(code: string, field: EventTarget | undefined): boolean {
  const oneLine = field instanceof HTMLInputElement && !field.list;
  return code === 'Escape' || (oneLine && (code === 'ArrowUp' || code === 'ArrowDown'));
}

/** A modifier that the game has bound, such as Control to crouch, makes no shortcut. */
function isShortcut({ metaKey, ctrlKey, altKey }: KeyboardEvent, input: Input): boolean {
  const bound = (name: string): boolean =>
    [`${name}Left`, `${name}Right`].some((code) => input.bindings.actionsOf('keys', code).length > 0);
  return metaKey || (ctrlKey && !bound('Control')) || (altKey && !bound('Alt'));
}
