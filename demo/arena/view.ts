// Draws a match: its fighters, their shots and the sparks.
import type { FlowRoot, System, Visit } from 'stageflow';
import { blob, drawFigure, glow } from './figure.js';
import { ROSTER } from './roster.js';
import { frame } from './scenery.js';
import type { Bout, Fighter, Happening } from './types.js';

const SPARKS: Partial<Record<Happening['name'], number>> = { blocked: 5, hit: 9, heavy: 18, knockout: 50 };
const SEAT_COLOURS = ['#f59a1f', '#3b9ef6'];

export class View implements System {
  readonly #match: Bout;
  readonly #canvas: HTMLCanvasElement;
  readonly #root: FlowRoot;
  #sparks: { x: number; y: number; vx: number; vy: number; life: number }[] = [];
  #shake = 0;

  constructor({ element }: Pick<Visit, 'element'>, match: Bout) {
    this.#match = match;
    this.#canvas = element.querySelector('flow-canvas')!.canvas;
    this.#root = element.closest('flow-root')!;
  }

  show({ name, x, y }: Happening): void {
    const count = SPARKS[name] ?? 0;
    if (this.#root.settings.get('shake') && !matchMedia('(prefers-reduced-motion)').matches)
      this.#shake = Math.max(this.#shake, count / 2.5);
    for (let i = 0; i < count; i++) {
      const [angle, speed] = [Math.random() * Math.PI * 2, 150 + Math.random() * 400];
      this.#sparks.push({
        x,
        y: -y - 60,
        vx: Math.cos(angle) * speed,
        vy: Math.sin(angle) * speed,
        life: 0.45,
      });
    }
  }

  update(dt: number): void {
    const { pen } = frame(this.#canvas);
    this.#shake *= 0.001 ** dt;
    pen.translate(Math.sin(this.#match.state.step * 2.4) * this.#shake, 0);
    for (const body of this.#match.state.entities) this.#drawBody(pen, body);
    this.#sparks = this.#sparks.filter((spark) => (spark.life -= dt) > 0);
    for (const spark of this.#sparks) {
      spark.vy += 900 * dt;
      blob(pen, '#f59a1f', (spark.x += spark.vx * dt), (spark.y += spark.vy * dt), spark.life * 10);
    }
  }

  #drawBody(pen: CanvasRenderingContext2D, body: Fighter): void {
    const { x, y, kind, facing, picture } = body;
    if (!body.fighter) {
      glow(pen, ROSTER[kind].colour, x, -y - 46, 54);
      for (const tail of [3, 2, 1, 0])
        blob(pen, ROSTER[kind][tail ? 'colour' : 'glow'], x - facing * tail * 11, -y - 46, 17 - tail * 4);
      return;
    }
    blob(pen, '#0004', x, 3, Math.max(40 - y / 8, 8), 6);
    pen.save();
    pen.translate(x, -y);
    pen.fillStyle = SEAT_COLOURS[body.player ?? 0]!;
    pen.fill(new Path2D('M-8-140h16l-8 11z'));
    pen.scale(facing, 1);
    drawFigure(pen, kind, picture, y || Math.abs(body.vx) < 1 ? 0 : Math.sin(x / 12));
    if (picture === 'guard') blob(pen, '#9cf3', 6, -52, 62, 66);
    pen.restore();
  }
}
