import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkFlow } from 'stageflow/check';
import { lineOf, race } from './race.js';

const many = (length, make) => Array.from({ length }, (_, i) => make(i));
const page = (size, layer) =>
  `<flow-root>${many(size, (i) => layer(i, (i + 1) % size)).join('\n')}</flow-root>`;
const stage = (name, content) => `<flow-stage name="s${name}"><template>${content}</template></flow-stage>`;

const PAGES = {
  'sound stages': (i, next) => stage(i, `<h2>Room ${i}</h2><button data-flow-to="s${next}">On</button>`),
  'stages with a bad target': (i, next) => stage(i, `<button data-flow-to="z${next}">On</button>`),
  'stages with a bad binding': (i) => stage(i, `<b data-flow-txet="a" data-flow-bind="disbled: a${i}"></b>`),
  'overlays with no way out': (i, next) =>
    `<flow-substage name="s${i}" no-dismiss><a data-flow-push="s${next}"></a></flow-substage>`,
};
for (const [kind, layer] of Object.entries(PAGES)) {
  for (const size of [100, 1000]) {
    const html = page(size, layer);
    const stageflow = (count) => {
      while (count--) checkFlow(html);
    };
    console.log(await race(`Flow check of ${size} ${kind}`, { stageflow }));
  }
}

const folder = mkdtempSync(join(tmpdir(), 'stageflow-'));
function command(title, args) {
  const times = many(5, (round) => {
    const start = performance.now();
    execFileSync(process.execPath, ['dist/cli/main.js', ...args(round)], { stdio: 'ignore' });
    return performance.now() - start;
  });
  console.log(lineOf(title, [{ name: 'stageflow', times }]));
}
for (const size of [100, 1000]) {
  const game = join(folder, `game${size}`);
  mkdirSync(game);
  writeFileSync(join(game, 'index.html'), '<title>Game</title>');
  for (let i = 0; i < size; i++)
    writeFileSync(
      join(game, `${i}.js`),
      many(1000, (line) => `const value${line} = ${Math.sin(i + line)};\n`).join(''),
    );
  command(`The command wraps ${size} scripts`, (round) => ['wrap', game, '--out', `${game}-${round}`]);
  writeFileSync(join(folder, 'page.html'), page(size, PAGES['sound stages']));
  command(`The command lists the strings of ${size} stages`, () => ['strings', join(folder, 'page.html')]);
}
rmSync(folder, { recursive: true });
