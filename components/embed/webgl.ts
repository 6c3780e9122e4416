import type { Page } from './page.js';
import { replaceMethod } from './replace.js';

/** Gives a page's WebGL contexts back as it ends. Browsers keep only about sixteen, and Firefox a removed frame's too. */
export function releaseWebGl(page: Page): void {
  const made = new WeakSet<object>();
  const contexts: WeakRef<WebGLRenderingContext>[] = [];
  replaceMethod(page.window.HTMLCanvasElement.prototype, 'getContext', (_, args, getContext) => {
    const context = getContext(...args) as WebGLRenderingContext | null;
    if (context && 'getExtension' in context && !made.has(context)) {
      made.add(context);
      contexts.push(new WeakRef(context));
    }
    return context;
  });
  page.add({
    dispose() {
      for (const context of contexts) context.deref()?.getExtension('WEBGL_lose_context')?.loseContext();
    },
  });
}
