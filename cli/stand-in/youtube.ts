import type { StandInPortal } from './session.js';
import {
  forbidLinksOut,
  forbidOutsideRequests,
  leadsOutside,
  listen,
  onCall,
  onRead,
  shownIn,
} from './spy.js';

const MAX_STORED = 3 * 2 ** 20;
const NO_LINKS = 'Have no links to other sites.';
const NO_QUIT = 'Have no quit button.';
const NO_LOCK = 'Do not lock the orientation.';
const WAITING =
  ':is(flow-stage,flow-substage):state(active):not([inert]) :is(flow-splash,flow-cutscene), flow-loading:state(active)';

export const youTube: StandInPortal = {
  switches: ['ad', 'muted', 'paused', 'adBlocker', 'storageFails'],

  install(window, session) {
    const { switches, stored } = session;
    let [drawn, loaded] = [false, false];
    const storage = async (name: string, fits = true): Promise<void> => {
      session.call(name);
      await Promise.resolve();
      if (switches.storageFails || !fits) throw new Error('API_UNAVAILABLE');
    };
    const ad = async (name: string): Promise<boolean> => {
      session.call(name);
      const end = await session.showAd(window);
      if (end === 'failed' || end === 'blocked') throw new Error('API_UNAVAILABLE');
      return end === 'finished';
    };
    const ytgame = {
      IN_PLAYABLES_ENV: true,
      game: {
        firstFrameReady(): void {
          session.call('firstFrameReady');
          drawn = true;
        },
        gameReady(): void {
          session.call('gameReady');
          session.rule(drawn, 'Call firstFrameReady() before gameReady().');
          session.rule(
            !window.document.querySelector(WAITING),
            'Do not call gameReady() during a splash or a loading screen.',
          );
        },
        async loadData(): Promise<string> {
          await storage('loadData');
          loaded = true;
          return stored.getItem('data') ?? '';
        },
        async saveData(text: string): Promise<void> {
          session.rule(loaded, 'A loadData() must succeed before any saveData().');
          await storage('saveData', text.length <= MAX_STORED);
          stored.setItem('data', text);
        },
      },
      system: {
        isAudioEnabled: () => !switches.muted,
        onAudioEnabledChange: (listener: (on: boolean) => void) =>
          session.onSwitch(window, 'muted', (muted) => listener(!muted)),
        onPause(listener: () => void) {
          if (switches.paused) queueMicrotask(listener);
          return session.onSwitch(window, 'paused', (paused) => paused && listener());
        },
        onResume: (listener: () => void) =>
          session.onSwitch(window, 'paused', (paused) => paused || listener()),
        getLanguage: async () => session.language,
      },
      ads: {
        requestInterstitialAd: () => ad('requestInterstitialAd').then(() => {}),
        requestRewardedAd: (id: string) => ad(`requestRewardedAd ${id}`),
      },
      engagement: {
        async sendScore({ value }: { value: number }): Promise<void> {
          session.call(`sendScore ${value}`);
          session.rule(Number.isSafeInteger(value), 'A score must be a safe integer.');
        },
      },
    };
    Object.assign(window, { ytgame });
  },

  watch(window, session) {
    const breaks = (rule: string) => (): void => session.rule(false, rule);
    const visibility = breaks('Do not use the Page Visibility API.');
    const saves = breaks('Save only by saveData().');
    forbidOutsideRequests(window, session);
    forbidLinksOut(window, session, NO_LINKS);
    for (const name of ['hidden', 'visibilityState']) onRead(window.Document.prototype, name, visibility);
    onCall(
      window.EventTarget.prototype,
      'addEventListener',
      (_, type) => type === 'visibilitychange' && visibility(),
    );
    for (const name of ['language', 'languages'])
      onRead(window.Navigator.prototype, name, breaks('Do not read navigator.language.'));
    onCall(window.Storage.prototype, 'setItem', saves);
    onCall(window.IDBFactory.prototype, 'open', saves);
    onCall(window.ScreenOrientation?.prototype, 'lock', breaks(NO_LOCK));
    listen(window, 'flow-end', breaks(NO_QUIT));
    const escape = (event: KeyboardEvent): unknown =>
      event.key === 'Escape' &&
      setTimeout(() => session.rule(!event.defaultPrevented, 'Do not call preventDefault() on Escape.'));
    for (const type of ['keydown', 'keyup'] as const) listen(window, type, escape);
  },

  inspect({ document }, session) {
    for (const element of shownIn(document)) {
      session.rule(!element.matches('a') || !leadsOutside((element as HTMLAnchorElement).href), NO_LINKS);
      session.rule(
        !element.matches('button,a') || !/^(quit|exit) (game|to desktop)$/i.test(element.textContent.trim()),
        NO_QUIT,
      );
      session.rule(!element.matches('[part=turn]'), NO_LOCK);
    }
  },
};
