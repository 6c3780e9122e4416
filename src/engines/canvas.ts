import type { Visit } from '../flow/visit.js';

/** Calls back when the `flow-canvas` around a canvas has resized it. */
export function onResize(visit: Visit, canvas: HTMLCanvasElement, callback: () => void): void {
  if (canvas.parentElement) visit.on(canvas.parentElement, 'flow-resize', callback);
}

/** Browsers keep only about sixteen contexts, and engines do not give theirs back. A canvas without one is of no more use. */
export function releaseCanvas(
  canvas: HTMLCanvasElement,
  gl: WebGLRenderingContext | WebGL2RenderingContext | undefined,
): void {
  canvas.remove();
  if (gl && !gl.isContextLost()) gl.getExtension('WEBGL_lose_context')?.loseContext();
}
