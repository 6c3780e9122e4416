import type { KAPLAYCtx } from 'kaplay';
import type { System } from 'stageflow';

/** Ties a KAPLAY game to a visit. It listens on its own canvas, so an overlay keeps input from it with no help. */
export function kaplaySystem(k: KAPLAYCtx): System {
  return {
    pause: () => (k.debug.paused = true),
    resume: () => (k.debug.paused = false),
    async dispose() {
      k.debug.paused = true;
      // The visit may be ending from inside one of KAPLAY's frames. Let that finish.
      await Promise.resolve();
      k.quit();
      // `quit` waits for the end of a frame, and a hidden tab has none.
      k._k.game.events.trigger('frameEnd');
      k.canvas.remove();
      k.canvas.getContext('webgl')?.getExtension('WEBGL_lose_context')?.loseContext();
      void k.audioCtx.close();
    },
  };
}
