// The town behind every screen, in the colours of the skin.
import { blob, glow } from './figure.js';

/** Sets a canvas up so that the origin is the middle of the roof, and the whole arena is in view. */
export function frame(canvas: HTMLCanvasElement): {
  pen: CanvasRenderingContext2D;
  halfWidth: number;
  top: number;
  bottom: number;
} {
  const { width, height } = canvas;
  // On a phone that is held sideways, the arena lies between the thumbs.
  const span = width > height && matchMedia('(pointer: coarse)').matches ? 1260 : 820;
  const scale = Math.min(width / span, height / 440);
  const ground = height * (width > height ? 0.84 : 0.62);
  const pen = canvas.getContext('2d')!;
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.setTransform(scale, 0, 0, scale, width / 2, ground);
  return { pen, halfWidth: width / 2 / scale, top: -ground / scale, bottom: (height - ground) / scale };
}

/** The same number from 0 to 1 for the same seed, so that the town stays put. */
const noise = (seed: number): number => Math.abs(Math.sin(seed * 91.7) * 437.5) % 1;

export function drawScenery(canvas: HTMLCanvasElement): void {
  const { pen, halfWidth, top, bottom } = frame(canvas);
  const style = getComputedStyle(canvas);
  const [background = '', surface = '', text = '', accent] = ['background', 'surface', 'text', 'accent'].map(
    (name) => style.getPropertyValue(`--flow-${name}`).trim(),
  );
  if (!accent) return;
  for (let i = 0; i < 70; i++) {
    pen.globalAlpha = noise(i + 0.5) * 0.5;
    blob(pen, text, (noise(i) * 2 - 1) * halfWidth, top * (0.25 + noise(i + 99) * 0.75), 0.9);
  }
  pen.globalAlpha = 0.55;
  glow(pen, accent, halfWidth * 0.8, top * 0.62, 90);
  pen.globalAlpha = 0.85;
  blob(pen, accent, halfWidth * 0.8, top * 0.62, 24);

  const streets = [
    { alpha: 0.45, height: 120, width: 84 },
    { alpha: 1, height: 52, width: 120 },
  ];
  for (const { alpha, height, width } of streets) {
    for (let i = -Math.ceil(halfWidth / width); i * width < halfWidth; i++) {
      const [x, y] = [i * width, -height * (0.6 + noise(i + width) * 0.8)];
      const roof = `M${x + 10} 0V${y}h-16q${width * 0.3}-6 ${width / 2 + 6}-28q${width * 0.2} 22 ${width / 2 + 6} 28h-16V0z`;
      Object.assign(pen, { globalAlpha: alpha, fillStyle: surface });
      pen.fill(new Path2D(roof));
      Object.assign(pen, { globalAlpha: alpha * 0.4, fillStyle: accent });
      for (const at of [0.3, 0.6])
        if (noise(i * at + width) > 0.4) pen.fillRect(x + width * at, y + 12, 7, 10);
    }
  }

  Object.assign(pen, { globalAlpha: 1, fillStyle: background, strokeStyle: surface, lineWidth: 2 });
  pen.fillRect(-halfWidth, 0, halfWidth * 2, bottom);
  pen.beginPath();
  for (let x = -40 * Math.ceil(halfWidth / 40); x < halfWidth; x += 40) {
    for (const row of [0, 1]) pen.stroke(new Path2D(`M${x + row * 20} ${4 + row * 13}a20 11 0 0 0 40 0`));
  }
  Object.assign(pen, { globalAlpha: 0.5, fillStyle: accent });
  pen.fillRect(-halfWidth, 0, halfWidth * 2, 2);
  pen.globalAlpha = 1;
}
