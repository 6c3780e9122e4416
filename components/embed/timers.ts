import type { PageClock } from './clock.js';
import type { Page } from './page.js';
import { replaceMethod } from './replace.js';

interface Waiting {
  /** Asks the browser for the callback, and gives its id. */
  readonly request: () => number;
  id: number;
}

/** The callbacks of one kind that a page waits for. In a pause the browser has none of them. */
class Callbacks {
  /** By the id that the game was given, which is that of the first request. */
  readonly waiting = new Map<number, Waiting>();
  readonly #page: Page;
  readonly #cancel: (id: number) => void;

  constructor(page: Page, cancel: (id: number) => void) {
    this.#page = page;
    this.#cancel = cancel;
    const withdraw = (): void => this.waiting.forEach(({ id }) => cancel(id));
    const resume = (): void => {
      withdraw();
      for (const each of this.waiting.values()) each.id = each.request();
    };
    page.add({ pause: withdraw, resume });
  }

  add(request: () => number): number {
    const id = request();
    this.waiting.set(id, { request, id });
    if (this.#page.paused) this.#cancel(id);
    return id;
  }

  /** An id that is not here may be from before the page was held. */
  readonly cancel = (given: unknown): void => {
    const id = Number(given);
    this.#cancel(this.waiting.get(id)?.id ?? id);
    this.waiting.delete(id);
  };
}

/** Holds frames, timeouts, intervals, idle callbacks and scheduled tasks. */
export function holdTimers(page: Page, clock: PageClock): void {
  const { window } = page;
  holdTimeouts(page, clock);
  holdRequests(page, 'AnimationFrame', (time) => clock.at(time as number));
  holdRequests(page, 'IdleCallback', (deadline) => deadline);

  const { scheduler } = window as { scheduler?: Record<'postTask' | 'yield', unknown> };
  replaceMethod(scheduler, 'postTask', (_, [task, options], postTask) => {
    const run = task as () => unknown;
    const { delay = 0, ...rest } = (options ?? {}) as { delay?: number };
    const post = (): unknown =>
      postTask(
        page.own(() => (page.paused ? page.resumed().then(run) : run())),
        rest,
      );
    return delay ? new window.Promise((resolve) => window.setTimeout(resolve, delay)).then(post) : post();
  });
  replaceMethod(scheduler, 'yield', (_, __, native) =>
    (native() as Promise<void>).then(() => page.resumed()),
  );
}

function holdRequests(page: Page, kind: string, argumentFor: (native: unknown) => unknown): void {
  const window = page.window as unknown as Record<
    string,
    ((argument: never, options?: unknown) => unknown) | undefined
  >;
  const request = window[`request${kind}`]?.bind(window) as
    | ((callback: unknown, options: unknown) => number)
    | undefined;
  if (!request) return;
  const callbacks = new Callbacks(page, window[`cancel${kind}`]?.bind(window) as (id: number) => void);

  const held = (callback: (argument: unknown) => void, options?: unknown): number => {
    if (typeof callback !== 'function') return request(callback, options);
    const run = page.own((argument: unknown) => {
      callbacks.waiting.delete(id);
      if (!page.visit.over) callback(argumentFor(argument));
    });
    const id = callbacks.add(() => request(run, options));
    return id;
  };
  for (const name of [`request${kind}`, `webkitRequest${kind}`]) window[name] &&= held;
  for (const name of [`cancel${kind}`, `webkitCancel${kind}`, `webkitCancelRequest${kind}`])
    window[name] &&= callbacks.cancel;
}

function holdTimeouts(page: Page, clock: PageClock): void {
  const { window } = page;
  const [setTimeout, setInterval] = [window.setTimeout.bind(window), window.setInterval.bind(window)];
  const callbacks = new Callbacks(page, window.clearTimeout.bind(window));

  const set = (repeats: boolean, handler: unknown, delay: unknown, args: unknown[]): number => {
    const ms = Math.max(Number(delay) | 0, 0);
    let due = clock.now() + ms;
    /** Whether it is waiting out what a pause left of its time. */
    let resumed: boolean | undefined;
    const run = page.own(() => {
      const waiting = callbacks.waiting.get(id);
      if (!waiting || page.visit.over) return;
      if (!repeats) callbacks.waiting.delete(id);
      else {
        due = clock.now() + ms;
        if (resumed) waiting.id = setInterval(run, ms);
        resumed = false;
      }
      if (typeof handler === 'function') handler.apply(window, args);
      // Old games pass code as a string, and by mistake the result of a call.
      else if (typeof handler === 'string') window.eval(handler);
    });
    const id = callbacks.add(() => {
      resumed = resumed !== undefined;
      if (resumed) return setTimeout(run, Math.ceil(due - clock.now()));
      return (repeats ? setInterval : setTimeout)(run, ms);
    });
    return id;
  };
  Object.assign(window, {
    setTimeout: (handler: unknown, delay: unknown, ...args: unknown[]) => set(false, handler, delay, args),
    setInterval: (handler: unknown, delay: unknown, ...args: unknown[]) => set(true, handler, delay, args),
    clearTimeout: callbacks.cancel,
    clearInterval: callbacks.cancel,
  });
}
