import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';

const KEYS = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Escape: '\uE00C',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
};

/** Far longer than any file takes. */
const HUNG_MS = 150_000;

let sessions;
/** Only reporters are given the runner's sessions, and one that is run again must be set back. */
export const webKitReporter = { start: (run) => void (sessions = run.sessions) };

const buttonOf = (options) => (options?.button === 'right' ? 2 : 0);

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs WebKitGTK for Web Test Runner over W3C WebDriver, with as much of Puppeteer's page as the tests use. */
export class WebKitLauncher {
  name = 'WebKit';
  type = 'puppeteer';
  concurrency = 1;
  #driver;
  #url;
  #active;
  #watchdog;

  /** WebKitGTK now and then deadlocks with GStreamer as media loads. A file that gives no result gets one more browser. */
  startSession(id, url) {
    this.#active = id;
    this.#watchdog = setTimeout(async () => {
      console.warn(`WebKit gave no result in ${HUNG_MS / 1000} s, so its file is run again.`);
      sessions.updateStatus(sessions.get(id), 'INITIALIZING');
      await this.#kill();
      await this.#launch(url);
    }, HUNG_MS);
    return this.#launch(url);
  }

  async #launch(url) {
    const port = await freePort();
    this.#driver = spawn('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], {
      stdio: 'ignore',
      detached: true,
    });
    await once(this.#driver, 'spawn');
    this.#url = `http://127.0.0.1:${port}`;
    while (!(await fetch(`${this.#url}/status`).catch(() => undefined))) await delay(50);
    const { sessionId } = await this.#send('/session', { capabilities: {} });
    this.#url += `/session/${sessionId}`;
    await this.#send('/window/rect', { width: 800, height: 680 });
    await this.#send('/url', { url });
  }

  /** Each file has a browser of its own, which is killed: leaving a page that has played sound can hang WebKitGTK. */
  async stopSession() {
    clearTimeout(this.#watchdog);
    this.#active = undefined;
    await this.#kill();
    return {};
  }

  async #kill() {
    const driver = this.#driver;
    this.#driver = undefined;
    if (!driver) return;
    process.kill(-driver.pid, 'SIGKILL');
    await once(driver, 'exit');
  }

  stop() {
    return this.stopSession();
  }

  isActive(id) {
    return this.#active === id;
  }

  getBrowserUrl() {
    return this.#send('/url', undefined, 'GET');
  }

  getPage() {
    const act = (type, ...actions) => this.#send('/actions', { actions: [{ type, id: type, actions }] });
    const key = (type, name) => act('key', { type, value: KEYS[name] ?? name });
    let at = { x: 0, y: 0 };
    return {
      keyboard: { down: (name) => key('keyDown', name), up: (name) => key('keyUp', name) },
      mouse: {
        move: (x, y) => act('pointer', { type: 'pointerMove', ...(at = { x, y }) }),
        down: (options) => act('pointer', { type: 'pointerDown', button: buttonOf(options) }),
        up: (options) => act('pointer', { type: 'pointerUp', button: buttonOf(options) }),
        click(x, y, { count }) {
          const clicks = Array.from({ length: count * 2 }, (_, i) => ({
            type: i % 2 ? 'pointerUp' : 'pointerDown',
            button: 0,
          }));
          return act('pointer', { type: 'pointerMove', x, y }, ...clicks);
        },
        wheel: ({ deltaY }) => act('wheel', { type: 'scroll', ...at, deltaX: 0, deltaY }),
      },
    };
  }

  async #send(path, body, method = 'POST') {
    const { value } = await (await fetch(this.#url + path, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`WebDriver ${path}: ${value.error}. ${value.message}`);
    return value;
  }
}
