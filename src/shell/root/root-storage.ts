import { realClock } from '../../flow/clock.js';
import type { SettingsStorage } from '../../storage/format.js';
import { Saves } from '../../storage/saves.js';
import { Settings } from '../../storage/settings.js';
import type { StoreListener } from '../../storage/store.js';
import { channelTabs, localStorageTabs } from '../../storage/tabs.js';
import { setState } from '../element/define.js';
import { authoringError, catchAndReport, report, requireStorageName } from '../element/errors.js';
import type { RootElement } from '../element/shell.js';
import { cleanName, parseVersion } from '../markup/attributes.js';

/** Long enough for a burst of saves, and too short for a player to have saved on another device. */
const SAVES_CACHE_MS = 10_000;

/** A root's two stores, kept on the storage and under the name that the root has now. They outlast its flow. */
export class RootStorage {
  readonly settings: Settings;
  readonly saves: Saves;
  /** Called when a store's status may have changed. */
  onStatus: (() => void) | undefined;
  readonly #root: RootElement;
  #opened: { readonly name: string; readonly storage: SettingsStorage | undefined } | undefined;
  #version: unknown;
  #attached = false;
  #toldOfName = false;

  constructor(root: RootElement) {
    this.#root = root;
    const listener: StoreListener = {
      report: (problem, cause) => report(root, authoringError(root, problem, cause), { hook: 'storage' }),
      subscriberFailed: (error) => report(root, error, { hook: 'storage subscriber' }),
      statusChanged: () => this.#statusChanged(),
    };
    this.settings = new Settings(listener);
    this.saves = new Saves(listener);
  }

  get stores(): readonly (Settings | Saves)[] {
    return [this.settings, this.saves];
  }

  /** Follows the root's properties. Storage is not touched until something has asked for it with `open`. */
  update(open = false): void {
    const root = this.#root;
    const { storage, saveVersion } = root;
    if (!open && !this.#opened) return;
    if (saveVersion !== this.#version) {
      this.#version = saveVersion;
      this.saves.version = catchAndReport(root, () => parseVersion(saveVersion, 'save-version')) ?? NaN;
    }
    const name = cleanName(root.name);
    if (name === this.#opened?.name && storage === this.#opened.storage) return;
    this.#opened = { name, storage };
    const used = name ? this.#usable(storage) : undefined;
    const openTabs = used && used === browserStorage() ? localStorageTabs : channelTabs;
    // The pause between writes is real time, so that a test which holds the flow's clock can await a save.
    const backend = used && {
      storage: used,
      openTabs,
      clock: root.clock ?? realClock,
      writeClock: realClock,
    };
    for (const [store, prefix, cacheMs] of [
      [this.settings, 'stageflow', Infinity],
      [this.saves, 'stageflow-saves', SAVES_CACHE_MS],
    ] as const) {
      store.open(backend && { ...backend, cacheMs, keys: [`${prefix}:${name}`, `${prefix}-spare:${name}`] });
      if (this.#attached) store.record?.attach();
    }
  }

  /** The root is on the page. */
  attach(): void {
    if (this.#attached) return;
    this.#attached = true;
    window.addEventListener('pagehide', this.#close);
    for (const { record } of this.stores) record?.attach();
  }

  detach(): void {
    this.#attached = false;
    window.removeEventListener('pagehide', this.#close);
    this.#close();
    for (const { record } of this.stores) record?.detach();
  }

  flush(closing = false): void {
    for (const { record } of this.stores) record?.flush(closing);
  }

  readonly #close = (): void => this.flush(true);

  #usable(storage: SettingsStorage | undefined): SettingsStorage | undefined {
    if (!storage) return browserStorage();
    return catchAndReport(this.#root, () => {
      if (typeof storage.getItem === 'function' && typeof storage.setItem === 'function') return storage;
      throw new TypeError(
        'Its storage lacks getItem or setItem, so nothing is stored. Give it both, as localStorage has.',
      );
    });
  }

  #statusChanged(): void {
    const unsaved = this.stores.some((store) => store.unsaved);
    setState(this.#root, 'unsaved', unsaved);
    this.onStatus?.();
    // Until it is on the page, it may yet be given a name.
    if (!unsaved || !this.#attached || this.#toldOfName || this.#opened?.name) return;
    this.#toldOfName = true;
    requireStorageName(this.#root);
  }
}

/** In a sandboxed frame, and where the player has forbidden storage, even to name it throws. */
function browserStorage(): SettingsStorage | undefined {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}
