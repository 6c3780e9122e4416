import type { Clock } from '../../flow/clock.js';
import { Flow } from '../../flow/flow.js';
import type { Context, FlowView, Stop } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';
import { Bindings } from '../../input/bindings.js';
import type { ControlEvent } from '../../input/host.js';
import { Input } from '../../input/input.js';
import type { Saves } from '../../storage/saves.js';
import type { Settings } from '../../storage/settings.js';
import { LiveData } from '../data/live-data.js';
import { valueAt } from '../data/names.js';
import { report } from '../element/errors.js';
import { emit } from '../element/events.js';
import { localSpace } from '../element/geometry.js';
import { openModal, openPopup } from '../element/popups.js';
import type {
  Forbidden,
  Loading,
  PauseSource,
  RootElement,
  Screen,
  Shell,
  ShellState,
  Strings,
} from '../element/shell.js';
import { pageHasFocus, parentOf, shellOf } from '../element/tree.js';
import { FocusKeeper } from '../focus/focus-keeper.js';
import type { AnyLayer } from '../layers/layer-element.js';
import { Layers } from '../layers/layers.js';
import { Registry } from '../layers/registry.js';
import { parsePath } from '../markup/bindings.js';
import type { LayerKind } from '../markup/rules.js';
import { LoadMonitor } from '../requests/load-monitor.js';
import { Navigation } from '../requests/navigation.js';
import { PauseMenu } from '../requests/pause-menu.js';
import { toGame } from './devices.js';

/** Puts a flow and the root's parts together, and answers for them to elements and to input devices. */
export abstract class RootShell implements Shell {
  readonly root: RootElement;
  readonly flow: Flow;
  readonly input: Input;
  /** @internal */
  protected readonly registry: Registry;
  /** @internal */
  protected readonly focusKeeper: FocusKeeper;
  /** @internal */
  protected readonly layers: Layers;
  /** @internal */
  protected readonly pauseMenu: PauseMenu;
  /** @internal */
  protected readonly loads: LoadMonitor;
  /** @internal */
  protected readonly liveData = new LiveData(this);
  readonly #navigation: Navigation;
  readonly #subscribers = new Set<() => void>();
  readonly #suspensions = new Set<Stop>();
  readonly #mutes = new Set<Stop>();

  /** @internal */
  constructor(root: RootElement, settings: Settings) {
    this.root = root;
    const registry = (this.registry = new Registry(this));
    const focus = (this.focusKeeper = new FocusKeeper(this));
    const layers = (this.layers = new Layers(this, registry, focus, this.liveData));
    const loads = (this.loads = new LoadMonitor(this, registry, layers));
    this.pauseMenu = new PauseMenu(this, layers);
    this.#navigation = new Navigation(this, focus, this.pauseMenu, loads);

    const view: FlowView = {
      allows(change) {
        loads.requested(change);
        return emit(root, 'flow-before-change', change, true);
      },
      commit: (change) => layers.commit(change),
      unmount: (visit) => layers.unmount(visit),
      mount(visit) {
        // First, so that a loading screen is gone before the stage is entered.
        loads.follow(true);
        layers.mount(visit);
      },
      changed: (change) => layers.changed(change),
    };
    this.flow = new Flow({
      view,
      clock: root.clock,
      onError(error, source) {
        if (source.hook === 'load') loads.failed(error, source);
        report(registry.find(source.stage ?? '') ?? root, error, source);
      },
    });
    // One object under both names, whichever is assigned and whenever.
    Object.defineProperty(this.flow, 'context', {
      get: () => root.context,
      set(context: Context) {
        root.context = context;
      },
    });
    this.flow.lifetime.element = root;
    this.input = new Input(this, new Bindings(settings), this.flow.lifetime);
  }

  get settings(): Settings {
    return this.root.settings;
  }

  get saves(): Saves {
    return this.root.saves;
  }

  get clock(): Clock {
    return this.flow.machine.clock;
  }

  get visits(): readonly Visit[] {
    return [...this.flow.machine.stack.visits];
  }

  get top(): Screen | undefined {
    return this.layers.top;
  }

  get playing(): boolean {
    const { topLayer } = this.layers;
    return topLayer === this.top && !!topLayer?.playing;
  }

  get device(): string {
    return this.input.device;
  }

  get hasInput(): boolean {
    return this.input.presses.hasInput;
  }

  get away(): boolean {
    return this.input.presses.away;
  }

  get hasMouse(): boolean {
    return this.input.presses.hasMouse;
  }

  get orientation(): string | undefined {
    return this.root.orientation;
  }

  get padCount(): number {
    return this.input.pads.size;
  }

