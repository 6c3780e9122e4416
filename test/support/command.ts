import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { atEnd } from './site.js';

const BUILT = resolve('dist/cli/main.js');

/** Runs the command to its end. */
export function stageflow(cwd, ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BUILT, ...args], { cwd, encoding: 'utf8' });
  return { status, stdout, stderr };
}

/** Starts `preview`, until the tests of this file end, and gives its URL. */
export async function previewOf(folder, portal, command = BUILT) {
  const child = spawn(process.execPath, [command, 'preview', folder, '--portal', portal, '--port', '0']);
  atEnd(() => child.kill());
  const [said] = await once(child.stdout, 'data');
  return /http:\S+/.exec(said)[0];
}

/** The game's frame in a preview, once its script has run. */
export async function gameIn(page) {
  await page.waitForFunction(
    "frames[0]?.location.pathname === '/play/' && frames[0].document.readyState === 'complete'",
  );
  return page.mainFrame().childFrames()[0];
}

export const brokenRules = (page) => page.evaluate('[...standIn.broken]');

/** A game in the old style: it has a tone, a best score and a link, and counts its frames and keys. */
export const OLD_GAME = `<!doctype html><title>Bob's <b>Big</b> & "Bad" Café</title><body style="margin: 0">
<canvas width="320" height="200"></canvas><script src="js/main é.js"></script>`;
export const OLD_SCRIPT = `var frames_ = 0, keys = [], sound = new AudioContext(), tone = sound.createOscillator();
tone.connect(sound.destination); tone.start();
document.onkeydown = function (event) { keys.push(event.keyCode); sound.resume(); try { localStorage.best = keys.length; } catch (e) {} };
(function loop() {
  var pen = document.querySelector('canvas').getContext('2d');
  pen.fillStyle = 'hsl(' + frames_++ + ' 60% 50%)'; pen.fillRect(0, 0, 320, 200); requestAnimationFrame(loop);
})();`;
