import { emit } from '../../src/shell/element/index.js';
import type { Page } from './page.js';
import { replaceMethod } from './replace.js';

/** Keeps a game from getting out from under the shell, by fullscreen or by a link. */
export function keepInShell(page: Page): void {
  const { shell } = page;
  // An element in fullscreen covers the overlays and the touch controls.
  const prototype = page.window.Element.prototype as unknown as Record<string, unknown>;
  for (const name of ['requestFullscreen', 'webkitRequestFullscreen', 'webkitRequestFullScreen'])
    replaceMethod(prototype, name, () =>
      page.window.Promise.resolve(
        document.fullscreenElement || shell.forbidden.includes('fullscreen')
          ? undefined
          : shell.root.requestFullscreen(),
      ),
    );

  const mayOpen = (url: string): boolean => emit(shell.root, 'flow-link', { url }, true);
  replaceMethod(page.window as Window, 'open', (_, args, open) => {
    const [address, base] = [String(args[0]), page.window.document.baseURI];
    const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
    return url?.protocol.startsWith('http') && url.origin !== origin && !mayOpen(url.href)
      ? null
      : open(...args);
  });
  page.on('click', (event) => {
    const link = event.composedPath().find((node) => node instanceof page.window.HTMLAnchorElement);
    const leaves = link?.protocol.startsWith('http') && link.origin !== origin;
    const replacesShell =
      link?.target === '_top' || (link?.target === '_parent' && page.window.parent === window);
    if (link && leaves && !mayOpen(link.href)) event.preventDefault();
    else if (link && leaves && (replacesShell || /^(_self)?$/.test(link.target))) link.target = '_blank';
    else if (link && replacesShell) link.target = '_self';
  });
}
