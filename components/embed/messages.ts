import type { Page } from './page.js';
import { replaceMethod, watchInstances } from './replace.js';

/** Holds the messages that a page sends to itself, which is how some loops avoid a timeout's delay. A worker's pass. */
export function holdMessages(page: Page): void {
  const { window } = page;
  const queue: (() => unknown)[] = [];
  const hold = (event: MessageEvent): void => {
    if (!event.isTrusted || !(page.paused || queue.length)) return;
    const { target, data, origin, source, ports } = event;
    event.stopImmediatePropagation();
    queue.push(() =>
      target?.dispatchEvent(new window.MessageEvent('message', { data, origin, source, ports: [...ports] })),
    );
    window.setTimeout(() => queue.shift()?.());
  };
  page.on('message', (event) => event.source === window && hold(event));

  /** The ports that the page has posted on, and so has not given to a worker. */
  const kept = new WeakSet<MessagePort>();
  replaceMethod(window.MessagePort.prototype, 'postMessage', (port, args, post) => {
    kept.add(port);
    return post(...args);
  });
  watchInstances(window, 'MessageChannel', ({ port1, port2 }) => {
    port1.addEventListener('message', (event) => kept.has(port2) && hold(event));
    port2.addEventListener('message', (event) => kept.has(port1) && hold(event));
  });
}
