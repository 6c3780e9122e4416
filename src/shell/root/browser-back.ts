// Makes the browser's Back, and Android's, do what Escape does.
import type { Shell } from '../element/shell.js';
import { HANDHELD } from './devices.js';

/** Marks this page's two entries in the session history. Back leads from `guard` to `page`. */
const MARK = 'stageflow';

/** False if the screen has neither a way back nor a pause. */
function goBack(shell: Shell): boolean {
  return shell.suspended || shell.press('back', 'pause');
}

function onChange(shell: Shell, follow: (canAct: boolean) => void): void {
  for (const name of ['canGoBack', 'canPause', 'device'] as const)
    shell.subscribe(name, () => follow(shell.canGoBack || shell.canPause));
}

/** With `history` on the root, keeps one extra entry in the session history, for Back to take. */
export function followHistory(shell: Shell): void {
  const { root, flow } = shell;
  const mark = (): unknown => (history.state as Record<string, unknown> | null)?.[MARK];
  let guarded = mark() === 'guard';

  onChange(shell, (canAct) => {
    if (!canAct || guarded || !root.history) return;
    const state = history.state as object | null;
    guarded = true;
    history.replaceState({ ...state, [MARK]: 'page' }, '');
    history.pushState({ ...state, [MARK]: 'guard' }, '');
  });
  flow.lifetime.on(window, 'popstate', () => {
    if (!root.history || !guarded || mark() !== 'page') return;
    // Forward, because browsers skip an entry that was pushed with no gesture.
    if (goBack(shell)) return history.forward();
    guarded = false;
    history.back();
  });
}

declare const CloseWatcher: (new () => EventTarget & { destroy(): void }) | undefined;

/** Only on touch screens. With a keyboard a close request is Escape, which the shell has heard already if it was meant for it. */
export function followCloseRequests(shell: Shell): void {
  let watcher: { destroy(): void } | undefined;
  let keyIsDown = false;
  const follow = (canAct: boolean): void => {
    const wanted =
      canAct && !shell.flow.lifetime.over && (shell.device === 'touch' || matchMedia(HANDHELD).matches);
    if (wanted === !!watcher || typeof CloseWatcher === 'undefined') return;
    watcher?.destroy();
    const next = (watcher = wanted ? new CloseWatcher() : undefined);
    next?.addEventListener('close', () => {
      watcher = undefined;
      if (!keyIsDown) goBack(shell);
      follow(shell.canGoBack || shell.canPause);
    });
  };
  for (const type of ['keydown', 'keyup', 'blur', 'pointerdown'] as const)
    shell.flow.lifetime.on(window, type, () => (keyIsDown = type === 'keydown'), { capture: true });
  onChange(shell, follow);
  shell.flow.lifetime.defer(() => follow(false));
}
