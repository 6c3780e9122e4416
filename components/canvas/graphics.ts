import { onAbort, type Joined } from '../../src/shell/element/index.js';

interface Graphics {
  readonly element: HTMLElement;
  /** Tells the player why there is no picture or, given nothing, stops. */
  tell(text?: string): void;
  /** The canvas works again, and is blank. */
  restored(): void;
}

const REASON = 'context-lost';

/** Holds play while a canvas has lost its context, and tells the player of that and of a browser with no WebGL. */
export function watchGraphics({ element, tell, restored }: Graphics, { visit, shell, signal }: Joined): void {
  let lost = false;
  let paused = false;
  // Only in play: a backdrop that is lost for good must not stop cutscenes.
  const sync = (): void => {
    if (paused === (lost && shell.playing)) return;
    paused = !paused;
    visit.flow[paused ? 'pause' : 'resume'](REASON);
  };
  const setLost = (now: boolean): void => {
    lost = now;
    tell(lost ? 'Waiting for the graphics to come back…' : undefined);
    sync();
  };
  const onLost = (event: Event): void => {
    if (visit.over) return;
    // Without this a WebGL context is never restored, and with it a 2D one never is.
    if (event.type.startsWith('webgl')) event.preventDefault();
    setLost(true);
    if (shell.playing) shell.pause();
  };
  // A task later, when the engine's own listener has made its resources again.
  const onRestored = (): unknown =>
    shell.clock.setTimeout(() => {
      if (signal.aborted) return;
      setLost(false);
      restored();
    }, 0);

  const options = { capture: true, signal };
  for (const kind of ['webglcontext', 'context']) {
    visit.on(element, `${kind}lost`, onLost, options);
    visit.on(element, `${kind}restored`, onRestored, options);
  }
  visit.on(
    visit.element,
    'flow-error',
    ({ detail: { hook, error } }) => {
      const starting = hook === 'enter' || hook === 'attach';
      if (starting && /webgl|renderer/i.test(String(error)) && !hasWebGl())
        tell('This game needs WebGL, which is turned off or missing in this browser.');
    },
    { signal },
  );
  onAbort(signal, shell.subscribe('playing', sync), () => setLost(false));
}

function hasWebGl(): boolean {
  const gl = document.createElement('canvas').getContext('webgl2');
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return !!gl;
}
