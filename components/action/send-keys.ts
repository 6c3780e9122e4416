import type { ActionEvent, Stop, System, Visit } from '../../src/flow/index.js';
import {
  deviceKind,
  dispatchKey,
  topGame,
  type ControlEvent,
  type Shell,
} from '../../src/shell/element/index.js';
import { describeKey } from './us-layout.js';

/** As a keyboard's, for the devices that have no repeat of their own. */
const REPEAT_AFTER_MS = 400;
const REPEAT_EVERY_MS = 40;

const served = new WeakSet<Shell | Visit>();

/** From now on, each action that `sends` a key types it into the game on every play screen. */
export function sendKeys(shell: Shell): void {
  const serve = (): void => {
    const visit = shell.top?.visit;
    if (!visit || served.has(visit)) return;
    served.add(visit);
    visit.add(new KeySender(shell, visit));
  };
  if (served.has(shell)) return;
  served.add(shell);
  shell.subscribe('top', serve);
}

/** One visit's sent keys. A visit releases its actions as it is covered or paused, and so these. */
class KeySender implements System {
  /** After the game's own systems, which may consume an action. */
  readonly order = Number.MAX_SAFE_INTEGER;
  readonly #shell: Shell;
  readonly #visit: Visit;
  /** The key that each device holds by each action. */
  readonly #held = new Map<string, string>();
  /** The real keys that are down, for their modifiers. */
  readonly #real = new Set<string>();
  /** Where the last key went down. By its release another screen may be on top. */
  #target: Element | undefined;
  #repeating: { readonly code: string; stop: Stop } | undefined;

  constructor(shell: Shell, visit: Visit) {
    this.#shell = shell;
    this.#visit = visit;
    visit.on(visit.element, 'flow-input', ({ detail }) => this.#follow(detail));
  }

  input({ action, pressed, device }: ActionEvent): void {
    if (pressed) this.#press(action, device);
    else this.#release(`${device} ${action}`);
  }

  cover(): void {
    this.dispose();
  }

  pause(): void {
    this.dispose();
  }

  dispose(): void {
    for (const holder of this.#held.keys()) this.#release(holder);
    this.#real.clear();
  }

  /** Repeats are how a key that was held through a pause gets back to the game, as on its own. */
  #follow({ device, control, actions, pressed, repeat }: ControlEvent): void {
    if (deviceKind(device) === 'keyboard') this.#real[pressed ? 'add' : 'delete'](control);
    for (const action of actions) {
      const code = this.#held.get(`${device} ${action}`);
      const down =
        this.#shell.input.bindings.actions.includes(action) && this.#visit.input.for(device).held(action);
      if (!down) this.#release(`${device} ${action}`);
      else if (repeat && !code) this.#press(action, device);
      else if (repeat && code && deviceKind(device) === 'keyboard') this.#keydown(code, true);
    }
  }

  #press(action: string, device: string): void {
    const code = this.#shell.input.bindings.defaults(action).sends;
    if (!code || !this.#shell.playing) return;
    const fresh = !this.#holds(code);
    this.#held.set(`${device} ${action}`, code);
    if (!fresh) return;
    // As on a keyboard, only the key that went down last repeats.
    this.#repeating?.stop();
    if (deviceKind(device) !== 'keyboard') this.#repeat(code, REPEAT_AFTER_MS);
    this.#keydown(code, false);
  }

  #repeat(code: string, ms: number): void {
    const stop = this.#visit.after(ms, () => {
      this.#repeat(code, REPEAT_EVERY_MS);
      this.#keydown(code, true);
    });
    this.#repeating = { code, stop };
  }

  #release(holder: string): void {
    const code = this.#held.get(holder);
    this.#held.delete(holder);
    if (!code || this.#holds(code)) return;
    if (this.#repeating?.code === code) this.#repeating.stop();
    const target = this.#target?.isConnected ? this.#target : this.#findTarget();
    dispatchKey(target, 'keyup', this.#describe(code));
  }

  #keydown(code: string, repeat: boolean): void {
    const target = (this.#target = this.#findTarget());
    const init = { ...this.#describe(code), repeat };
    const { key, ctrlKey, altKey } = init;
    const charCode = key === 'Enter' ? 13 : key.length === 1 && key.charCodeAt(0);
    if (!dispatchKey(target, 'keydown', init) || !charCode || ctrlKey || altKey) return;
    const typed = dispatchKey(target, 'keypress', { ...init, keyCode: charCode, charCode });
    // What the browser does for a real key, and not for one that a script makes.
    const clicks = {
      Enter: 'button,summary,a[href],[type=button],[type=submit]',
      ' ': 'button,summary,[type=button],[type=submit],[type=checkbox]',
    }[key];
    if (typed && !repeat && clicks && target.matches(clicks)) (target as HTMLElement).click();
  }

  #describe(code: string): ReturnType<typeof describeKey> {
    const isDown = (name: string): boolean =>
      [`${name}Left`, `${name}Right`].some(
        (key) => this.#holds(key) || (this.#real.has(key) && !this.#shell.input.bindings.replaces(key)),
      );
    const shiftKey = isDown('Shift');
    return { ...describeKey(code, shiftKey), shiftKey, ctrlKey: isDown('Control'), altKey: isDown('Alt') };
  }

  #holds(code: string): boolean {
    return [...this.#held.values()].includes(code);
  }

  /** From its canvas, an event reaches a game's listeners on the document and the window too. */
  #findTarget(): Element {
    const { element } = this.#visit;
    return topGame(this.#shell)?.keyTarget ?? element.querySelector('canvas') ?? element;
  }
}
