import type { SettingsStorage } from '../../src/shell/element/index.js';
import type { Portal, PortalHost } from './portal.js';

interface SdkError {
  readonly code?: string;
  readonly message?: string;
}

interface Settings {
  readonly muteAudio?: boolean;
}

export interface CrazyGamesSdk {
  init(): Promise<unknown>;
  readonly environment: string;
  readonly game: {
    loadingStart(): void;
    loadingStop(): void;
    gameplayStart(): void;
    gameplayStop(): void;
    readonly settings: Settings;
    addSettingsChangeListener(listener: (settings: Settings) => void): void;
  };
  readonly ad: {
    requestAd(
      kind: 'midgame' | 'rewarded',
      callbacks: { adStarted(): void; adFinished(): void; adError(error: SdkError): void },
    ): void;
    hasAdblock(): Promise<boolean>;
  };
  readonly user: { readonly systemInfo: { readonly locale?: string } };
  readonly data: Pick<Storage, 'getItem' | 'setItem'>;
}

export function crazyGames(sdk: CrazyGamesSdk): Portal {
  let host: PortalHost | undefined;
  let settle = (_stores: boolean): void => {};
  /** Whether the portal's storage is to be used. Otherwise the browser's is. */
  const stores = new Promise<boolean>((resolve) => (settle = resolve));
  const use = async <Result>(call: (data: SettingsStorage) => Result): Promise<Result> => {
    const data = (await stores) ? sdk.data : localStorage;
    try {
      return call(data);
    } catch (error) {
      throw new Error((error as SdkError).message, { cause: error });
    }
  };
  const request = (kind: 'midgame' | 'rewarded', adStarted: () => void): Promise<boolean> =>
    new Promise((resolve) => {
      const adError = (error: SdkError | undefined): void => {
        if (/^(adblock|adsDisabledBasicLaunch)$/.test(error?.code ?? '')) host?.noAds();
        resolve(false);
      };
      sdk.ad.requestAd(kind, { adStarted, adFinished: () => resolve(true), adError });
    });

  return {
    name: 'crazygames',
    forbids: ['fullscreen'],
    playsWhileAway: true,
    storage: {
      getItem: (key) => use((data) => data.getItem(key)) as Promise<string | null>,
      setItem: (key, value) => use((data) => data.setItem(key, value)),
    },
    async init(given) {
      let enabled = false;
      try {
        await sdk.init();
        enabled = sdk.environment !== 'disabled';
      } finally {
        settle(enabled && hasDataModule(sdk));
      }
      if (!enabled) return false;
      host = given;
      const follow = ({ muteAudio }: Settings): void => given.setMuted(!!muteAudio);
      follow(sdk.game.settings);
      sdk.game.addSettingsChangeListener(follow);
      sdk.ad.hasAdblock().then(
        (blocked) => blocked && given.noAds(),
        () => {},
      );
      return true;
    },
    language: () => sdk.user.systemInfo.locale,
    loading: (loading) => (loading ? sdk.game.loadingStart() : sdk.game.loadingStop()),
    playing: (playing) => (playing ? sdk.game.gameplayStart() : sdk.game.gameplayStop()),
    ad: (started) => request('midgame', started),
    rewardedAd: (started) => request('rewarded', started),
  };
}

/** It is off unless the game's author has asked the portal for it. Any other failure may pass. */
function hasDataModule({ data }: CrazyGamesSdk): boolean {
  try {
    data.getItem('stageflow');
    return true;
  } catch (error) {
    return (error as SdkError | undefined)?.code !== 'dataModuleDisabled';
  }
}
