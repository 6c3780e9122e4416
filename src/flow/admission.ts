import { FlowError } from './errors.js';
import type { Request } from './request.js';
import type { Stack } from './stack.js';

/** Whether a visit's request must wait for the layers above that visit to close. */
export function mustWait({ type, origin }: Request, stack: Stack): boolean {
  if (!origin || type === 'push') return false;
  return type === 'pop' ? origin.kind === 'substage' && origin !== stack.top : stack.stops(origin);
}

/** The name that will be on top after the request, or why it cannot be made now. */
export function destination({ type, name, origin, unwind }: Request, stack: Stack): string | FlowError {
  const { visits, history } = stack;
  const stage = visits[0];

  if (type === 'pop') {
    const beneath = origin && origin !== stack.top ? undefined : visits.at(-2);
    const cause = origin ? 'A visit closes only its own substage, and this is none' : 'No substage is open';
    return beneath?.name ?? new FlowError('no-substage', `${cause}. Use transition() to leave a stage.`);
  }

  if (type === 'push') {
    if (visits.some((visit) => visit !== stage && visit.name === name)) {
      return new FlowError('already-open', `The substage "${name}" is already open. Close it first.`);
    }
    return stage && name !== undefined ? name : noStage();
  }

  if (visits.length > 1 && !unwind && !origin) {
    return new FlowError(
      'substages-open',
      `The stage cannot be left while "${stack.top?.name}" is open. ` +
        'Close it first, pass { unwind: true } to transition(), or make the request from a visit.',
    );
  }

  if (type === 'backtrack') {
    return (
      history.at(-1)?.name ??
      new FlowError('no-history', 'There is no stage to go back to. Mark this stage with "backtracks".')
    );
  }

  return name ?? stage?.name ?? noStage();
}

function noStage(): FlowError {
  return new FlowError('no-stage', 'No stage has been entered yet. Call transition() first.');
}
