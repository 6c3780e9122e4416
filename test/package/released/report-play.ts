import type { FlowRoot } from 'stageflow';

interface Portal {
  gameplayStart(): void;
  gameplayStop(): void;
}

/** Tells a portal when play in one stage starts and stops. The two calls strictly alternate. */
export function reportPlay(root: FlowRoot, stage: string, portal: Portal): void {
  let playing = false;
  for (const type of ['flow-enter', 'flow-exit', 'flow-pause', 'flow-resume'] as const) {
    root.addEventListener(type, ({ detail: { name, visit } }) => {
      if (name !== stage || playing === !(visit.over || visit.paused)) return;
      playing = !playing;
      if (playing) portal.gameplayStart();
      else portal.gameplayStop();
    });
  }
}
