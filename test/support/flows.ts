import { expect } from 'chai';
import { setImmediate } from 'node:timers/promises';
import { Flow, FlowError, ManualClock } from '../../src/flow/index.js';

/** Lets every promise that can settle do so. */
export const settled = () => setImmediate();

/** A flow on a manual clock whose stages log their hooks. `stages` and `substages` map names to extra hooks. */
export function loggedFlow(stages, substages = {}, options = {}) {
  const log: string[] = [];
  const errors = [];
  const visits = {};
  const clock = new ManualClock();
  const logged = (all) =>
    Object.fromEntries(
      Object.entries(all).map(([name, hooks]) => [
        name,
        {
          ...hooks,
          enter(data, visit) {
            log.push(`+${name}`);
            visits[name] = visit;
            return hooks.enter?.(data, visit);
          },
          exit(data, visit) {
            log.push(`-${name}`);
            return hooks.exit?.(data, visit);
          },
        },
      ]),
    );
  const flow = new Flow({
    stages: logged(stages),
    substages: logged(substages),
    initialStage: Object.keys(stages)[0],
    clock,
    onError: (error, source) => errors.push({ error, ...source }),
    ...options,
  });
  return { flow, log, errors, visits, clock };
}

export async function refusal(request, code) {
  const error = await request.then(
    () => expect.fail(`The request was not refused with ${code}.`),
    (reason) => reason,
  );
  expect(error).to.be.instanceOf(FlowError);
  expect(error.code).to.equal(code);
  return error;
}
