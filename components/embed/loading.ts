// Finds out whether a game's page can be held, and whether it has loaded.
import type { Clock } from '../../src/flow/index.js';
import type { PageWindow } from './page.js';

/** How long a page that has been read may wait for its images, or for an ad's script that never comes. */
const STRAGGLERS_MS = 5000;

const SERVE =
  'Put the game in a folder beside this page, serve both over HTTP, and give its path, as in src="game/index.html".';

export function addressOf(src: string | undefined): string {
  if (!src?.trim()) throw new Error(`It has no src. ${SERVE}`);
  const url = new URL(src.trim(), document.baseURI);
  if (url.protocol === 'file:')
    throw new Error('A page from file:// cannot be paused. Serve this folder over HTTP, as with "npx vite".');
  if (origin === 'null')
    throw new Error(
      'In this sandbox its page cannot be paused. The frame around the root needs allow-same-origin.',
    );
  if (url.origin !== origin)
    throw new Error(`${url.href} is of another origin, and so cannot be paused. ${SERVE}`);
  return url.href;
}

/** A frame shows an error page as it does any other, and not every browser tells of one. */
export async function fetchPage(url: string, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch((error: unknown) => {
    throw new Error(
      `${url} did not load (${String(error)}). It must be reachable, and not lead to another origin.`,
    );
  });
  const { ok, status, headers } = response;
  if (!ok)
    throw new Error(`${url} did not load (status ${status}). Check the path, and the case of its letters.`);
  const type = headers.get('content-type') ?? 'html';
  if (!/html|xml/.test(type))
    throw new Error(`${url} is ${type}, not a page. Give the path of the game's HTML file.`);
  return response;
}

/** Scripts that have failed a load. Unless the server is at fault the page then goes on, since an ad blocker fails one for good. */
const failedScripts = new Set<string>();

/** Resolves when a page has loaded. Rejects if the network has cost it one of its own scripts, which are among `failed` by then. */
export async function loaded(
  window: PageWindow,
  failed: readonly string[],
  clock: Clock,
  signal: AbortSignal,
): Promise<void> {
  const { document: page } = window;
  let timer = 0;
  await new Promise((resolve) => {
    const follow = (): void => {
      if (page.readyState === 'interactive') timer = clock.setTimeout(() => resolve(null), STRAGGLERS_MS);
      // The game's own listeners for `load` run later in this task.
      if (page.readyState === 'complete') setTimeout(resolve);
    };
    page.addEventListener('readystatechange', follow);
    signal.addEventListener('abort', resolve);
    follow();
  });
  clock.clearTimeout(timer);

  if (isThisPage(page))
    throw new Error(
      `There is no ${page.URL}: the server answered with this page instead. Check the path. With Vite, put the game in public/.`,
    );
  for (const url of failed.filter((each) => each.startsWith(`${origin}/`))) {
    const { status } = await fetch(url, { signal }).catch(() => ({ status: 0 }));
    // One that is simply not there is missing when the game runs on its own too.
    if (status < 500 && (status >= 400 || failedScripts.has(url))) continue;
    failedScripts.add(url);
    throw new Error(`Its page's script ${url} did not load.`);
  }
}

/** Development servers answer for a missing page with the site's own. */
function isThisPage(page: Document): boolean {
  const { scripts } = page;
  const source = (script: HTMLScriptElement): string => script.getAttribute('src') ?? script.text;
  const own = [...document.scripts].map(source);
  return (
    !!page.querySelector('flow-root') &&
    scripts.length > 0 &&
    [...scripts].every((script) => own.includes(source(script)))
  );
}
