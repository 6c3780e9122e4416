// Ways to see what a game does in its windows.
import type { GameWindow, Session } from './session.js';

/** Calls back before each call of a method. */
export function onCall(
  target: object | undefined,
  name: string,
  listener: (self: never, ...args: never[]) => void,
): void {
  const native: unknown = target && Reflect.get(target, name);
  if (!target || typeof native !== 'function') return;
  const apply = (method: object, self: never, args: never[]): unknown => (
    listener(self, ...args),
    Reflect.apply(method as () => unknown, self, args)
  );
  Reflect.set(target, name, new Proxy(native, { apply }));
}

/** Calls back after each reading of a property. */
export function onRead(prototype: object, name: string, listener: (value: never) => void): void {
  const native = Object.getOwnPropertyDescriptor(prototype, name);
  Object.defineProperty(prototype, name, {
    get(this: object) {
      const value = native?.get?.call(this) as never;
      listener(value);
      return value;
    },
  });
}

/** Listens on a window, in the capturing phase. A page that is written into a frame starts with no listeners, so they are added again. */
export function listen<Heard extends Event>(
  window: GameWindow,
  type: string,
  listener: (event: Heard) => unknown,
): void {
  const add = (): void => window.addEventListener(type, listener as EventListener, true);
  add();
  onCall(window.Document.prototype, 'write', add);
}

/** The elements that show in a page, through open shadow roots. */
export function shownIn(scope: Document | ShadowRoot): Element[] {
  return [...scope.querySelectorAll('*')].flatMap((element) => [
    ...(element.checkVisibility({ visibilityProperty: true, contentVisibilityAuto: true }) ? [element] : []),
    ...(element.shadowRoot ? shownIn(element.shadowRoot) : []),
  ]);
}

export const leadsOutside = (address: string): boolean =>
  /^https?:/.test(address) && !address.startsWith(`${origin}/`);

export function forbidOutsideRequests(window: GameWindow, session: Session): void {
  const blocked = ({ blockedURI }: SecurityPolicyViolationEvent): void =>
    session.rule(!leadsOutside(blockedURI), `Make no outside requests: ${blockedURI.split('/')[2]}.`);
  listen(window, 'securitypolicyviolation', blocked);
}

/** Nothing is opened. */
export function forbidLinksOut(window: GameWindow, session: Session, rule: string): void {
  const { open } = window;
  window.open = (url, ...rest) => {
    const outside = leadsOutside(String(url));
    session.rule(!outside, rule);
    return outside ? null : open.call(window, url, ...rest);
  };
  const last = (event: Event): void => {
    const link = event.composedPath().find((node) => node instanceof window.HTMLAnchorElement);
    if (!link || event.defaultPrevented || !leadsOutside(link.href)) return;
    session.rule(false, rule);
    event.preventDefault();
  };
  // Added as the click starts, it comes after the game's own listeners.
  listen(window, 'click', () => window.addEventListener('click', last, { once: true }));
}

/** Gives a function that says whether a window is making sound. */
export function listenTo(window: GameWindow): () => boolean {
  const media = new Set<HTMLMediaElement>();
  const meters = new Map<BaseAudioContext, AnalyserNode>();
  const { connect, disconnect } = window.AudioNode.prototype as unknown as Record<string, () => unknown>;
  const native = (name: string): ((element: HTMLMediaElement) => unknown) => {
    const descriptor = Object.getOwnPropertyDescriptor(window.HTMLMediaElement.prototype, name);
    return (element) => descriptor?.get?.call(element);
  };
  const [paused, muted, volume] = [native('paused'), native('muted'), native('volume')];
  onCall(window.HTMLMediaElement.prototype, 'play', (element: HTMLMediaElement) => media.add(element));
  listen(window, 'play', ({ target }) => media.add(target as HTMLMediaElement));
  const meterIn = (context: BaseAudioContext): AnalyserNode => {
    const meter = context.createAnalyser();
    // One with no input is not run, and would keep the last sound that it had.
    const silence = new window.ConstantSourceNode(context, { offset: 0 });
    silence.connect(meter);
    silence.start();
    return meter;
  };
  for (const [name, method] of Object.entries({ connect, disconnect })) {
    onCall(window.AudioNode.prototype, name, (node: AudioNode, to: unknown) => {
      const { context } = node;
      if (!(to instanceof window.AudioDestinationNode) || context instanceof window.OfflineAudioContext)
        return;
      if (!meters.has(context)) meters.set(context, meterIn(context));
      Reflect.apply(method as () => unknown, node, [meters.get(context)]);
    });
  }
  const state = Object.getOwnPropertyDescriptor(window.BaseAudioContext.prototype, 'state');
  const times = new WeakMap<BaseAudioContext, number>();
  const samples = new Float32Array(2048);
  const sounds = ([context, meter]: [BaseAudioContext, AnalyserNode]): boolean => {
    // While a sound card starts, a context runs and its time does not. The meter keeps the last sound that it had.
    if (times.get(context) === context.currentTime) return false;
    times.set(context, context.currentTime);
    meter.getFloatTimeDomainData(samples);
    return state?.get?.call(context) === 'running' && samples.some((sample) => Math.abs(sample) > 0.001);
  };
  return () =>
    [...media].some((each) => !paused(each) && !muted(each) && !!volume(each)) || [...meters].some(sounds);
}
