import { onAbort, scrollersAround } from '../../src/shell/element/index.js';

/** Keeps `data-more-below` on a list, and on those around it, while it goes on out of sight. Call the result when its items change. */
export function markMoreBelow(list: Element, signal: AbortSignal): () => void {
  const mark = (box: Element): unknown =>
    box.toggleAttribute('data-more-below', box.scrollHeight - box.clientHeight - box.scrollTop > 8);
  const onScroll = ({ currentTarget }: Event): unknown => mark(currentTarget as Element);
  let marked: Element[] = [];
  const look = (): void => {
    if (signal.aborted) return;
    marked = scrollersAround(list.firstElementChild ?? list);
    for (const box of marked) {
      mark(box);
      box.addEventListener('scroll', onScroll, { passive: true, signal });
    }
  };
  // In WebKit a change of style from inside the observer can resize the list again, which is an error.
  const sizes = new ResizeObserver(() => setTimeout(look));
  const lookAgain = (): void => {
    sizes.disconnect();
    sizes.observe(list);
  };
  lookAgain();
  onAbort(signal, () => {
    sizes.disconnect();
    for (const box of marked) box.removeAttribute('data-more-below');
  });
  return lookAgain;
}
