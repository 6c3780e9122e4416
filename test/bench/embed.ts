import { lineOf } from './race.js';

const ROUNDS = 21;
const FRAMES = 30;

const HOSTS = {
  stageflow: (src) =>
    `<flow-root><flow-stage name="game"><template><flow-embed src="${src}" width="640" height="360"></flow-embed></template></flow-stage></flow-root>`,
  'the page in a bare frame': (src) =>
    `<iframe src="${src}" width="640" height="360" style="border: 0"></iframe>`,
};

async function open(markup) {
  const box = Object.assign(document.createElement('div'), { innerHTML: markup });
  box.style.width = '640px';
  const host = document.body.appendChild(box).firstChild;
  await (host.ready ?? new Promise((resolve) => (host.onload = resolve)));
  const embed = host.querySelector('flow-embed');
  await embed?.ready;
  return { box, host, game: embed?.window ?? host.contentWindow };
}

/** The mean time between two of the browser's own callbacks, which come just before and after the game's in each frame. */
function timeFrames(game) {
  const request = (callback) => requestAnimationFrame.call(game, callback);
  const times = [];
  let start;
  return new Promise((resolve) => {
    const before = () => {
      request(before);
      start = performance.now();
    };
    const after = () => {
      times.push(performance.now() - start);
      if (times.length < 2 * FRAMES) request(after);
      else resolve(times.slice(FRAMES).reduce((a, b) => a + b) / FRAMES);
    };
    request(before);
    game.requestAnimationFrame(game.step);
    request(after);
  });
}

export async function embeddedFrames(title, kind, size) {
  const entries = Object.keys(HOSTS).map((name) => ({ name, times: [] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { name, times } of round % 2 ? entries.toReversed() : entries) {
      const { box, game } = await open(HOSTS[name](`game.html?kind=${kind}&size=${size}`));
      times.push(await timeFrames(game));
      box.remove();
    }
  }
  return lineOf(title, entries);
}

export async function pausedEmbed() {
  const { box, host, game } = await open(HOSTS.stageflow('game.html?size=200'));
  await timeFrames(game);
  host.flow.pause();
  const { callbacks } = game;
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const ran = game.callbacks - callbacks;
  box.remove();
  return `| Paused second of an embedded game | ${ran} frames and timers |  |`;
}
