import type { Loading, Shell } from '../element/shell.js';
import type { RootStorage } from './root-storage.js';

/**
 * Resolves when both records have been read, or the game is to start without them. Meanwhile `show` is given the wait as
 * a load. If a failure brings up a screen, the player chooses; if it brings up none, the game starts.
 */
export function readStorage(
  shell: Shell,
  storage: RootStorage,
  show: (loading: Loading | undefined) => void,
): Promise<void> {
  return new Promise((resolve) => {
    let done = false;
    const finish = (): void => {
      if (done) return;
      done = true;
      storage.onStatus = undefined;
      stopWatchingTop?.();
      show(undefined);
      resolve();
    };
    const retry = (): void => {
      show({ name: '' });
      for (const { record } of storage.stores) record?.load();
    };
    const covered = (): boolean => !!shell.top && !shell.top.visit;
    const follow = (): void => {
      const unread = storage.stores.filter((store) => store.unread);
      const failed = unread.some(({ record }) => record?.failing);
      if (unread.length) show(failed ? { name: '', failed, retry, skip: finish } : { name: '' });
      if (!unread.length || (unread.every(({ record }) => record?.failing) && !covered())) finish();
    };

    let stopWatchingTop: (() => void) | undefined = undefined;
    storage.update(true);
    storage.onStatus = follow;
    follow();
    if (done) return;
    stopWatchingTop = shell.subscribe('top', () => covered() || follow());
    shell.flow.lifetime.defer(finish);
  });
}
