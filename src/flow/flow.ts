import { realClock, type Clock } from './clock.js';
import { logError, type ErrorHandler } from './errors.js';
import { Machine } from './machine.js';
import { Request } from './request.js';
import { Requester, type NameIn } from './requester.js';
import type {
  Context,
  DataOf,
  FlowView,
  Snapshot,
  Stage,
  Stages,
  StageSource,
  Stop,
  Substages,
} from './types.js';
import type { Visit } from './visit.js';

/** Name → stage, for a map of name → data. */
type Sources<Data> = { [Name in keyof Data]: Stage<Data[Name]> };
type DataByName<Of> = { [Name in keyof Of]: DataOf<Of[Name]> };

export interface FlowOptions<StageMap, SubstageMap, Shared> {
  readonly stages?: StageMap & Record<string, StageSource<NoInfer<Shared>>>;
  readonly substages?: SubstageMap & Record<string, StageSource<NoInfer<Shared>>>;
  /** Entered at once. Without it the flow has no stage until the first `transition`. */
  readonly initialStage?: NoInfer<NameIn<StageMap>>;
  readonly initialData?: unknown;
  /** The object that every visit shares. Default: `{}`. */
  readonly context?: Shared;
  readonly clock?: Clock;
  /** Hears every hook that throws and every load that fails. Default: the console. */
  readonly onError?: ErrorHandler;
  /** @internal */
  readonly view?: FlowView;
}

/** One stage and a stack of substages, with no DOM. */
export class Flow<
  StageMap = Sources<Stages>,
  SubstageMap = Sources<Substages>,
  Shared = Context,
> extends Requester<DataByName<StageMap>, DataByName<SubstageMap>> {
  /** The object that every visit shares. */
  context: Shared;
  /** @internal */
  readonly machine: Machine;

  constructor(options: FlowOptions<StageMap, SubstageMap, Shared> = {}) {
    super();
    const { stages = {}, substages = {}, initialStage, clock = realClock, onError = logError } = options;
    this.context = options.context ?? ({} as Shared);
    const machine = (this.machine = new Machine(this as unknown as Flow, clock, onError, options.view));
    for (const [name, stage] of Object.entries<StageSource>(stages)) machine.stages.add(name, stage);
    for (const [name, stage] of Object.entries<StageSource>(substages)) machine.substages.add(name, stage);
    if (initialStage === undefined) return;
    if (!machine.stages.get(initialStage)) throw machine.stages.unknown(initialStage, machine.substages);
    void machine.submit(new Request('transition', initialStage, options.initialData, undefined, false));
  }

  /** The current stage's name. */
  get stage(): NameIn<StageMap> | undefined {
    return this.machine.stack.visits[0]?.name as NameIn<StageMap> | undefined;
  }

  /** The open substages' names, bottom to top. */
  get substages(): readonly NameIn<SubstageMap>[] {
    return this.snapshot.substages;
  }

  get pauseReasons(): ReadonlySet<string> {
    return new Set(this.machine.stack.pauses.values());
  }

  /** The flow's state: immutable, and the same object until something changes. */
  get snapshot(): Snapshot<NameIn<StageMap>, NameIn<SubstageMap>> {
    return this.machine.snapshot as Snapshot<NameIn<StageMap>, NameIn<SubstageMap>>;
  }

  /** A visit that lasts as long as the flow and is never covered: for music, or a shared engine. */
  get lifetime(): Visit<undefined, undefined, Shared> {
    return this.machine.stack.lifetime as Visit<undefined, undefined, Shared>;
  }

  /** @internal */
  get origin(): undefined {
    return undefined;
  }

  /** Calls the listener after every change, pause, resume and step of a load. Needs no `this`. */
  readonly subscribe = (
    listener: (snapshot: Snapshot<NameIn<StageMap>, NameIn<SubstageMap>>) => void,
  ): Stop => {
    const entry = (): void => listener(this.snapshot);
    this.machine.listeners.add(entry);
    return () => void this.machine.listeners.delete(entry);
  };

  /** Pauses every visit until this reason, and every other, is withdrawn. */
  pause(reason = 'paused'): void {
    this.machine.setPause(reason, reason);
  }

  resume(reason = 'paused'): void {
    this.machine.setPause(reason);
  }

  /** Abandons the loads under way. Their signals abort, and their requests resolve false. */
  cancelLoad(): void {
    this.machine.loads.supersede(true);
    this.machine.publish();
  }

  /** Returns this flow, typed with the new name. Throws `duplicate-name` if the name is taken. */
  addStage<Name extends string, Source extends StageSource<Shared>>(
    name: Name,
    stage: Source,
  ): Flow<StageMap & Record<Name, Source>, SubstageMap, Shared> {
    this.machine.stages.add(name, stage as StageSource);
    return this as never;
  }

  /** Returns this flow, typed with the new name. Throws `duplicate-name` if the name is taken. */
  addSubstage<Name extends string, Source extends StageSource<Shared>>(
    name: Name,
    stage: Source,
  ): Flow<StageMap, SubstageMap & Record<Name, Source>, Shared> {
    this.machine.substages.add(name, stage as StageSource);
    return this as never;
  }

  /** Exits every layer and ends the lifetime. Requests, waiting or later, resolve false. */
  dispose(): Promise<void> {
    return this.machine.dispose();
  }
}
