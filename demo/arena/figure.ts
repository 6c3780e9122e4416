// Draws one lantern, with its feet at the origin, facing right.
import type { Pose } from './moves.js';
import { ROSTER, type Kind } from './roster.js';

const INK = '#2a1420';

/** Lean, squash, the front fist's place and the back fist's. */
const POSES: Record<Pose, [number, number, number, number, number, number]> = {
  stand: [0, 1, 44, -52, -38, -44],
  dip: [0.04, 0.95, 46, -46, -38, -40],
  jump: [-0.1, 1.1, 42, -78, -42, -70],
  guard: [-0.12, 0.86, 36, -62, 32, -36],
  wind: [-0.28, 0.93, -14, -42, -52, -50],
  punch: [0.26, 1.02, 78, -72, -36, -40],
  upper: [-0.2, 1.16, 66, -112, -36, -30],
  kick: [0.8, 1.05, 52, -96, 22, -112],
  cast: [0.16, 0.92, 66, -66, 60, -40],
  hurt: [-0.42, 0.92, 42, -84, -40, -76],
  down: [-1.4, 0.96, 42, -96, -20, -108],
  cheer: [0, 1.08, 46, -108, -46, -108],
};

export function blob(
  pen: CanvasRenderingContext2D,
  fill: string | CanvasGradient,
  x: number,
  y: number,
  rx: number,
  ry = rx,
): void {
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, 0, 0, Math.PI * 2);
  pen.fillStyle = fill;
  pen.fill();
}

export function glow(
  pen: CanvasRenderingContext2D,
  colour: string,
  x: number,
  y: number,
  radius: number,
): void {
  const light = pen.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, `${colour}88`);
  light.addColorStop(1, `${colour}00`);
  blob(pen, light, x, y, radius);
}

export function drawFigure(pen: CanvasRenderingContext2D, kind: Kind, pose: Pose, stride = 0): void {
  const { colour, glow: core, girth } = ROSTER[kind];
  const [lean, squash, frontX, frontY, backX, backY] = POSES[pose];
  const width = 37 * girth;
  const outlined = (fill: string | CanvasGradient, x: number, y: number, rx: number, ry?: number): void => {
    blob(pen, fill, x, y, rx, ry);
    pen.stroke();
  };
  pen.save();
  Object.assign(pen, { strokeStyle: INK, lineWidth: 3, lineCap: 'round' });
  if (pose === 'down') pen.translate(45, -width + 8);
  pen.rotate(lean);
  pen.scale(1 / Math.sqrt(squash), squash);
  glow(pen, colour, 0, -56, 76);
  outlined(colour, backX, backY, 11);
  for (const side of [-1, 1]) outlined(colour, side * (14 + stride * 9), -6, 11, 6);

  const paper = pen.createRadialGradient(6, -58, 4, 0, -56, 48);
  paper.addColorStop(0, pose === 'hurt' ? '#fff' : core);
  paper.addColorStop(1, pose === 'hurt' ? '#fff' : colour);
  outlined(paper, 0, -56, width, 40);
  pen.globalAlpha = 0.16;
  for (const rib of [0.35, 0.72]) outlined('#0000', 0, -56, width * rib, 40);
  pen.globalAlpha = 1;
  pen.beginPath();
  for (const y of [-103, -21]) pen.roundRect(-17, y, 34, 10, 3);
  pen.fillStyle = '#7a4630';
  pen.fill();
  pen.stroke();
  pen.stroke(new Path2D('M-9-103a9 10 0 0 1 18 0'));

  const dazed = pose === 'hurt' || pose === 'down';
  const happy = pose === 'cheer';
  const eye = (x: number): string => (dazed ? `M${x - 4}-64l8 8m0-8l-8 8` : `M${x - 5}-58q5-8 10 0`);
  if (dazed || happy) pen.stroke(new Path2D(eye(1) + eye(20)));
  else for (const x of [1, 20]) blob(pen, INK, x, -59, 3.6, pose === 'guard' ? 2 : 6);
  pen.stroke(
    new Path2D(
      dazed ? 'M5-42q5-5 11 0' : happy ? 'M3-47q8 11 16 0' : 'M-6-72l11 4M27-72l-10 4M6-44q5 3 10 0',
    ),
  );
  outlined(colour, frontX, frontY, pose === 'punch' || pose === 'upper' ? 17 : 12);
  pen.restore();
}
