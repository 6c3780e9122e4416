export type GameWindow = Window & typeof globalThis;

export interface Switches {
  ad: 'plays' | 'none' | 'skipped' | 'fails' | 'never starts' | 'never ends';
  muted: boolean;
  paused: boolean;
  adBlocker: boolean;
  storageFails: boolean;
}

/** How an ad went. */
export type AdEnd = 'finished' | 'skipped' | 'none' | 'failed' | 'blocked';

/** One portal's SDK, and the rules that go with it. */
export interface StandInPortal {
  /** The switches that mean something on it. */
  readonly switches: readonly (keyof Switches)[];
  /** Puts the SDK in a game's page. */
  install(window: GameWindow, session: Session): void;
  /** Watches one of the game's windows, the first or that of a frame in it. */
  watch?(window: GameWindow, session: Session): void;
  /** Looks at the game's page, a few times a second. */
  inspect?(window: GameWindow, session: Session): void;
}

/** What a stand-in portal knows and has seen. Its `change` event is for a switch, and `news` for a call or a broken rule. */
export class Session extends EventTarget {
  readonly switches: Switches = {
    ad: 'plays',
    muted: false,
    paused: false,
    adBlocker: false,
    storageFails: false,
  };
  readonly calls: string[] = [];
  readonly broken = new Set<string>();
  /** The portal's own storage. */
  readonly stored: Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;
  /** How long an ad takes to come, and how long it shows. */
  readonly adTimes = { wait: 500, show: 4000 };
  language = navigator.language;
  ad: 'requested' | 'showing' | undefined;
  /** Whether the player has pressed anything since the game loaded. */
  hasInput = false;
  #closeAd: (() => void) | undefined;
  /** Whether the ad is one that never answers. */
  #stuck = false;

  constructor(stored: Session['stored']) {
    super();
    this.stored = stored;
  }

  set<Name extends keyof Switches>(name: Name, value: Switches[Name]): void {
    if (this.switches[name] === value) return;
    this.switches[name] = value;
    // This is the way out of one that never starts or ends.
    if (name === 'ad' && this.#stuck) this.closeAd();
    this.dispatchEvent(new Event('change'));
  }

  /** Calls back as a switch changes, for as long as a page lasts. */
  onSwitch(window: GameWindow, name: 'muted' | 'paused', listener: (on: boolean) => void): () => void {
    let last = this.switches[name];
    const check = (): void => {
      if (last !== this.switches[name]) listener((last = this.switches[name]));
    };
    const stop = (): void => this.removeEventListener('change', check);
    this.addEventListener('change', check);
    window.addEventListener('pagehide', stop);
    return stop;
  }

  call(name: string): void {
    this.calls.push(name);
    this.dispatchEvent(new CustomEvent('news', { detail: { call: name } }));
  }

  /** Notes that a rule is broken, unless it `holds`. */
  rule(holds: unknown, rule: string): void {
    if (holds || this.broken.has(rule)) return;
    this.broken.add(rule);
    this.dispatchEvent(new CustomEvent('news', { detail: { rule } }));
  }

  /** Takes an ad away, and never tells the game. */
  closeAd(): void {
    this.#closeAd?.();
    this.#closeAd = this.ad = undefined;
    this.#stuck = false;
  }

  /** Goes through an ad as the switches say. It is drawn in the game's page and takes focus, as real ones do. */
  showAd({ document }: GameWindow, onStart?: () => void): Promise<AdEnd> {
    const { ad: plan, adBlocker } = this.switches;
    this.rule(!this.ad, 'Ask for one ad at a time.');
    this.closeAd();
    this.ad = 'requested';
    const cover = Object.assign(document.createElement('div'), {
      tabIndex: -1,
      textContent: 'An ad would play here.',
    });
    cover.style.cssText =
      'position: fixed; inset: 0; z-index: 2147483647; display: grid; place-content: center; outline: none; color: #fff; background: #5b2a86; font: 600 24px system-ui';
    let timer: ReturnType<typeof setTimeout>;
    this.#closeAd = () => {
      clearTimeout(timer);
      cover.remove();
    };
    return new Promise((resolve) => {
      const end = (how: AdEnd): void => {
        this.closeAd();
        this.call(`(the ad: ${how})`);
        resolve(how);
      };
      const start = (): void => {
        if (adBlocker || plan === 'none') return end(adBlocker ? 'blocked' : 'none');
        // By then a game has given up on it.
        if (plan === 'never starts')
          return void ((this.#stuck = true), (timer = setTimeout(() => this.closeAd(), 8000)));
        this.ad = 'showing';
        onStart?.();
        document.body.append(cover);
        cover.focus();
        const how = plan === 'plays' ? 'finished' : plan === 'fails' ? 'failed' : 'skipped';
        this.#stuck = plan === 'never ends';
        timer = setTimeout(
          () => (this.#stuck ? this.closeAd() : end(how)),
          this.#stuck ? 80_000 : this.adTimes.show,
        );
      };
      timer = setTimeout(start, this.adTimes.wait);
    });
  }
}
