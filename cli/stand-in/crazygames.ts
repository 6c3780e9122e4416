import type { StandInPortal } from './session.js';
import { onCall, shownIn } from './spy.js';

const MAX_STORED = 2 ** 20;
const NO_FULLSCREEN = "Have no fullscreen button of the game's own.";
const ERRORS = { none: 'unfilled', blocked: 'adblock', failed: 'other', skipped: 'other' };

interface Callbacks {
  adStarted?(): void;
  adFinished?(): void;
  adError?(error: object): void;
}

export const crazyGames: StandInPortal = {
  switches: ['ad', 'muted', 'adBlocker', 'storageFails'],

  install(window, session) {
    const { switches, stored } = session;
    let [started, playing] = [false, false];
    const call = (name: string): void => {
      session.call(name);
      session.rule(started, 'Call init() first, and wait for it.');
    };
    const data = (name: string, key: string, value = ''): void => {
      call(`data.${name} ${key}`);
      // The portal's errors are plain objects, and this one is so spelled.
      if (switches.storageFails || value.length > MAX_STORED)
        throw { code: 'dataLimitExcedeed', message: 'There is no room' };
    };
    const SDK = {
      environment: 'crazygames',
      async init(): Promise<void> {
        session.call('init');
        await Promise.resolve();
        started = true;
      },
      game: {
        loadingStart: () => call('loadingStart'),
        loadingStop: () => call('loadingStop'),
        gameplayStart(): void {
          call('gameplayStart');
          playing = true;
        },
        gameplayStop(): void {
          call('gameplayStop');
          playing = false;
          // An ad that follows is the reason for it.
          const away = document.hidden || !window.document.hasFocus();
          queueMicrotask(() =>
            session.rule(!away || session.ad, 'Do not call gameplayStop() for lost focus.'),
          );
        },
        get settings() {
          return { muteAudio: switches.muted };
        },
        addSettingsChangeListener: (listener: (settings: object) => void) =>
          void session.onSwitch(window, 'muted', (muteAudio) => listener({ muteAudio })),
      },
      ad: {
        requestAd(kind: string, callbacks: Callbacks): void {
          call(`requestAd ${kind}`);
          session.rule(!playing, 'Ask for no ad in play.');
          const start = (): void => {
            session.rule(
              !window.document.querySelector('flow-root:state(suspended)'),
              'Mute only from adStarted.',
            );
            callbacks.adStarted?.();
          };
          void session
            .showAd(window, start)
            .then((end) =>
              end === 'finished'
                ? callbacks.adFinished?.()
                : callbacks.adError?.({ code: ERRORS[end], message: end }),
            );
        },
        hasAdblock: async () => switches.adBlocker,
      },
      user: { systemInfo: { locale: session.language } },
      data: {
        getItem: (key: string) => (data('getItem', key), stored.getItem(key)),
        setItem: (key: string, value: string) => (data('setItem', key, value), stored.setItem(key, value)),
        removeItem: (key: string) => (data('removeItem', key), stored.removeItem(key)),
      },
    };
    Object.assign(window, { CrazyGames: { SDK } });
  },

  watch(window, session) {
    onCall(window.Element.prototype, 'requestFullscreen', () => session.rule(false, NO_FULLSCREEN));
  },

  inspect(window, session) {
    const shown = shownIn(window.document);
    const isFullscreen = (element: Element): boolean =>
      element.localName === 'button' && /^full ?screen$/i.test(element.textContent.trim());
    session.rule(!shown.some(isFullscreen), NO_FULLSCREEN);
    const hasText = ({ childNodes }: Element): boolean =>
      [...childNodes].some((node) => node.nodeName === '#text' && node.nodeValue?.trim());
    const small = shown.find(
      (element) => hasText(element) && parseFloat(window.getComputedStyle(element).fontSize) < 11,
    );
    session.rule(!small, `Text must be at least 11 px: "${small?.textContent.trim().slice(0, 30)}".`);
  },
};
