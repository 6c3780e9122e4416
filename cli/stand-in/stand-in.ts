import { crazyGames } from './crazygames.js';
import { poki } from './poki.js';
import { Session, type GameWindow, type StandInPortal } from './session.js';
import { listen, listenTo, onCall, onRead } from './spy.js';
import { youTube } from './youtube.js';

export const STAND_INS: Readonly<Record<string, StandInPortal>> = {
  itch: { switches: [], install() {} },
  poki,
  crazygames: crazyGames,
  youtube: youTube,
};

const LOOK_EVERY_MS = 100;
/** A sound or a frame that was on its way is forgiven. It must go on for this many looks. */
const GRACE = 4;

/** A portal's SDK in a game's page, and the watch over the rules that all portals share. */
export class StandIn extends Session {
  readonly portal: StandInPortal;
  readonly #watched = new WeakSet<object>();
  #ears: (() => boolean)[] = [];
  #frames = 0;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(name: string, stored: Session['stored']) {
    super(stored);
    this.portal = STAND_INS[name] as StandInPortal;
  }

  /** Call before the page's first script. `loadsSdk` is whether the page asks for the portal's own. */
  install(window: GameWindow, loadsSdk: boolean): void {
    this.closeAd();
    this.hasInput = false;
    this.#ears = [];
    this.call('(the page loads)');
    this.rule(loadsSdk, "The page must load the portal's script. The stand-in has been put in all the same.");
    this.portal.install(window, this);
    this.#watch(window);

    const streaks = new Map<string, number>();
    const lasting = (wrong: boolean, rule: string): void => {
      streaks.set(rule, wrong ? (streaks.get(rule) ?? 0) + 1 : 0);
      this.rule((streaks.get(rule) as number) < GRACE, rule);
    };
    let looks = 0;
    clearInterval(this.#timer);
    this.#timer = setInterval(() => {
      const { muted, paused } = this.switches;
      for (let i = 0; i < window.length; i++) this.#watch(window[i] as GameWindow);
      const sounds = this.#ears.some((hears) => hears());
      lasting(sounds && this.ad === 'showing', 'Make no sound during an ad.');
      lasting(sounds && muted, 'Make no sound while the portal has muted the game.');
      lasting(
        paused && (sounds || this.#frames > 0),
        'Run no loop and make no sound between onPause and onResume.',
      );
      this.#frames = 0;
      this.dispatchEvent(new Event('look'));
      if (++looks % 5 === 0 && window.document.readyState === 'complete') this.portal.inspect?.(window, this);
    }, LOOK_EVERY_MS);
    window.addEventListener('pagehide', () => clearInterval(this.#timer));
  }

  /** Resolves when it has looked at the game so many more times. */
  async looked(times: number): Promise<void> {
    while (times--) await new Promise((resolve) => this.addEventListener('look', resolve, { once: true }));
  }

  #watch(window: GameWindow | null): void {
    // A frame of another origin cannot be looked into, and gives no prototype.
    if (!window || !Object.getPrototypeOf(window) || this.#watched.has(window.Object)) return;
    this.#watched.add(window.Object);
    this.#ears.push(listenTo(window));
    // A shell asks for its frame's window before the page in that has run.
    onRead(window.HTMLIFrameElement.prototype, 'contentWindow', (inner) => this.#watch(inner));
    onCall(window, 'requestAnimationFrame', () => this.#frames++);

    for (const type of ['keydown', 'pointerdown']) listen(window, type, () => (this.hasInput = true));
    const taken = (): void => {
      this.rule(!this.ad, 'Take no input from the request for an ad until its end.');
      this.rule(!this.switches.paused, 'Take no input between onPause and onResume.');
    };
    for (const type of ['flow-menu-move', 'flow-menu-confirm', 'flow-menu-back']) listen(window, type, taken);
    const { getGamepads } = window.navigator;
    window.navigator.getGamepads = () => {
      const pads = getGamepads.call(window.navigator);
      this.hasInput ||= pads.some(
        (pad) =>
          pad?.buttons.some(({ pressed }) => pressed) || pad?.axes.some((axis) => Math.abs(axis) > 0.3),
      );
      return pads;
    };
    this.portal.watch?.(window, this);
  }
}
