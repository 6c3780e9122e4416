import { VisitOver } from './errors.js';
import { LOAD_TIMEOUT_MS, LoadProgress } from './load-progress.js';
import type { LoadTools } from './types.js';
import type { Visit } from './visit.js';

/** Runs a load for a visit that has begun. It is in `loads.late` until a try succeeds or the visit ends. */
export function loadLate<Value>(
  visit: Visit,
  task: (tools: LoadTools) => Value | PromiseLike<Value>,
): Promise<Value> {
  const { machine, name } = visit;
  const limit = { loadTimeout: LOAD_TIMEOUT_MS };
  const load: LateLoad = { visit, progress: undefined };
  let current: AbortController | undefined;

  const result = new Promise<Value>((resolve, reject) => {
    const endTry = (): void => {
      load.progress?.stop();
      load.progress = undefined;
      machine.touch();
    };
    const finish = visit.defer(() => {
      endTry();
      machine.loads.late.delete(load);
      reject(new VisitOver());
    });

    const attempt = async (): Promise<boolean> => {
      if (visit.over || load.progress || !machine.loads.late.has(load)) return false;
      const controller = (current = new AbortController());
      const fail = (error: unknown): void => {
        if (visit.over || load.progress !== progress) return;
        endTry();
        controller.abort(error);
        machine.report(error, { stage: name, hook: 'load', retry: attempt });
        machine.publish();
      };
      const progress = (load.progress = new LoadProgress(machine, name, limit, fail));
      try {
        progress.start();
        const defer = (cleanup: () => unknown): void => void visit.defer(cleanup);
        const value = await task({ signal: controller.signal, progress: progress.report, defer });
        if (visit.over || load.progress !== progress) return false;
        resolve(value);
        finish();
        machine.publish();
        return true;
      } catch (error) {
        fail(error);
        return false;
      }
    };

    if (visit.over) return finish();
    visit.defer(() => current?.abort(new VisitOver()));
    machine.loads.late.add(load);
    void attempt();
  });
  result.catch(() => {});
  return result;
}

export interface LateLoad {
  readonly visit: Visit;
  /** Undefined between a failure and the next try. */
  progress: LoadProgress | undefined;
}
