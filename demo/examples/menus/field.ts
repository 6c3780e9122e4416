// The field that is played on, and how it is drawn.
export interface Point {
  x: number;
  y: number;
}

export const [WIDTH, HEIGHT] = [960, 540];

export const near = (a: Point, b: Point, distance: number): boolean =>
  Math.hypot(a.x - b.x, a.y - b.y) < distance;

/** The first level's are in a line. Later ones wander further from it. */
export const lanternsOf = (level: number): Point[] =>
  Array.from({ length: level + 2 }, (_, i) => ({
    x: 240 + (i * 620) / (level + 1),
    y: 290 + Math.sin(i * 2.3 + level) * Math.min((level - 1) * 70, 190),
  }));

export const batsAt = (level: number, time: number): Point[] =>
  Array.from({ length: level - 1 }, (_, i) => ({
    x: 320 + (i * 560) / (level - 1) + Math.sin(time * 0.9 + i) * 60,
    y: 290 + Math.cos(time * 1.3 + i * 2) * 210,
  }));

export interface Scene {
  firefly: Point;
  lanterns: Point[];
  lit: number[];
  bats: Point[];
  time: number;
}

export function draw(pen: CanvasRenderingContext2D, { firefly, lanterns, lit, bats, time }: Scene): void {
  const shine = ({ x, y }: Point, radius: number, colour: string): void => {
    const light = pen.createRadialGradient(x, y, 0, x, y, radius);
    light.addColorStop(0, `${colour}aa`);
    light.addColorStop(1, `${colour}00`);
    pen.fillStyle = light;
    pen.fillRect(x - radius, y - radius, radius * 2, radius * 2);
  };
  const box = (colour: string, { x, y }: Point, width: number, height: number): void => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x - width / 2, y - height / 2, width, height, 10);
    pen.fill();
  };

  pen.fillStyle = '#071416';
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  for (let x = 6; x < WIDTH; x += 16) box('#0f2a2a', { x, y: HEIGHT }, 9, 110 + Math.sin(x * x) * 60);
  for (const [i, lantern] of lanterns.entries()) {
    if (lit.includes(i)) shine(lantern, 110, '#ffb347');
    box('#27464a', { x: lantern.x, y: (lantern.y + HEIGHT) / 2 + 10 }, 3, HEIGHT - lantern.y);
    box(lit.includes(i) ? '#ffdf9e' : '#55787c', lantern, 30, 40);
  }
  pen.fillStyle = '#a58ad8';
  for (const { x, y } of bats) {
    const flap = Math.sin(time * 14) * 12;
    pen.fill(new Path2D(`M${x} ${y + 12}l-30 ${flap - 20}l24 ${2 - flap}l6 4l6 -4l24 ${flap - 2}z`));
  }
  shine(firefly, 48, '#d8f56a');
  box('#f7ffd0', firefly, 14, 14);
}
