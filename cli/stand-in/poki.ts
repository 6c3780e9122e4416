import type { StandInPortal } from './session.js';
import { forbidLinksOut, forbidOutsideRequests, onCall, shownIn } from './spy.js';

export const poki: StandInPortal = {
  switches: ['ad', 'adBlocker', 'storageFails'],

  install(window, session) {
    let [started, loaded, playing] = [false, false, false];
    const call = (name: string): void => {
      session.call(name);
      session.rule(started, 'Call init() first, and wait for it.');
    };
    const event = (name: string, plays: boolean): void => {
      call(name);
      session.rule(plays !== playing, 'No play event may come twice running.');
      session.rule(!session.ad, 'No play event may come during an ad.');
      session.rule(!plays || loaded, 'Call gameLoadingFinished() before the first gameplayStart().');
      session.rule(
        !plays || session.hasInput,
        "The first gameplayStart() must follow the player's first input.",
      );
      playing = plays;
    };
    const adBreak = async (name: string, onStart?: () => void): Promise<boolean> => {
      call(name);
      session.rule(!playing, 'Call gameplayStop() before a break.');
      return (await session.showAd(window, onStart)) === 'finished';
    };
    const PokiSDK = {
      async init(): Promise<void> {
        session.call('init');
        await Promise.resolve();
        started = true;
        if (session.switches.adBlocker) throw new Error('Ads are blocked');
      },
      gameLoadingFinished(): void {
        call('gameLoadingFinished');
        loaded = true;
      },
      gameplayStart: () => event('gameplayStart', true),
      gameplayStop: () => event('gameplayStop', false),
      commercialBreak: (onStart?: () => void) => adBreak('commercialBreak', onStart).then(() => {}),
      rewardedBreak: (onStart?: () => void) => adBreak('rewardedBreak', onStart),
      getLanguage: () => session.language,
      openExternalLink: (url: string) => call(`openExternalLink ${url}`),
    };
    Object.assign(window, { PokiSDK });
  },

  watch(window, session) {
    forbidOutsideRequests(window, session);
    forbidLinksOut(window, session, 'Open links to other sites only by openExternalLink().');
    onCall(window.Storage.prototype, 'setItem', () => {
      if (session.switches.storageFails)
        throw new window.DOMException('Storage is full', 'QuotaExceededError');
    });
  },

  inspect({ document, innerWidth, innerHeight }, session) {
    const { scrollWidth, scrollHeight } = document.documentElement;
    session.rule(
      scrollWidth <= innerWidth && scrollHeight <= innerHeight,
      'Fit the frame, with no scrolling.',
    );
    const scenes = shownIn(document).filter((element) =>
      element.matches('flow-cutscene,flow-splash,flow-credits'),
    );
    const skippable = ({ shadowRoot }: Element): boolean =>
      !shadowRoot?.firstElementChild || !!shadowRoot.querySelector('[part=hint]');
    session.rule(scenes.every(skippable), 'Every cutscene must be skippable.');
  },
};
