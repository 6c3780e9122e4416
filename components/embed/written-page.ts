// Where no frame may load by `src`, as under YouTube's policy, a page is fetched and written into an empty one.
import type { PageWindow } from './page.js';

/** A `<base>` before the doctype would put the page in quirks mode. */
const START = /^(?:\s|<!--.*?-->)*(?:<!doctype[^>]*>)?/is;

/** The page's files are found from `url`, though its `location` is the shell's. */
export function writePage({ document }: PageWindow, url: string, text: string): void {
  const base = Object.assign(document.createElement('base'), { href: url });
  document.open();
  // With a base, a link to a place in the page would load the page again.
  document.addEventListener('click', (event) => {
    const link = (event.target as Element).closest?.('a[href^="#"]');
    if (link) event.preventDefault();
  });
  document.write(text.replace(START, (start) => start + base.outerHTML));
  document.close();
}
