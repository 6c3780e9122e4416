// Puts a portal in the place of what surrounds a game by default.
import type { Stop } from '../../src/flow/index.js';
import {
  closest,
  onAbort,
  rootOf,
  type Forbidden,
  type SettingsStorage,
  type Shell,
} from '../../src/shell/element/index.js';
import type { Portal, PortalHost } from './portal.js';

/** Gives the root the portal's rules, pause sources and storage, until the signal aborts. What the author has set stays. */
export function surround({ root }: Shell, portal: Portal, signal: AbortSignal): void {
  const { forbidden, pauseSources, storage, language } = root;
  root.forbidden = [
    ...forbidden,
    ...(portal.forbids ?? []).filter((what): what is Forbidden => what !== 'links'),
  ];
  root.pauseSources = portal.pauseSources ?? pauseSources;
  root.storage ??= portal.storage && overLocalStorage(portal.storage);
  // Until the portal has answered.
  if (portal.language) root.language ||= closest(root, '[lang]')?.lang || 'en';
  onAbort(signal, () => Object.assign(root, { forbidden, pauseSources, storage, language }));
}

/** What a player stored before the game used the portal's storage is read from where it is, and moves with the next write. */
function overLocalStorage(storage: SettingsStorage): SettingsStorage {
  const earlier = (key: string): string | null => {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  };
  return {
    getItem: async (key) => (await storage.getItem(key)) || earlier(key),
    setItem: (key, value) => storage.setItem(key, value),
  };
}

export function hostFor(shell: Shell, signal: AbortSignal, noAds: () => void): PortalHost {
  const toggle = (start: () => Stop): ((on: boolean) => void) => {
    let stop: Stop | undefined;
    const set = (on: boolean): void => {
      if (on && !signal.aborted) return void (stop ??= start());
      stop?.();
      stop = undefined;
    };
    onAbort(signal, () => set(false));
    return set;
  };
  const pause = (): Stop => {
    shell.pause();
    return shell.suspend('portal');
  };
  return { shell, signal, noAds, setMuted: toggle(() => shell.mute()), setPaused: toggle(pause) };
}

/** Sends links to other sites through the portal, or nowhere if it forbids them. */
export function guardLinks(
  { root, flow }: Shell,
  portal: Portal,
  open: (url: string) => void,
  signal: AbortSignal,
): void {
  if (!portal.openLink && !portal.forbids?.includes('links')) return;
  const take = (event: Event, url: string): void => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    open(url);
  };
  const clicked = (event: Event): void => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (link && rootOf(link) === root && link.protocol.startsWith('http') && link.origin !== origin)
      take(event, link.href);
  };
  for (const type of ['click', 'auxclick']) flow.lifetime.on(window, type, clicked, { signal });
  flow.lifetime.on(root, 'flow-link', (event) => take(event, event.detail.url), { signal });
}
