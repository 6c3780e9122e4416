/** The flow's only source of time, in milliseconds. */
export interface Clock {
  now(): number;
  setTimeout(callback: () => void, ms: number): number;
  clearTimeout(id: number): void;
  requestFrame(callback: (now: number) => void): number;
  cancelFrame(id: number): void;
}

const timers = {
  now: (): number => performance.now(),
  setTimeout: (callback: () => void, ms: number): number => Number(setTimeout(callback, ms)),
  clearTimeout: (id: number): void => clearTimeout(id),
};

/** Real time. Frames follow the display, or come 60 times a second where there is none, as in Node. */
export const realClock: Clock =
  typeof requestAnimationFrame === 'function'
    ? {
        ...timers,
        requestFrame: (callback) => requestAnimationFrame(callback),
        cancelFrame: (id) => cancelAnimationFrame(id),
      }
    : {
        ...timers,
        requestFrame: (callback) => timers.setTimeout(() => callback(timers.now()), 1000 / 60),
        cancelFrame: timers.clearTimeout,
      };
