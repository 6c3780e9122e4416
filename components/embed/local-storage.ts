import type { Settings } from '../../src/shell/element/index.js';
import type { Page } from './page.js';

/** Each of the game's keys is the setting of this name and that. `null` there is a key that the game has removed. */
const PREFIX = 'flow.localStorage.';

/** Where the root has a storage of its own, such as a portal's, keeps a game's `localStorage` there too. */
export function moveLocalStorage({ window, shell }: Page): void {
  if (!shell.root.storage) return;
  const members = membersOf(shell.settings, browserStorageOf(window));
  const isMember = (name: string | symbol): name is keyof typeof members =>
    typeof name === 'symbol' || name in members;
  // Games also write `localStorage.best = 3`, and loop over its keys.
  const storage = new Proxy(Object.create(window.Storage.prototype) as Storage, {
    get: (_, name) => (isMember(name) ? members[name] : (members.getItem(name) ?? undefined)),
    set: (_, name, value) => (members.setItem(name, value), true),
    has: (_, name) => isMember(name) || members.getItem(name) !== null,
    deleteProperty: (_, name) => (members.removeItem(name), true),
    ownKeys: () => Array.from({ length: members.length }, (_, i) => members.key(i) as string),
    getOwnPropertyDescriptor(_, name) {
      const value = members.getItem(name);
      return value === null ? undefined : { value, writable: true, enumerable: true, configurable: true };
    },
  });
  Object.defineProperty(window, 'localStorage', { get: () => storage, configurable: true });
}

/** To name it throws where the player has forbidden it. */
function browserStorageOf(window: Window): Storage | undefined {
  try {
    return window.localStorage;
  } catch {
    return undefined;
  }
}

interface Members {
  readonly length: number;
  key(index: number): string | null;
  getItem(key: unknown): string | null;
  setItem(key: unknown, value: unknown): void;
  removeItem(key: unknown): void;
  clear(): void;
}

/** `earlier` has what the player stored before. That is left there, and copied as it is read: other games may share it. */
function membersOf(settings: Settings, earlier: Storage | undefined): Members {
  const stored = (key: unknown): unknown => settings.get(PREFIX + String(key));
  const store = (key: unknown, value: string | null | undefined): void =>
    settings.set(PREFIX + String(key), value);
  const old = (key: unknown): string | null =>
    /^stageflow[\w-]*:/.test(String(key)) ? null : (earlier?.getItem(String(key)) ?? null);
  /** A game asks for these once for each of them. They hold until its task ends, or it adds or removes one. */
  let listed: string[] | undefined;
  const keys = (): string[] => {
    if (listed) return listed;
    const own = settings.names.flatMap((name) => (name.startsWith(PREFIX) ? name.slice(PREFIX.length) : []));
    const all = new Set([...own, ...Object.keys(earlier ?? {}).filter((key) => old(key) !== null)]);
    queueMicrotask(() => (listed = undefined));
    return (listed = [...all].filter((key) => stored(key) !== null));
  };
  const removeItem = (key: unknown): void => {
    listed = undefined;
    store(key, old(key) === null ? undefined : null);
  };
  return {
    get length() {
      return keys().length;
    },
    key: (index) => keys()[index] ?? null,
    getItem(key) {
      const value = stored(key);
      if (value !== undefined) return value as string | null;
      const found = old(key);
      if (found !== null) store(key, found);
      return found;
    },
    setItem(key, value) {
      if (typeof stored(key) !== 'string') listed = undefined;
      store(key, String(value));
    },
    removeItem,
    clear: () => keys().forEach(removeItem),
  };
}
