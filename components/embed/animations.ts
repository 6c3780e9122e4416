import type { Stop } from '../../src/flow/index.js';
import { motionIn, pauseAnimations } from '../../src/shell/element/index.js';
import type { Page } from './page.js';
import { replaceMethod } from './replace.js';

/** Holds CSS animations and transitions, Web Animations, and SVG's own. */
export function holdAnimations(page: Page): void {
  const { window } = page;
  const paused = new Map<Animation, Stop>();
  const drawings = new Set<SVGSVGElement>();

  const changes = new MutationObserver(() => pauseSoon());

  const pause = (): void => {
    const { documentElement } = window.document;
    if (!page.paused || !documentElement) return;
    // An animation with a delay fires no event until that is over.
    changes.observe(documentElement, { subtree: true, childList: true, attributes: true });
    pauseAnimations(motionIn(documentElement).animations, paused);
    for (const drawing of documentElement.querySelectorAll('svg')) {
      if (drawing.animationsPaused()) continue;
      drawing.pauseAnimations();
      drawings.add(drawing);
    }
  };
  const resume = (): void => {
    changes.disconnect();
    for (const undo of paused.values()) undo();
    for (const drawing of drawings) drawing.unpauseAnimations();
    paused.clear();
    drawings.clear();
  };

  // A page goes on loading in a pause, and what arrives may start to move.
  let asked = false;
  const pauseSoon = (): void => {
    if (!page.paused || asked) return;
    asked = true;
    setTimeout(() => {
      asked = false;
      if (!page.signal.aborted) pause();
    });
  };
  page.add({ pause, resume, dispose: () => changes.disconnect() });
  for (const type of ['readystatechange', 'animationstart', 'transitionrun', 'load'] as const)
    page.on(type, pauseSoon);
  replaceMethod(window.Element.prototype, 'animate', (_, args, animate) => {
    pauseSoon();
    return animate(...args);
  });
}