  get canGoBack(): boolean {
    return !!this.#navigation.wayBack;
  }

  get canPause(): boolean {
    return this.pauseMenu.canOpen;
  }

  get loading(): Loading | undefined {
    return this.loads.state;
  }

  get suspended(): boolean {
    return this.#suspensions.size > 0;
  }

  get muted(): boolean {
    return this.silenced || this.suspended || !!shellOf(parentOf(this.root))?.muted;
  }

  /** @internal Muted for some other reason than a suspension. */
  get silenced(): boolean {
    return !!this.root.muted || this.#mutes.size > 0;
  }

  get forbidden(): readonly Forbidden[] {
    return this.root.forbidden;
  }

  get language(): string {
    const chosen = this.settings.peek('lang');
    return (typeof chosen === 'string' && chosen) || this.defaultLanguage;
  }

  get defaultLanguage(): string {
    return this.root.language || navigator.language;
  }

  get strings(): Strings | undefined {
    return this.root.strings;
  }

  get pauseSources(): readonly PauseSource[] {
    return this.root.pauseSources;
  }

  subscribe<Name extends keyof ShellState>(name: Name, listener: (value: ShellState[Name]) => void): Stop {
    if (!(name in this)) throw new TypeError(`The shell has no state "${name}".`);
    let told: unknown = listener;
    const check = (): void => {
      const value = (this as ShellState)[name];
      if (value === told) return;
      told = value;
      this.flow.lifetime.attempt('subscriber', () => listener(value));
    };
    this.#subscribers.add(check);
    check();
    return () => void this.#subscribers.delete(check);
  }

  names(kind: LayerKind): string[] {
    return this.registry.catalog(kind).names;
  }

  valueAt(element: Element, path: string): unknown {
    return valueAt(element, parsePath(path, 'The path'), 'peek');
  }

  isPlay(visit: Visit): boolean {
    return this.layers.isPlay(visit);
  }

  back(): boolean {
    return this.#navigation.back();
  }

  press(...actions: string[]): boolean {
    const event = { device: this.device, control: actions[0] ?? '', actions, repeat: false };
    if (this.suspended) return false;
    const { top } = this;
    const used = this.offer({ ...event, pressed: true });
    if (top === this.top) this.offer({ ...event, pressed: false });
    return used;
  }

  pause(): boolean {
    return this.pauseMenu.open();
  }

  interrupt(): void {
    this.pauseMenu.interrupt();
  }

  focus(force?: boolean): void {
    this.focusKeeper.restore(force);
  }

  cover(element: HTMLElement, reason: string): void {
    this.layers.setCover(element, reason);
  }

  uncover(element: HTMLElement): void {
    this.layers.setCover(element);
  }

  suspend(reason = 'suspended'): Stop {
    const { machine } = this.flow;
    const end = (): void => {
      if (!this.#suspensions.delete(end)) return;
      // First, so that play does not start for a moment under a pause menu that is about to open.
      this.update();
      machine.setPause(end);
    };
    this.#suspensions.add(end);
    this.update();
    machine.setPause(end, reason);
    return end;
  }

  mute(): Stop {
    const end = (): void => {
      if (this.#mutes.delete(end)) this.update();
    };
    this.#mutes.add(end);
    this.update();
    return end;
  }

  redraw(): void {
    this.flow.machine.loop.redraw();
  }

  abstract delayStart(work: PromiseLike<unknown>): void;
  abstract quit(farewell?: Visit): Promise<void>;

  /** @internal */
  update(): void {
    for (const check of this.#subscribers) check();
  }

  /** @internal */
  layerChanged(element: HTMLElement): void {
    this.registry.update(element as AnyLayer);
  }

  /** @internal */
  get hasPads(): boolean {
    return this.focusKeeper.hasPads;
  }

  /** @internal */
  get hasFocus(): boolean {
    return pageHasFocus(this.root);
  }

  /** @internal */
  popupTakes(actions: readonly string[]): boolean {
    return !!(actions.includes('back') ? openPopup(this.root) : openModal());
  }

  /** @internal */
  turn(dx: number, dy: number): { x: number; y: number } {
    const { a, b, c, d } = localSpace(this.root);
    const scale = Math.hypot(a, b) || 1;
    return { x: (a * dx + c * dy) / scale, y: (b * dx + d * dy) / scale };
  }

  /** @internal */
  owns(event: Event): boolean {
    return this.focusKeeper.owns(event);
  }

  /** @internal */
  offer(event: ControlEvent): boolean {
    return this.#navigation.offer(event);
  }

  /** @internal */
  toGame(clientX: number, clientY: number): { x: number; y: number } {
    return toGame(this, clientX, clientY);
  }
}
