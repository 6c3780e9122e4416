// Where no frame may load by `src`, as under YouTube's policy, a page is fetched and written into an empty one.
import { decodePage, PAGE_START } from './decode-page.js';
import type { PageWindow } from './page.js';

const REPORT_WAIT_MS = 100;

/** The page's files are found from `url`, though its `location` is the shell's. */
export function writePage({ document }: PageWindow, url: string, bytes: Uint8Array): void {
  const { text, encoding } = decodePage(bytes);
  // Its scripts would otherwise be read in the shell's encoding.
  const html = encoding.startsWith('utf')
    ? text
    : text.replace(/<script(?=\s[^<>]*src)/gi, `$& charset=${encoding}`);
  const base = Object.assign(document.createElement('base'), { href: url });
  document.open();
  // With a base, a link to a place in the page would load the page again.
  document.addEventListener('click', (event) => {
    const link = (event.target as Element).closest?.('a[href^="#"]');
    if (link) event.preventDefault();
  });
  document.write(html.replace(PAGE_START, (start) => start + base.outerHTML));
  document.close();
}

/**
 * A written page that reloads itself comes back empty, and one that goes to another is stopped by the policy. Calls back with
 * where it meant to go, which only the policy's report tells.
 */
export function onLeaving(frame: HTMLIFrameElement, signal: AbortSignal, go: (url?: string) => void): void {
  const written = frame.contentDocument;
  let timer: ReturnType<typeof setTimeout>;
  const blocked = ({ effectiveDirective, blockedURI }: SecurityPolicyViolationEvent): unknown =>
    effectiveDirective === 'frame-src' && blockedURI.startsWith(`${origin}/`) && go(blockedURI);
  // The report may come after the load of the browser's error page.
  const loaded = (): unknown => frame.contentDocument === written || (timer = setTimeout(go, REPORT_WAIT_MS));
  document.addEventListener('securitypolicyviolation', blocked, { signal });
  frame.addEventListener('load', loaded, { signal });
  signal.addEventListener('abort', () => clearTimeout(timer));
}
