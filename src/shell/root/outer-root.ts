import type { Stop } from '../../flow/types.js';
import { VISIT_BEGAN } from '../element/events.js';
import type { Shell } from '../element/shell.js';
import { hostOf, parentOf, shellOf } from '../element/tree.js';

/** The pause reason of a root whose place in another root is paused, or not shown. */
const REASON = 'outer-root';

/** Makes a root that is inside another stand still, and suspend, with its place there. The result ends that. */
export function followOuterRoot(shell: Shell): Stop | undefined {
  const { root, flow } = shell;
  const host = hostOf(parentOf(root));
  const outer = shellOf(host);
  if (!host || !outer) return undefined;
  let leave: Stop | undefined;
  let endSuspension: Stop | undefined;
  const pause = (): void => flow.pause(REASON);
  const resume = (): void => flow.resume(REASON);
  const join = (): void => {
    const { visit } = host;
    if (!visit || visit.paused) pause();
    else resume();
    leave = visit?.add({ pause, resume, dispose: pause });
  };
  join();
  const stops = [
    flow.lifetime.on(host, VISIT_BEGAN, join),
    outer.subscribe('muted', () => shell.update()),
    outer.subscribe('suspended', (suspended) => {
      endSuspension?.();
      endSuspension = suspended ? shell.suspend(REASON) : undefined;
    }),
  ];
  return flow.lifetime.defer(() => {
    for (const stop of [...stops, leave, endSuspension, resume]) stop?.();
  });
}
