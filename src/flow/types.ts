import type { Visit } from './visit.js';

declare global {
  /** Augment this with `name: Data` for each stage, to type the requests of visits and roots. */
  interface FlowStages {}
  /** Augment this with `name: Data` for each substage. */
  interface FlowSubstages {}
  /** Augment this with the members of the flow's shared object. */
  interface FlowContext {}
}

type OrAnything<Declared> = keyof Declared extends never ? Record<string, unknown> : Declared;
export type Stages = OrAnything<FlowStages>;
export type Substages = OrAnything<FlowSubstages>;
export type Context = OrAnything<FlowContext>;

/** Ends what the call that returned it started. Calling it again does nothing. */
export type Stop = () => void;

export interface LoadTools {
  /** Aborts when the load is superseded, or else when the visit that follows it ends. */
  readonly signal: AbortSignal;
  /** Reports how far the load is, from 0 to 1. */
  readonly progress: (fraction: number) => void;
  /** Hands a cleanup to the coming visit. It runs at once if there will be none. */
  readonly defer: (cleanup: () => unknown) => void;
}

/** A stage or substage. Every member is optional. */
export interface Stage<Data = unknown, Loaded = unknown, Shared = Context> {
  /** Runs before anything exits, and is awaited. Its result is `visit.loaded`. */
  load?(data: Data, tools: LoadTools): Loaded | PromiseLike<Loaded>;
  /** Runs on arrival. It is never awaited, so it may await requests. */
  enter?(data: Data, visit: Visit<Data, Loaded, Shared>): unknown;
  /** Runs on leaving, and is awaited. What it returns goes to the next `enter`. */
  exit?(data: unknown, visit: Visit<Data, Loaded, Shared>): unknown;
  /** Runs before a substage covers this one. What it returns goes to that substage's `enter`. */
  exitToSubstage?(name: string, data: unknown, visit: Visit<Data, Loaded, Shared>): unknown;
  /** Runs when uncovered, with what the substage's `exit` passed on. */
  reenterFromSubstage?(name: string, data: unknown, visit: Visit<Data, Loaded, Shared>): unknown;
  /** Stages: remembers where it was entered from, for `backtrack`. */
  readonly backtracks?: boolean | undefined;
  /** Substages: the layers beneath keep running. */
  readonly live?: boolean | undefined;
}

/** A stage, or a function that makes or fetches it on each entry. */
export type StageSource<Shared = Context> =
  | (Stage<unknown, unknown, Shared> & object)
  | (() => Stage<unknown, unknown, Shared> | PromiseLike<Stage<unknown, unknown, Shared>>);

/** The data that a stage's `enter`, or else its `load`, is declared to take. */
export type DataOf<Source> = Source extends () => infer Made
  ? DataOf<Awaited<Made>>
  : Source extends { enter(data: infer Data, ...rest: never[]): unknown }
    ? unknown extends Data
      ? LoadDataOf<Source>
      : Data
    : LoadDataOf<Source>;

type LoadDataOf<Source> = Source extends { load(data: infer Data, ...rest: never[]): unknown }
  ? Data
  : unknown;

export type ChangeType = 'transition' | 'restart' | 'backtrack' | 'push' | 'pop';

export interface Change {
  readonly type: ChangeType;
  /** The stage that is left, or for `push` and `pop` the top layer before the change. */
  readonly from: string | undefined;
  /** The top layer after the change. */
  readonly to: string;
  readonly data: unknown;
}

export interface Snapshot<Name = string, SubstageName = string> {
  readonly stage: Name | undefined;
  /** What the stage was entered with. */
  readonly data: unknown;
  /** Open substages, bottom to top. */
  readonly substages: readonly SubstageName[];
  readonly pauseReasons: readonly string[];
  /** Where `backtrack` leads, oldest first. */
  readonly history: readonly Name[];
  /** The load under way. `progress` is undefined until it reports some. */
  readonly loading: { readonly name: string; readonly progress: number | undefined } | undefined;
}

/** What shows a flow. The flow calls these in this order during a change. */
export interface FlowView {
  /** Returning false vetoes the change, before anything loads. */
  allows(change: Change): boolean;
  /** Nothing can stop the change now. */
  commit(change: Change): void;
  unmount(visit: Visit): void;
  mount(visit: Visit): void;
  changed(change: Change): void;
}
