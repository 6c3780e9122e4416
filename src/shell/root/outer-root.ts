import type { Stop } from '../../flow/types.js';
import { VISIT_BEGAN } from '../element/events.js';
import type { Shell } from '../element/shell.js';
import { hostOf, parentOf, shellOf } from '../element/tree.js';
import type { FocusKeeper } from '../focus/focus-keeper.js';

/** The pause reason of a root whose place in another root is paused, or not shown. */
const REASON = 'outer-root';

/** Makes a root that is inside another stand still, and suspend, with its place there. The result ends that. */
export function followOuterRoot(shell: Shell, focus: FocusKeeper): Stop | undefined {
  const { root, flow } = shell;
  const host = hostOf(parentOf(root));
  if (!host) return undefined;
  let stops: (Stop | undefined)[] = [];
  let endSuspension: Stop | undefined;
  const pause = (): void => flow.pause(REASON);
  const resume = (): void => flow.resume(REASON);
  const handBackInput = (): unknown => focus.engaged && !flow.lifetime.over && shellOf(host)?.focus(true);
  const suspend = (suspended: boolean): void => {
    endSuspension?.();
    endSuspension = suspended ? shell.suspend(REASON) : undefined;
  };
  const leave = (): void => stops.splice(0).forEach((stop) => stop?.());

  const join = (): void => {
    const { visit } = host;
    // The outer root has a new shell after a quit.
    const outer = shellOf(host);
    leave();
    if (!visit || visit.paused) pause();
    else resume();
    stops = [
      visit?.add({
        pause,
        resume,
        cover: handBackInput,
        dispose() {
          if (!visit.over) return;
          pause();
          handBackInput();
        },
      }),
      outer?.subscribe('muted', () => shell.update()),
      outer?.subscribe('suspended', suspend),
    ];
  };
  join();
  const stopJoining = flow.lifetime.on(host, VISIT_BEGAN, join);
  return flow.lifetime.defer(() => {
    stopJoining();
    leave();
    suspend(false);
    resume();
  });
}
