import { onAbort, pauseOnBlur, type SettingsStorage } from '../../src/shell/element/index.js';
import type { Portal } from './portal.js';

export interface YouTubeSdk {
  readonly IN_PLAYABLES_ENV: boolean;
  readonly game: {
    firstFrameReady(): void;
    gameReady(): void;
    loadData(): Promise<string>;
    saveData(text: string): Promise<void>;
  };
  readonly system: {
    isAudioEnabled(): boolean;
    onAudioEnabledChange(listener: (enabled: boolean) => void): () => void;
    onPause(listener: () => void): () => void;
    onResume(listener: () => void): () => void;
    getLanguage(): Promise<string>;
  };
  readonly ads: {
    requestInterstitialAd(): Promise<unknown>;
    requestRewardedAd(id: string): Promise<boolean>;
  };
}

export function youTube({ game, system, ads }: YouTubeSdk): Portal {
  return {
    name: 'youtube',
    forbids: ['quit', 'links', 'orientation', 'frames', 'cancel-escape'],
    // Not `pauseWhenHidden`: the Page Visibility API may not be used.
    pauseSources: [pauseOnBlur],
    storage: keysIn(game),
    init({ signal, setMuted, setPaused }) {
      setMuted(!system.isAudioEnabled());
      onAbort(
        signal,
        system.onAudioEnabledChange((enabled) => setMuted(!enabled)),
        system.onPause(() => setPaused(true)),
        system.onResume(() => setPaused(false)),
      );
    },
    language: () => system.getLanguage(),
    firstFrame: () => game.firstFrameReady(),
    ready: () => game.gameReady(),
    // It does not say when an ad starts.
    ad: (started) => (started(), ads.requestInterstitialAd()),
    rewardedAd: (started, id) => (started(), ads.requestRewardedAd(id)),
  };
}

/** Keeps keys in the one string that there is, as `{ "stageflow": 1, "items": { key: text } }`. */
function keysIn(game: YouTubeSdk['game']): SettingsStorage {
  let items: Map<string, string> | undefined;
  /** Both records ask at once. A later try must not wait for a load that never answers. */
  let loading: Promise<string> | undefined;
  return {
    async getItem(key) {
      if (!items) {
        queueMicrotask(() => (loading = undefined));
        const text = await (loading ??= game.loadData());
        items ??= itemsOf(text);
      }
      return items.get(key);
    },
    async setItem(key, value) {
      const all = items;
      if (!all) throw new Error('Nothing may be saved before a load has succeeded');
      const before = all.get(key);
      try {
        await game.saveData(JSON.stringify({ stageflow: 1, items: Object.fromEntries(all.set(key, value)) }));
      } catch (error) {
        // Or a value that is too big would fail every later save of the other record.
        if (all.get(key) === value) all.set(key, before ?? '');
        throw error;
      }
    },
  };
}

/** What a build from before the kit has saved is kept, under the key "". */
function itemsOf(text: string): Map<string, string> {
  if (!text) return new Map();
  if (!text.startsWith('{"stageflow":')) return new Map([['', text]]);
  const { stageflow, items } = JSON.parse(text) as { stageflow: number; items: Record<string, string> };
  if (stageflow !== 1) throw new Error('It is from a newer version');
  return new Map(Object.entries(items));
}
