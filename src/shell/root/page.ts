// A root's dealings with the page around it.
import { setState } from '../element/define.js';
import { reportAuthoringError } from '../element/errors.js';
import type { RootElement, Shell } from '../element/shell.js';
import { translate } from '../element/translate.js';

/** Resolves once the document is parsed and its module scripts have run, and never within the caller's task. */
export function pageParsed(): Promise<unknown> {
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  // `readyState` is "interactive" both while module scripts run and after DOMContentLoaded.
  const parsed = document.readyState === 'complete' || timing?.domContentLoadedEventStart;
  return new Promise((resolve) => {
    const soon = (): unknown => setTimeout(resolve);
    if (parsed) soon();
    else for (const type of ['DOMContentLoaded', 'load']) window.addEventListener(type, soon, { once: true });
  });
}

/** False if the browser lacks what layers are shown and hidden with. The root then says so in place of its content. */
export function checkBrowser(root: RootElement): boolean {
  if (CSS.supports('selector(:state(a)) and (content-visibility: hidden)')) return true;
  const message = document.createElement('p');
  message.textContent = translate(root, 'This browser is too old for this game. Please update it.');
  message.style.cssText = 'margin: 2em; text-align: center';
  root.shadowRoot?.replaceChildren(message);
  reportAuthoringError(root, 'It needs Chrome 125, Firefox 126, Safari 18 or later.');
  return false;
}

/** Sets `:state(alone)` while nothing else in the body takes up room. CSS cannot tell that of what scripts add there. */
export function watchNeighbours({ root, flow }: Shell): void {
  const { body } = document;
  if (root.parentNode !== body) return;
  const look = (): void => {
    const others = [...body.children].filter((other) => other !== root);
    setState(root, 'alone', root.parentNode === body && !others.some(takesRoom));
  };
  // To resize what is observed from inside the observer is an error.
  const sizes = new ResizeObserver(() => setTimeout(look));
  const watch = (): void => {
    sizes.disconnect();
    for (const element of [body, ...body.children]) sizes.observe(element);
  };
  const children = new MutationObserver(watch);
  children.observe(body, { childList: true });
  flow.lifetime.defer(() => [sizes, children].forEach((observer) => observer.disconnect()));
  watch();
  look();
}

function takesRoom(element: Element): boolean {
  const { display, position } = getComputedStyle(element);
  if (display === 'contents') return [...element.children].some(takesRoom);
  const { width, height } = element.getBoundingClientRect();
  return width * height > 0 && !/absolute|fixed/.test(position);
}
