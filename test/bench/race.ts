const ROUNDS = 11;
const BATCH_MS = 40;

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)];

async function timeOf(run, count) {
  const start = performance.now();
  const running = run(count);
  if (running) await running;
  return performance.now() - start;
}

export function formatTime(ms) {
  const [scale, unit] = ms < 1e-3 ? [1e6, 'ns'] : ms < 0.1 ? [1e3, 'µs'] : [1, 'ms'];
  return `${Number((ms * scale).toPrecision(3))} ${unit}`;
}

/**
 * Times contestants in turn, round after round, and gives a line for each. A contestant is `run(count)`, or has that and
 * `show` and `hide`. The first is compared with each other: the median of the rounds' ratios, and their quartiles.
 */
export async function race(title, contestants, per = 1) {
  const entries = Object.entries(contestants).map(([name, it]) => ({
    name,
    ...(it.run ? it : { run: it }),
    count: 2,
    times: [],
  }));
  for (let round = -2; round < ROUNDS; round++) {
    for (const entry of round % 2 ? entries.toReversed() : entries) {
      await entry.show?.();
      if (round < 0) while ((await timeOf(entry.run, entry.count)) < BATCH_MS) entry.count *= 2;
      else entry.times.push((await timeOf(entry.run, entry.count)) / entry.count / per);
      await entry.hide?.();
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
  return lineOf(title, entries);
}

/** Each entry has a `name`, and its `times` by round. */
export function lineOf(title, [ours, ...peers]) {
  const ratio = ({ times }) => {
    const [low, middle, high] = [0.25, 0.5, 0.75].map((share) =>
      quantile(
        times.map((time, i) => time / ours.times[i]),
        share,
      ).toFixed(2),
    );
    return `${middle}× (${low}–${high})`;
  };
  const beside = peers.map((peer) => `${peer.name} ${formatTime(quantile(peer.times, 0.5))}, ${ratio(peer)}`);
  return `| ${title} | ${formatTime(quantile(ours.times, 0.5))} | ${beside.join('; ')} |`;
}
