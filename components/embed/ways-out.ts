import type { Page } from './page.js';
import { replaceMethod } from './replace.js';

/** Keeps a game from getting out from under the shell, by fullscreen or by a link. */
export function keepInShell(page: Page): void {
  // An element in fullscreen covers the overlays and the touch controls.
  const prototype = page.window.Element.prototype as unknown as Record<string, unknown>;
  for (const name of ['requestFullscreen', 'webkitRequestFullscreen', 'webkitRequestFullScreen'])
    replaceMethod(prototype, name, () =>
      page.window.Promise.resolve(
        document.fullscreenElement ? undefined : page.shell.root.requestFullscreen(),
      ),
    );

  page.on('click', (event) => {
    const link = event.composedPath().find((node) => node instanceof page.window.HTMLAnchorElement);
    const leaves = link?.protocol.startsWith('http') && link.origin !== origin;
    const replacesShell =
      link?.target === '_top' || (link?.target === '_parent' && page.window.parent === window);
    if (link && leaves && (replacesShell || /^(_self)?$/.test(link.target))) link.target = '_blank';
    else if (link && replacesShell) link.target = '_self';
  });
}
