import { VisitOver } from '../flow/errors.js';
import type { System } from '../flow/system.js';
import type { Visit } from '../flow/visit.js';

/** What an adapter can do to an engine, or to one of its scenes. */
export interface Switches {
  /** Lets time pass, or holds it. */
  run(on: boolean): void;
  /** Lets it hear input, or keeps input from it. */
  listen(on: boolean): void;
  end(): void;
}

export interface EngineSystem extends System {
  /** Resolves once it has started. If the visit ends first it rejects, with an `AbortError` that is not reported. */
  readonly ready: Promise<void>;
}

/** One engine or scene in one visit. */
class Attachment {
  readonly visit: Visit;
  /** An engine's scenes. */
  readonly scenes = new Set<Attachment>();
  readonly started: Promise<void>;
  #switches: Switches | undefined;
  #running: boolean | undefined;
  #listening: boolean | undefined;
  #gone = false;

  constructor(visit: Visit, start: () => Promise<Switches | undefined>) {
    this.visit = visit;
    this.started = start().then((switches) => {
      this.#switches = switches;
      this.apply();
    });
  }

  /** An engine with scenes runs while one of them does, and a long-lived one hears input only for a scene. */
  apply(): void {
    const { visit } = this;
    const scenes = [...this.scenes];
    const runs =
      !this.#gone &&
      !visit.over &&
      !visit.paused &&
      (!scenes.length || scenes.some(({ visit }) => !visit.paused));
    const listens =
      runs &&
      !visit.covered &&
      (visit.kind !== 'lifetime' || scenes.some(({ visit }) => !visit.covered && !visit.paused));
    const switches = this.#switches;
    for (const scene of scenes) scene.apply();
    if (!switches) return;
    if (listens !== this.#listening) switches.listen((this.#listening = listens));
    if (runs !== this.#running) switches.run((this.#running = runs));
  }

  async end(): Promise<void> {
    this.#gone = true;
    await this.started.catch(() => {});
    this.#switches?.end();
    this.#switches = undefined;
  }
}

/** The error for an engine that is older than an adapter needs. */
export function tooOld(oldest: string): Error {
  return new Error(
    `This adapter needs ${oldest} or later. Run an older game unchanged, as its own page, in <flow-embed src="…">.`,
  );
}

const engines = new WeakMap<object, Attachment>();

/** A system that owns an engine, and ends it with its visit. */
export function engineSystem(
  engine: object,
  start: (visit: Visit) => Switches | Promise<Switches>,
): EngineSystem {
  return system((visit) => {
    if (engines.has(engine))
      throw new Error(
        'This engine has been added already. Make one for each visit, or add it to flow.lifetime.',
      );
    const attachment = new Attachment(visit, async () => start(visit));
    engines.set(engine, attachment);
    return { attachment, owner: attachment };
  });
}

/** A system that plays one scene on an engine that a longer visit owns. */
export function sceneSystem(
  engine: object,
  adapter: string,
  start: (visit: Visit) => Switches,
): EngineSystem {
  return system((visit) => {
    const owner = engines.get(engine);
    if (!owner)
      throw new Error(
        `Nothing owns this scene's engine. First call flow.lifetime.add(${adapter}(…)) with it.`,
      );
    const attachment = new Attachment(visit, () =>
      owner.started.then(() => (visit.over ? undefined : start(visit))),
    );
    owner.scenes.add(attachment);
    return { attachment, owner };
  });
}

function system(take: (visit: Visit) => { attachment: Attachment; owner: Attachment }): EngineSystem {
  let attached: ReturnType<typeof take> | undefined;
  let settle = (_outcome: Promise<void>): void => {};
  const ready = new Promise<void>((resolve) => (settle = resolve));
  ready.catch(() => {});
  // A game makes its requests from inside the engine's step, which must end before the engine is touched.
  const sync = (): Promise<void> => Promise.resolve().then(() => attached?.owner.apply());
  return {
    ready,
    attach(visit) {
      const { attachment } = (attached = take(visit));
      void sync();
      // A failure to start is reported from here, once.
      settle(attachment.started.then(() => (visit.over ? Promise.reject(new VisitOver()) : undefined)));
      return attachment.started;
    },
    pause: sync,
    resume: sync,
    cover: sync,
    uncover: sync,
    async dispose() {
      if (!attached) return settle(Promise.reject(new VisitOver()));
      await attached.attachment.end();
      attached.owner.scenes.delete(attached.attachment);
      await sync();
    },
  };
}
