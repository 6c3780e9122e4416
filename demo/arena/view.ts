// Shows a match: fighters, sparks, bars and announcements.
import type { FlowRoot, System, Visit } from 'stageflow';
import { blob, drawFigure, glow } from './figure.js';
import { ROSTER } from './roster.js';
import { fightersOf, SPECIAL_COST } from './rules.js';
import { frame, skinOf } from './scenery.js';
import type { Bout, Fighter, Happening } from './types.js';

const SPARKS: Partial<Record<Happening['name'], number>> = { blocked: 5, hit: 9, heavy: 18, knockout: 50 };
const SEAT_COLOURS = ['#e5484d', '#3b82f6'];

export class View implements System {
  readonly #visit: Visit;
  readonly #match: Bout;
  readonly #readySteps: number;
  readonly #canvas: HTMLCanvasElement;
  readonly #root: FlowRoot;
  #skin: ReturnType<typeof skinOf>;
  #sparks: { x: number; y: number; vx: number; vy: number; life: number }[] = [];
  #shake = 0;
  /** Each fighter's health as it was a moment ago, to show what a combo took. */
  readonly #trails = [100, 100];

  constructor(visit: Visit, match: Bout, readySteps: number) {
    this.#visit = visit;
    this.#match = match;
    this.#readySteps = readySteps;
    this.#canvas = visit.element.querySelector('flow-canvas')!.canvas;
    this.#root = visit.element.closest('flow-root')!;
    this.#skin = skinOf(this.#root);
  }

  show({ name, x, y }: Happening): void {
    const count = SPARKS[name] ?? 0;
    this.#visit.context.sounds.play(name);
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

  /** The skin may have changed in the options. */
  resume(): void {
    this.#skin = skinOf(this.#root);
  }

  update(dt: number): void {
    const { pen, halfWidth, top } = frame(this.#canvas);
    this.#shake *= 0.001 ** dt;
    pen.save();
    pen.translate(Math.sin(this.#match.state.step * 2.4) * this.#shake, 0);
    for (const body of this.#match.state.entities) this.#drawBody(pen, body);
    this.#sparks = this.#sparks.filter((spark) => (spark.life -= dt) > 0);
    for (const spark of this.#sparks) {
      spark.vy += 900 * dt;
      blob(pen, this.#skin.accent, (spark.x += spark.vx * dt), (spark.y += spark.vy * dt), spark.life * 10);
    }
    pen.restore();
    // In portrait the bars keep below the touch controls.
    const barsTop = Math.max(top + 26, -520);
    fightersOf(this.#match).forEach((fighter, seat) =>
      this.#drawBars(pen, fighter, seat, Math.min(halfWidth - 70, 420), barsTop, dt),
    );
    this.#announce(pen, barsTop);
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

  #drawBars(
    pen: CanvasRenderingContext2D,
    fighter: Fighter,
    seat: number,
    reach: number,
    top: number,
    dt: number,
  ): void {
    const { text, surface, accent } = this.#skin;
    const { globals, players } = this.#match.state;
    const side = seat ? 1 : -1;
    const trail = (this.#trails[seat] = Math.max(
      fighter.health,
      this.#trails[seat]! - (fighter.state === 'hurt' ? 0 : dt * 40),
    ));
    const bar = (fill: string, y: number, height: number, share: number): void => {
      pen.beginPath();
      pen.roundRect(side * 42, top + y, (side * (reach - 42) * share) / 100, height, height / 2);
      pen.fillStyle = fill;
      pen.fill();
    };
    bar(surface, 0, 16, 100);
    bar(text, 0, 16, trail);
    bar(ROSTER[fighter.kind].colour, 0, 16, fighter.health);
    pen.globalAlpha = fighter.energy < SPECIAL_COST ? 0.35 : 1;
    bar(accent, 21, 5, fighter.energy * 0.6);
    pen.globalAlpha = 1;
    this.#write(pen, ROSTER[fighter.kind].name, side * (reach - 26), top + 33, 17, text);
    if (fighter.combo > 1)
      this.#write(pen, `${fighter.combo} hits!`, side * (reach - 50), top + 76, 26, accent);
    for (let i = 0; globals.timeLeft !== null && i < globals.roundsToWin; i++) {
      blob(pen, i < players[seat]!.wins ? accent : surface, side * (49 + i * 17), top + 39, 6);
    }
  }

  #announce(pen: CanvasRenderingContext2D, top: number): void {
    const { timeLeft, roundTime, round, breakLeft, lastRound } = this.#match.state.globals;
    if (timeLeft === null) return;
    this.#write(pen, String(Math.ceil(timeLeft / 60)), 0, top + 12, 32, this.#skin.text);
    const elapsed = (roundTime ?? 0) - timeLeft;
    const opening =
      elapsed < this.#readySteps ? `Round ${round}` : elapsed < this.#readySteps + 35 ? 'Brawl!' : '';
    const closing = lastRound?.winner === null ? 'Draw' : lastRound?.by === 'time' ? 'Time!' : 'Lights out!';
    this.#write(pen, breakLeft === null ? opening : closing, 0, -215, 58, this.#skin.accent);
  }

  #write(
    pen: CanvasRenderingContext2D,
    words: string,
    x: number,
    y: number,
    size: number,
    fillStyle: string,
  ): void {
    Object.assign(pen, {
      font: `800 ${size}px ${this.#skin.font}`,
      textAlign: 'center',
      textBaseline: 'middle',
      fillStyle,
    });
    pen.fillText(words, x, y);
  }
}
