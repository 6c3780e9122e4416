import { VisitOver, type ErrorSource } from '../flow/errors.js';
import { Flow } from '../flow/flow.js';
import type { Context, Snapshot, Stop } from '../flow/types.js';
import { Bindings } from '../input/bindings.js';
import { listenToPads } from '../input/gamepads.js';
import { Input, type ControlEvent, type InputHost } from '../input/input.js';
import { listenToKeyboard } from '../input/keyboard.js';
import { listenToPointer } from '../input/pointer.js';
import type { Surface } from '../input/surface.js';
import type { Settings } from '../settings/settings.js';
import { setState } from './base-element.js';
import { emit, REFRESH, VISIT_BEGAN } from './events.js';
import { report } from './mistakes.js';
import { holdAround } from './motion.js';
import { Navigation } from './navigation.js';
import { listenForAbsence } from './pause-sources.js';
import { Registry } from './registry.js';
import { listenForRequests } from './requests.js';
import type { RootElement } from './root-element.js';
import { Screens } from './screens.js';

// Optional elements, which a root works with but does not import.
type SettingsForm = { declareDefaults?(root: RootElement): void };
type Mapper = Element & Partial<Pick<Surface, 'toGame'>>;

/** One run of a root's flow: the flow, its screens and its input, wired together. It ends with the flow's lifetime. */
export class Session implements Surface, InputHost {
  readonly root: RootElement;
  readonly flow: Flow;
  readonly screens: Screens;
  readonly registry: Registry;
  readonly input: Input;
  readonly navigation = new Navigation(this);
  readonly #settings: Settings;
  #loading: Snapshot['loading'];

  constructor(root: RootElement, settings: Settings) {
    this.root = root;
    this.#settings = settings;
    this.screens = new Screens(this);
    this.flow = new Flow({
      view: this.screens,
      onError: (error, source) => this.#report(error, source),
      ...(root.clock && { clock: root.clock }),
    });
    // One object under both names, whichever is assigned and whenever.
    Object.defineProperty(this.flow, 'context', {
      get: () => root.context,
      set(context: Context) {
        root.context = context;
      },
    });
    this.flow.lifetime.element = root;
    this.registry = new Registry(root, this.flow);
    this.input = new Input(this, new Bindings(settings, this.#refresh), this.flow.lifetime);
  }

  get screen(): object | undefined {
    return this.screens.curtain ?? this.screens.layer?.visit.input;
  }

  get playing(): boolean {
    return !!this.screens.layer?.plays;
  }

  get hasPads(): boolean {
    return this.screens.focus.hasPads;
  }

  /** Reads the markup and starts listening. Call once the root's children are all there. */
  open(): void {
    const { root, flow, input } = this;
    const { lifetime } = flow;
    this.registry.scan();
    (customElements.get('flow-settings') as SettingsForm | undefined)?.declareDefaults?.(root);
    root.visit = lifetime;
    lifetime.defer(() => (root.visit = undefined));
    lifetime.defer(flow.subscribe((snapshot) => this.#follow(snapshot)));
    lifetime.defer(this.#settings.watch(this.#refresh));
    lifetime.on(window, 'storage', () => this.#settings.sync());
    // A wait that ends with its visit is no error, even in an async function that nobody awaits.
    lifetime.on(
      window,
      'unhandledrejection',
      (event) => event.reason instanceof VisitOver && event.preventDefault(),
    );
    if (matchMedia('(hover: none) and (pointer: coarse)').matches) input.device = 'touch';
    this.deviceChanged();
    this.screens.focus.listen(lifetime);
    listenToKeyboard(input, this, lifetime);
    listenToPointer(input, this, lifetime);
    listenToPads(input, this, lifetime, this.#refresh);
    let release: Stop | undefined;
    lifetime.add({ pause: () => (release = holdAround(root)), resume: () => release?.() });
    listenForRequests(this);
    listenForAbsence(this);
    root.dispatchEvent(new Event(VISIT_BEGAN));
  }

  owns(event: Event): boolean {
    return this.screens.focus.owns(event);
  }

  hear(event: ControlEvent): boolean {
    return this.navigation.hear(event);
  }

  interrupt(): void {
    this.input.away = true;
    this.navigation.pause();
  }

  deviceChanged(): void {
    for (const kind of ['keyboard', 'pad', 'touch'])
      setState(this.root, kind, this.input.device.startsWith(kind));
    this.#refresh();
  }

  toGame(clientX: number, clientY: number): { x: number; y: number } {
    const canvas =
      this.screens.layer?.element.querySelector<Mapper>('flow-canvas') ??
      this.root.querySelector<Mapper>('flow-canvas[slot=backdrop]');
    if (canvas?.toGame) return canvas.toGame(clientX, clientY);
    const { left, top } = this.root.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  readonly #refresh = (): void => void this.root.dispatchEvent(new Event(REFRESH));

  #follow({ loading, pauseReasons }: Snapshot): void {
    const { root, registry } = this;
    const before = this.#loading;
    this.#loading = loading;
    setState(root, 'paused', pauseReasons.length > 0);
    if (loading?.name !== before?.name) {
      setState(root, 'loading', !!loading);
      if (before) registry.named(before.name)?.setState('loading', false);
      if (loading) registry.named(loading.name)?.setState('loading', true);
    } else if (loading?.progress === before?.progress) return;
    if (loading) emit(root, 'flow-progress', loading);
  }

  #report(error: unknown, source: ErrorSource): void {
    report((source.stage && this.registry.named(source.stage)) || this.root, error, source);
  }
}
