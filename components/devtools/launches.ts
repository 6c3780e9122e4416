/** A stage and the data to enter it with. */
export interface Launch {
  readonly stage: string;
  readonly data?: unknown;
  readonly label?: string;
}

type Replacer = (key: string, value: unknown) => unknown;

const RECENT = 8;

const same = (a: Launch, b: Launch): boolean =>
  JSON.stringify([a.stage, a.data]) === JSON.stringify([b.stage, b.data]);
const isLaunch = (value: unknown): value is Launch => typeof (value as Launch | null)?.stage === 'string';

/** One developer's recent and pinned launches, kept in the browser apart from the game's own settings. */
export class Launches {
  readonly #key: string;
  readonly #replacer: Replacer;
  /** What is shown where the browser forbids storage. */
  #lists: Record<string, unknown> = {};

  /** `replacer` is for `JSON.stringify`, and leaves out what must not be stored. */
  constructor(game: string, replacer: Replacer) {
    this.#replacer = replacer;
    this.#key = `stageflow:devtools:${game}`;
  }

  list(name: 'recent' | 'pinned'): Launch[] {
    return [this.#read()[name]].flat().filter(isLaunch);
  }

  /** Data that JSON cannot hold is not kept. */
  record(given: Launch): void {
    try {
      const launch = this.#scrubbed(given);
      this.#write(
        'recent',
        [launch, ...this.list('recent').filter((other) => !same(other, launch))].slice(0, RECENT),
      );
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
  }

  isPinned(launch: Launch): boolean {
    return this.list('pinned').some((other) => same(other, launch));
  }

  togglePin(launch: Launch): void {
    const pinned = this.list('pinned');
    this.#write(
      'pinned',
      this.isPinned(launch) ? pinned.filter((other) => !same(other, launch)) : [...pinned, launch],
    );
  }

  #scrubbed(launch: Launch): Launch {
    return {
      ...launch,
      data: (JSON.parse(JSON.stringify([launch.data], this.#replacer)) as unknown[])[0] ?? undefined,
    };
  }

  #read(): Record<string, unknown> {
    try {
      const { values } = JSON.parse(localStorage.getItem(this.#key) ?? '{}') as { values?: object };
      return { ...this.#lists, ...values };
    } catch {
      return this.#lists;
    }
  }

  #write(name: string, list: Launch[]): void {
    const text = JSON.stringify({
      version: 1,
      values: { ...this.#read(), [name]: list.map((launch) => this.#scrubbed(launch)) },
    });
    this.#lists = (JSON.parse(text) as { values: Record<string, unknown> }).values;
    try {
      localStorage.setItem(this.#key, text);
    } catch {
      // They last until the page closes.
    }
  }
}

/** Fetches a team's presets. */
export async function fetchPresets(url: string): Promise<Launch[]> {
  const presets: unknown = await fetch(url)
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
  if (Array.isArray(presets) && presets.every(isLaunch)) return presets;
  throw new Error(
    `${url} did not load as presets. Make it JSON like [{ "label": "Boss", "stage": "game", "data": {} }].`,
  );
}
