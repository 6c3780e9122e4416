import { VisitOver } from '../../flow/errors.js';
import { HIDDEN } from '../../flow/load-progress.js';
import type { Stage, Stop } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';
import { report, reportRejection } from '../element/errors.js';
import { emit, VISIT_BEGAN } from '../element/events.js';
import type { RootElement } from '../element/shell.js';
import { followMarkup } from '../layers/follow-markup.js';
import { CONFIRM } from '../markup/rules.js';
import { confirmDialog } from '../requests/confirm.js';
import { listenForRequests } from '../requests/markup-requests.js';
import { callBeforeStart } from './before-start.js';
import { followCloseRequests, followHistory } from './browser-back.js';
import { listenToDevices } from './devices.js';
import { firstStage } from './first-stage.js';
import { muteMedia, pauseOwnChildren } from './media.js';
import { followOrientation } from './orientation.js';
import { followOuterRoot } from './outer-root.js';
import { checkBrowser, pageParsed, watchNeighbours } from './page.js';
import { followPauseSources } from './pause-sources.js';
import { readStorage } from './read-storage.js';
import { RootShell } from './root-shell.js';
import type { RootStorage } from './root-storage.js';
import { reflectState } from './states.js';

const MAX_START_DELAY_MS = 10_000;

/**
 * One life of a root's flow. It starts the parts when the page is ready, and each stops with `flow.lifetime`.
 * A root that is put back on the page, or started after a quit, makes a new one.
 */
export class FlowController extends RootShell {
  #phase: 'new' | 'starting' | 'running' | 'ended' = 'new';
  #finishStarting = (): void => {};
  readonly #starting = new Promise<void>((resolve) => (this.#finishStarting = resolve));
  #firstChange: Promise<boolean> | undefined;
  readonly #delays: PromiseLike<unknown>[] = [];
  readonly #storage: RootStorage;
  #leaveOuterRoot: Stop | undefined;

  /** @internal */
  constructor(root: RootElement, storage: RootStorage) {
    super(root, storage.settings);
    this.#storage = storage;
  }

  /** @internal */
  get ended(): boolean {
    return this.#phase === 'ended';
  }

  /** Resolves when the root has read its stages and, if it has been started, its first change has settled. */
  get ready(): Promise<void> {
    return this.#starting.then(async () => {
      await this.#firstChange;
    });
  }

  /** @internal The root is on the page. `earlier` is the end of its last life, which this must not overtake. */
  async connect(earlier: Promise<unknown> | undefined): Promise<void> {
    if (this.#phase !== 'new') return queueMicrotask(() => this.#phase === 'running' && this.#moved());
    this.#phase = 'starting';
    this.input.keyboard.start();
    await Promise.all([pageParsed(), earlier]);
    if (!this.ended && checkBrowser(this.root)) {
      this.#startParts();
      await this.#waitForDelays();
      // Storage comes last, because what the others wait for may replace it.
      if (!this.ended) await readStorage(this, this.#storage, (wait) => this.loads.showWait(wait));
      // What was stored may call for more, such as the player's language.
      if (!this.ended && this.#delays.length) await this.#waitForDelays();
      if (this.ended) return;
      this.loads.showWait(undefined);
      this.#phase = 'running';
      followPauseSources(this);
      if (!this.root.manual) void this.enterFirstStage();
    }
    this.#finishStarting();
  }

  /** @internal */
  enterFirstStage(): Promise<boolean> {
    const { root, flow } = this;
    const enter = (): Promise<boolean> | boolean => {
      const first = this.#phase === 'running' && !flow.stage && firstStage(this, this.registry.first);
      return first ? reportRejection(root, flow.transition(first.name, first.data)) : false;
    };
    return (this.#firstChange ??=
      this.#phase === 'running' ? Promise.resolve(enter()) : this.#starting.then(enter));
  }

  delayStart(work: PromiseLike<unknown>): void {
    const reported = work.then(undefined, (error: unknown) => report(this.root, error, { hook: 'start' }));
    if (/new|starting/.test(this.#phase)) this.#delays.push(reported);
  }

  async quit(farewell?: Visit): Promise<void> {
    if (this.ended) return;
    this.layers.farewell = farewell;
    await this.#end();
    emit(this.root, 'flow-end', null);
  }

  /** @internal Ends the flow, and takes down all that it showed. */
  async stop(): Promise<void> {
    await this.#end();
    this.layers.stop();
    this.registry.stop();
  }

  #end(): Promise<void> {
    this.#phase = 'ended';
    this.#finishStarting();
    return this.flow.dispose();
  }

  #startParts(): void {
    const { root, flow, registry } = this;
    const { lifetime } = flow;
    followMarkup(this, registry, () => this.loads.dismiss());
    registry.addFallback(CONFIRM, 'substage', confirmDialog as Stage);
    // In this order, a suspension's end first lifts `inert`, then restores focus, and then asks if the player is away.
    reflectState(this);
    this.focusKeeper.start();
    this.pauseMenu.start();
    this.layers.start();
    this.loads.start();
    listenToDevices(this);
    listenForRequests(this, this.loads);
    pauseOwnChildren(this);
    muteMedia(this);
    watchNeighbours(this);
    followOrientation(this);
    followHistory(this);
    followCloseRequests(this);
    this.#leaveOuterRoot = followOuterRoot(this, this.focusKeeper);

    flow.subscribe(() => this.update());
    lifetime.defer(this.settings.watch((name) => name === 'lang' && this.update()));
    // A phone may end a page that is hidden with no further word, and a portal one that it has suspended.
    let away = false;
    flow.subscribe(({ pauseReasons }) => {
      const was = away;
      away = this.suspended || pauseReasons.includes(HIDDEN);
      if (away && !was) this.#storage.flush();
    });
    // A wait that ends with its visit is no error, even in an async function that nobody awaits.
    lifetime.on(
      window,
      'unhandledrejection',
      (event) => event.reason instanceof VisitOver && event.preventDefault(),
    );

    callBeforeStart(this);
    root.visit = lifetime;
    this.liveData.start();
    lifetime.defer(() => (root.visit = undefined));
    root.dispatchEvent(new Event(VISIT_BEGAN));
  }

  async #waitForDelays(): Promise<void> {
    const { clock } = this;
    if (!this.#delays.length) return;
    let timer = 0;
    const late = new Promise<void>((resolve) => (timer = clock.setTimeout(resolve, MAX_START_DELAY_MS)));
    this.loads.showWait({ name: '' });
    await Promise.race([Promise.all(this.#delays.splice(0)), late, this.#starting]);
    clock.clearTimeout(timer);
  }

  /** Moving the root drops focus, and may take it into or out of another root. */
  #moved(): void {
    this.#leaveOuterRoot?.();
    this.#leaveOuterRoot = followOuterRoot(this, this.focusKeeper);
    this.focus();
  }
}
