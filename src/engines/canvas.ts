import type { Visit } from '../flow/visit.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The size that the `flow-canvas` around a canvas means it to have. */
export function bitmapOf(canvas: HTMLCanvasElement): Size | undefined {
  return (canvas.parentElement as { bitmap?: Size } | null)?.bitmap;
}

/** Calls back when the `flow-canvas` around a canvas has cleared it. */
export function onResize(visit: Visit, canvas: HTMLCanvasElement, callback: (size: Size) => void): void {
  if (canvas.parentElement) visit.on(canvas.parentElement, 'flow-resize', ({ detail }) => callback(detail));
}

/** Browsers keep only about sixteen contexts, and engines do not give theirs back. A canvas without one is of no more use. */
export function releaseCanvas(canvas: HTMLCanvasElement, context: unknown): void {
  canvas.remove();
  // WebGPU's has none of these.
  const gl = context as Partial<WebGLRenderingContext> | undefined;
  if (gl?.isContextLost?.() === false) gl.getExtension?.('WEBGL_lose_context')?.loseContext();
}
