import type { Portal } from './portal.js';

export interface PokiSdk {
  init(): Promise<unknown>;
  gameLoadingFinished(): void;
  gameplayStart(): void;
  gameplayStop(): void;
  commercialBreak(onStart?: () => void): Promise<unknown>;
  rewardedBreak(onStart?: () => void): Promise<boolean>;
  getLanguage(): string;
  openExternalLink(url: string): void;
}

/** Poki syncs `localStorage` itself. */
export function poki(sdk: PokiSdk): Portal {
  return {
    name: 'poki',
    forbids: ['unskippable'],
    // It rejects under an ad blocker, and the game is to go on as usual.
    init: (host) => sdk.init().then(() => true, host.noAds),
    language: () => sdk.getLanguage(),
    ready: () => sdk.gameLoadingFinished(),
    playing: (playing) => (playing ? sdk.gameplayStart() : sdk.gameplayStop()),
    ad: (started) => sdk.commercialBreak(started),
    rewardedAd: (started) => sdk.rewardedBreak(started),
    openLink: (url) => sdk.openExternalLink(url),
  };
}
