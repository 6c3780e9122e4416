export const FITS = ['contain', 'cover', 'pixel'] as const;
export type Fit = (typeof FITS)[number];

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A bitmap's size, and where it is shown in its box, in CSS pixels. */
export interface CanvasLayout {
  readonly bitmap: Size;
  readonly shown: Size & { readonly left: number; readonly top: number };
}

/** Fits a canvas into a box. With no `logical` size it has one pixel for each of the screen's. */
export function fitCanvas(box: Size, ratio: number, logical: Size | undefined, fit: Fit): CanvasLayout {
  if (!logical) {
    const pixels = (length: number): number => Math.max(Math.round(length * ratio), 1);
    return {
      bitmap: { width: pixels(box.width), height: pixels(box.height) },
      shown: { ...box, left: 0, top: 0 },
    };
  }
  let scale = Math[fit === 'cover' ? 'max' : 'min'](box.width / logical.width, box.height / logical.height);
  // Whole pixels of the screen, not of CSS. A box too small for even one still shows all of the game.
  if (fit === 'pixel') scale = Math.floor(scale * ratio + 1e-6) / ratio || scale;
  const [width, height] = [logical.width * scale, logical.height * scale];
  const centred = (spare: number): number => Math.round((spare / 2) * ratio) / ratio;
  return {
    bitmap: logical,
    shown: { width, height, left: centred(box.width - width), top: centred(box.height - height) },
  };
}
