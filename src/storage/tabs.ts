import type { Edit } from './format.js';

/** How a record gets along with the other tabs that have it open. */
export interface Tabs {
  /** Whether there has been another, so that the record must be read before each write. */
  readonly shared: boolean;
  /** Tells the others that the record is changing, or has. `edits` are for them to write. */
  announce(edits?: readonly Edit[]): void;
  /** Runs `work` while no other tab is at it. */
  exclusive(work: () => Promise<void>): Promise<void>;
  close(): void;
}

/** Opens a record's `Tabs`. `onChange` hears the others' announcements. */
export type OpenTabs = (key: string, onChange: (edits?: readonly Edit[]) => void) => Tabs;

/** A tab that the browser has frozen never lets go of its lock. */
const MAX_LOCK_WAIT_MS = 30_000;

/** For `localStorage`, which costs nothing to read, is never busy, and announces its own changes. */
export const localStorageTabs: OpenTabs = (key, onChange) => {
  const refresh = (): void => onChange();
  const hear = (event: StorageEvent): unknown =>
    (event.key?.endsWith(key.slice(key.indexOf(':'))) ?? true) && onChange();
  window.addEventListener('storage', hear);
  // A page that the browser kept for its Back button has heard nothing meanwhile.
  window.addEventListener('pageshow', refresh);
  return {
    shared: true,
    announce() {},
    exclusive: (work) => work(),
    close() {
      window.removeEventListener('storage', hear);
      window.removeEventListener('pageshow', refresh);
    },
  };
};

/** For any other storage. */
export const channelTabs: OpenTabs = (key, onChange) => {
  const refresh = (): void => onChange();
  let channel: BroadcastChannel | undefined = new BroadcastChannel(key);
  const tabs = {
    shared: false,
    announce: (edits?: readonly Edit[]): void => channel?.postMessage({ edits }),
    async exclusive(work: () => Promise<void>): Promise<void> {
      try {
        await navigator.locks.request(key, { signal: AbortSignal.timeout(MAX_LOCK_WAIT_MS) }, work);
      } catch {
        // Insecure pages and sandboxed frames have no locks. `work` itself never rejects.
        await work();
      }
    },
    close(): void {
      channel?.close();
      channel = undefined;
      window.removeEventListener('focus', refresh);
    },
  };
  channel.onmessage = ({ data }): void => {
    tabs.shared = true;
    if (data === 'opened') tabs.announce();
    else onChange((data as { edits?: Edit[] }).edits);
  };
  channel.postMessage('opened');
  // The player may have been playing on another device.
  window.addEventListener('focus', refresh);
  return tabs;
};
