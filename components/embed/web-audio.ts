import type { Page } from './page.js';
import { replaceMethod, replaceProperty, watchInstances } from './replace.js';

interface Held {
  /** Takes the place of the context's destination. */
  readonly output: GainNode;
  suspendedByGame: boolean;
  /** Whether a pause has stopped it. To the game it is still running. */
  stopped: boolean;
}

/** Suspends a page's audio contexts in a pause, and passes all that they play through the volume. */
export function holdWebAudio(page: Page): void {
  const { window } = page;
  const contexts = new Map<BaseAudioContext, Held>();
  // This page's methods work on the frame's objects too, and have not been replaced.
  const native = AudioContext.prototype;
  let level = 1;
  // Each of these calls stays pending while the browser refuses, and rejects once the context is closed.
  const ignore = (): void => {};

  const pause = (held: Held, context: BaseAudioContext): void => {
    held.stopped = context.state === 'running';
    native.suspend.call(context).catch(ignore);
  };
  const resume = (held: Held, context: BaseAudioContext): void => {
    if (!held.suspendedByGame) native.resume.call(context).then(() => (held.stopped &&= page.paused), ignore);
  };

  watchInstances(window, 'AudioContext', (context) => {
    const output = new window.GainNode(context, { gain: level });
    const held = { output, suspendedByGame: false, stopped: false };
    output.connect(context.destination);
    contexts.set(context, held);
    context.addEventListener('statechange', (event) => {
      if (context.state === 'closed') contexts.delete(context);
      else if (held.stopped) event.stopImmediatePropagation();
      // Starting a source can start its context.
      else if (page.paused && context.state === 'running') pause(held, context);
    });
    if (page.paused) pause(held, context);
  });

  for (const name of ['connect', 'disconnect'] as const)
    replaceMethod(window.AudioNode.prototype, name, (node, args, method) => {
      const [to, ...rest] = args;
      const output = to === node.context.destination && contexts.get(node.context)?.output;
      if (!output) return method(...args);
      return method(output, ...rest) && to;
    });
  replaceMethod(window.AudioContext.prototype, 'resume', (context, _, method) => {
    const held = contexts.get(context);
    if (held) held.suspendedByGame = false;
    return page.paused ? page.resumed() : method();
  });
  replaceMethod(window.AudioContext.prototype, 'suspend', (context, _, method) => {
    const held = contexts.get(context);
    if (held) Object.assign(held, { suspendedByGame: true, stopped: false });
    return method();
  });
  replaceProperty(window.BaseAudioContext.prototype, 'state', (context, state) =>
    state !== 'closed' && contexts.get(context)?.stopped ? 'running' : state,
  );

  page.followLevel((now) => {
    level = now;
    for (const { output } of contexts.values()) output.gain.value = level;
  });
  page.add({
    pause: () => contexts.forEach(pause),
    resume: () => contexts.forEach(resume),
    dispose: () => contexts.forEach((_, context) => void native.close.call(context).catch(ignore)),
  });
}
