// Imports a layer's code, in a way that can be tried again.

/** How to import a module, and its address where that is known. */
export interface ModuleSource {
  readonly load: () => PromiseLike<unknown>;
  readonly url?: string;
}

declare global {
  /** What the Vite plugin has bundled, by the `src` that it stands for. */
  var stageflowModules: Record<string, ModuleSource> | undefined;
}

/** How each layer's last import went wrong. */
const troubles = new WeakMap<Element, 'failed' | 'stalled'>();
let retries = 0;

export function sourceAt(url: string): ModuleSource {
  return { load: () => import(/* @vite-ignore */ /* webpackIgnore: true */ url), url };
}

/** Call when a layer's load has been given up, by the player or for taking too long. */
export function noteStall(layer: Element | undefined): void {
  if (layer) troubles.set(layer, 'stalled');
}

/**
 * Sees a call of `load` through. Browsers join a new import to one of the same address that is still pending,
 * and some remember one that has failed. So after either, this also asks under an address that the browser has not seen.
 */
export function retrying(
  layer: Element,
  attempt: PromiseLike<unknown>,
  { load, url }: { load: () => unknown; url?: string },
): PromiseLike<unknown> {
  const trouble = troubles.get(layer);
  // WebKit gives a module that threw as though it had run, and throws only as an export is read.
  const usual = attempt
    .then((module) => ((module as { default?: unknown } | undefined)?.default, module))
    .then(undefined, (error: unknown) => {
      troubles.set(layer, trouble ?? 'failed');
      forgetPreloads();
      const failed = url ?? addressIn(error, load);
      // Without its styles, the module alone is of no use.
      if (!trouble || !failed || /\.css\b/.test(String(error))) throw error;
      return importAfresh(failed);
    });
  return trouble === 'stalled' && url ? Promise.race([usual, importAfresh(url)]) : usual;
}

/** The address in an error, if that is of the very module which the function gives, and not of one that it depends on or picks from. */
function addressIn(error: unknown, load: () => unknown): string | undefined {
  const [url, file = ''] = /https?:\S*(\/[^\s?]+)\S*/.exec(String(error)) ?? [];
  return /import/.test(String(error)) && String(load).includes(file) && !String(load).includes('.then(')
    ? url
    : undefined;
}

/** WebKit remembers a preload that failed, even through a reload, until its address is fetched in another way. */
function forgetPreloads(): void {
  for (const { href } of document.querySelectorAll<HTMLLinkElement>('link[rel=modulepreload]'))
    // Its answer does not matter: the import's own failure is what is reported.
    fetch(href).catch(() => {});
}

function importAfresh(url: string): PromiseLike<unknown> {
  // Only a query gets past a request that hangs, but one would spoil a signed or a blob address.
  return sourceAt(`${url}${/^http[^?#]*$/.test(url) ? '?' : '#'}retry=${++retries}`).load();
}
