import type { Machine } from './machine.js';
import { Request } from './request.js';
import type { Visit } from './visit.js';

export type NameIn<Names> = keyof Names & string;

/** Data may be left out only where the stage takes `undefined`. */
type DataAnd<Data, Rest extends unknown[] = []> = undefined extends Data
  ? [data?: Data, ...Rest]
  : [data: Data, ...Rest];

export interface TransitionOptions {
  /** Closes open substages first. A visit's transition always does. */
  readonly unwind?: boolean;
}

/**
 * The requests that a flow and its visits share. Each resolves true once the change is made, and false
 * if it was superseded, vetoed or its load failed. Misuse rejects with a `FlowError`.
 */
export abstract class Requester<Stages, Substages> {
  /** @internal */
  abstract readonly machine: Machine;
  /** @internal */
  abstract get origin(): Visit | undefined;

  /** Leaves the stage for another, or for a new visit to the same one. */
  transition<Name extends NameIn<Stages>>(
    name: Name,
    ...rest: DataAnd<Stages[Name], [options?: TransitionOptions]>
  ): Promise<boolean>;
  transition(name: string, data?: unknown, options?: TransitionOptions): Promise<boolean> {
    return this.machine.submit(new Request('transition', name, data, this.origin, options?.unwind === true));
  }

  /** Opens a substage over the top layer. */
  pushSubstage<Name extends NameIn<Substages>>(
    name: Name,
    ...rest: DataAnd<Substages[Name]>
  ): Promise<boolean>;
  pushSubstage(name: string, data?: unknown): Promise<boolean> {
    return this.machine.submit(new Request('push', name, data, this.origin, false));
  }

  /** Closes the top substage. A visit closes only its own, once that is on top. */
  popSubstage(data?: unknown): Promise<boolean> {
    return this.machine.submit(new Request('pop', undefined, data, this.origin, false));
  }

  /** Returns to the stage that this one was entered from, by default with the data that it had. */
  backtrack(data?: unknown): Promise<boolean> {
    return this.machine.submit(new Request('backtrack', undefined, data, this.origin, false));
  }

  /** Closes all substages and enters a stage, by default this one, with the data that it last had. */
  restart(name?: NameIn<Stages>): Promise<boolean> {
    return this.machine.submit(new Request('restart', name, undefined, this.origin, true));
  }

  /** Opens a substage, and resolves with what its exit passes on, or undefined if it is not answered. */
  ask<Name extends NameIn<Substages>>(name: Name, ...rest: DataAnd<Substages[Name]>): Promise<unknown>;
  ask(name: string, data?: unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const request = new Request('push', name, data, this.origin, false);
      request.answer = resolve;
      this.machine.submit(request).then((opened) => opened || resolve(undefined), reject);
    });
  }
}
