import { megabytes } from './common.js';

const QUIET_BYTES = 20e6;

/** Gives a function to call with each further amount that is done. It shows nothing for a small job. */
export function progressOf(doing: string, total: number): (bytes: number) => void {
  const { stderr } = process;
  const step = stderr.isTTY ? 1 : 25;
  let [done, shown] = [0, -1];
  return (bytes) => {
    const percent = Math.floor(Math.min((done += bytes) / total, 1) * (100 / step)) * step;
    if (total < QUIET_BYTES || percent === shown) return;
    shown = percent;
    stderr.write(`${doing} ${megabytes(total)}: ${percent}%${stderr.isTTY && percent < 100 ? '\r' : '\n'}`);
  };
}
