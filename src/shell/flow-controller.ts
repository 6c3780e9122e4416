import type { ReactiveController } from '@lit/reactive-element';
import type { Flow } from '../flow/flow.js';
import type { Visit } from '../flow/visit.js';
import type { Input } from '../input/input.js';
import type { SettingsStorage } from '../settings/record.js';
import { Settings } from '../settings/settings.js';
import { cleanName } from './attributes.js';
import { emit } from './events.js';
import { firstStage } from './first-stage.js';
import { report, requested } from './mistakes.js';
import type { RootElement } from './root-element.js';
import { Session } from './session.js';

/** How long the first stage waits for an async storage, so that it starts with the player's values. */
const STORAGE_PATIENCE_MS = 10_000;

/** One session's progress from being made to being over. */
interface Run {
  readonly session: Session;
  /** Settles when the markup has been read, or will never be. */
  readonly opened: Promise<void>;
  readonly resolveOpened: () => void;
  phase: 'new' | 'opening' | 'open' | 'ended';
  started?: Promise<boolean>;
}

/** Runs a `<flow-root>`: starts its flow when the page is ready, and ends it when the root goes. */
export class FlowController implements ReactiveController {
  readonly #root: RootElement;
  readonly #settings: Settings;
  #settingsPlace: { name: string; storage: SettingsStorage | undefined } | undefined;
  #current: Run | undefined;
  /** The last session's teardown, which the next must not overtake. */
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(root: RootElement) {
    this.#root = root;
    this.#settings = new Settings((error) => report(root, error, { hook: 'settings subscriber' }));
    root.addController(this);
  }

  get flow(): Flow {
    return this.session.flow;
  }

  get input(): Input {
    return this.session.input;
  }

  get settings(): Settings {
    this.#placeSettings();
    return this.#settings;
  }

  /** Resolves when the root has read its stages and, if it has been started, its first change has settled. */
  get ready(): Promise<void> {
    const run = this.#run;
    return run.opened.then(async () => {
      await run.started;
    });
  }

  /** @internal */
  get session(): Session {
    return this.#run.session;
  }

  /** Enters the first stage: once, or afresh after `flow-quit`. */
  start(): Promise<boolean> {
    if (this.#current?.phase === 'ended') {
      this.#close();
      this.hostConnected();
    }
    const run = this.#run;
    const { flow } = run.session;
    const begin = (): Promise<boolean> | boolean => {
      const first = run.phase === 'open' && !flow.stage && firstStage(run.session);
      return first ? requested(this.#root, flow.transition(first.name, first.data)) : false;
    };
    return (run.started ??= run.phase === 'open' ? Promise.resolve(begin()) : run.opened.then(begin));
  }

  /** @internal Ends the flow for good, and leaves one visit's content on screen. */
  async end(farewell: Visit): Promise<void> {
    const run = this.#run;
    if (run.phase === 'ended') return;
    run.phase = 'ended';
    run.session.screens.farewell = farewell;
    await run.session.flow.dispose();
    emit(this.#root, 'flow-end', null);
  }

  /** @internal A stage element was connected. */
  stagesChanged(): void {
    const run = this.#current;
    if (run?.phase === 'open') run.session.registry.scan();
  }

  hostConnected(): void {
    const run = this.#run;
    if (run.phase === 'new') void this.#open(run);
    // The root was only moved, which drops focus.
    else queueMicrotask(() => run.session.screens.focus.settle());
  }

  hostDisconnected(): void {
    queueMicrotask(() => this.#root.isConnected || this.#close());
  }

  hostUpdated(): void {
    if (this.#settingsPlace) this.#placeSettings();
  }

  get #run(): Run {
    if (!this.#current) {
      let resolveOpened = (): void => {};
      const opened = new Promise<void>((resolve) => (resolveOpened = resolve));
      this.#current = {
        session: new Session(this.#root, this.#settings),
        opened,
        resolveOpened,
        phase: 'new',
      };
    }
    return this.#current;
  }

  async #open(run: Run): Promise<void> {
    run.phase = 'opening';
    await Promise.all([pageParsed(), this.#closing]);
    if (run !== this.#current) return;
    const { syncing } = this.settings;
    if (syncing)
      await Promise.race([syncing, new Promise((resolve) => setTimeout(resolve, STORAGE_PATIENCE_MS))]);
    if (run !== this.#current) return;
    run.session.open();
    run.phase = 'open';
    if (!this.#root.manual) void this.start();
    run.resolveOpened();
  }

  #close(): void {
    const run = this.#current;
    if (!run) return;
    this.#current = undefined;
    run.phase = 'ended';
    run.resolveOpened();
    const { flow, screens, registry } = run.session;
    this.#closing = Promise.all([this.#closing, flow.dispose()]).then(() => {
      screens.clear();
      registry.dispose();
    });
  }

  #placeSettings(): void {
    const { storage } = this.#root;
    const name = cleanName(this.#root.name);
    if (name === this.#settingsPlace?.name && storage === this.#settingsPlace.storage) return;
    this.#settingsPlace = { name, storage };
    this.#settings.open(name, () => storage ?? localStorage);
  }
}

/** Resolves once the document is parsed and its module scripts have run, and never within the caller's task. */
function pageParsed(): Promise<unknown> {
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  // `readyState` is "interactive" both while module scripts run and after DOMContentLoaded.
  const parsed = document.readyState === 'complete' || timing?.domContentLoadedEventStart;
  return new Promise((resolve) => {
    const soon = (): unknown => setTimeout(resolve);
    if (parsed) soon();
    else for (const type of ['DOMContentLoaded', 'load']) window.addEventListener(type, soon, { once: true });
  });
}
