import type { Clock } from './clock.js';
import type { RunningSystem } from './system.js';

export const STEPS_A_SECOND = 60;
const STEP = 1 / STEPS_A_SECOND;
/** A longer frame counts as this long, which also caps catch-up at six steps. */
const MAX_DT = 0.1;
/** Browsers round frame times. A step may run this early, so that a 60 Hz display gets one on every frame. */
const JITTER = 0.002;

/** Runs the systems of every visit, and asks for frames only while one of them wants some. */
export class Loop {
  /** Counts of the fixed steps and frames begun, by which input dates its presses. */
  steps = 0;
  frames = 0;
  inStep = false;
  /** Called at the end of each frame in which a system ran. */
  afterSystems: (() => void) | undefined;

  readonly #clock: Clock;
  readonly #systems = new Set<RunningSystem>();
  #stepping: RunningSystem[] = [];
  #updating: RunningSystem[] = [];
  #poll: (() => void) | undefined;
  #stale = false;
  #inFrame = false;
  #request: number | undefined;
  #lastTime = 0;
  #owed = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  add(entry: RunningSystem): void {
    if (!entry.system.update && !entry.system.fixedUpdate) return;
    this.#systems.add(entry);
    this.#stale = true;
    if (entry.running) this.#start();
  }

  remove(entry: RunningSystem): void {
    if (!this.#systems.delete(entry)) return;
    this.#stale = true;
    if (!this.#systems.size) this.refresh();
  }

  /** Sets what runs at the start of every frame, paused or not. */
  poll(callback: (() => void) | undefined): void {
    this.#poll = callback;
    this.refresh();
  }

  /** Call when systems may have paused, resumed or ended. */
  refresh(): void {
    this.#stale = true;
    if (this.#inFrame) return;
    if (this.#wanted()) this.#start();
    else if (this.#request !== undefined) {
      this.#clock.cancelFrame(this.#request);
      this.#request = undefined;
    }
  }

  /** Gives every system, paused or not, one `update` in which no time passes: for a canvas that was cleared. */
  redraw(): void {
    if (this.#inFrame) return;
    this.frames++;
    for (const { system, visit, removed } of [...this.#systems].sort((a, b) => a.order - b.order)) {
      if (!visit.over && !removed)
        visit.attempt('update', () => system.update?.(0, Math.max(this.#owed / STEP, 0)));
    }
  }

  #start(): void {
    if (this.#inFrame || this.#request !== undefined) return;
    // Presses made while the loop stood still are old news.
    this.steps++;
    this.frames++;
    this.#lastTime = this.#clock.now();
    this.#request = this.#clock.requestFrame(this.#frame);
  }

  #wanted(): boolean {
    if (this.#stale) {
      this.#stale = false;
      const running = [...this.#systems].filter((entry) => entry.running).sort((a, b) => a.order - b.order);
      this.#stepping = running.filter((entry) => entry.system.fixedUpdate);
      this.#updating = running.filter((entry) => entry.system.update);
    }
    return this.#stepping.length > 0 || this.#updating.length > 0 || this.#poll !== undefined;
  }

  readonly #frame = (now: number): void => {
    this.#request = undefined;
    this.#inFrame = true;
    const dt = Math.min(Math.max(now - this.#lastTime, 0) / 1000, MAX_DT);
    this.#lastTime = now;
    this.#poll?.();
    this.#wanted();

    this.#owed += dt;
    let due = Math.floor(this.#owed / STEP + 1e-6);
    if (due < Math.round(dt / STEP) && (due + 1) * STEP - this.#owed < JITTER) due++;
    for (; due > 0; due--) {
      this.#owed -= STEP;
      this.#step();
    }
    this.#update(dt, Math.max(this.#owed / STEP, 0));
    if (this.#stepping.length || this.#updating.length) this.afterSystems?.();

    this.#inFrame = false;
    if (this.#wanted()) this.#request = this.#clock.requestFrame(this.#frame);
  };

  #step(): void {
    this.steps++;
    this.inStep = true;
    for (const entry of this.#stepping) {
      try {
        if (entry.running) entry.system.fixedUpdate?.(STEP);
      } catch (error) {
        entry.visit.report(error, 'fixedUpdate');
      }
    }
    this.inStep = false;
  }

  #update(dt: number, alpha: number): void {
    this.frames++;
    for (const entry of this.#updating) {
      try {
        if (entry.running) entry.system.update?.(dt, alpha);
      } catch (error) {
        entry.visit.report(error, 'update');
      }
    }
  }
}
