/** Lets a test in the browser press real keys, move the real pointer and hide the tab. */
export function playerPlugin() {
  const fingers = new Map();
  const pages = new Map();
  let otherTab;

  const commands = {
    // In Firefox, Puppeteer's Enter is the number pad's.
    keyboard: (page, method, key) =>
      page.keyboard[method](
        key === 'Enter' && page.browser?.().protocol === 'webDriverBiDi' ? '\uE006' : key,
      ),
    mouse: (page, method, ...args) => page.mouse[method](...args),
    fingerDown: async (page, id, x, y) => void fingers.set(id, await page.touchscreen.touchStart(x, y)),
    fingerMove: (_, id, x, y) => fingers.get(id).move(x, y),
    fingerUp: (_, id) => fingers.get(id).end(),
    media: (page, features) => page.emulateMediaFeatures(features),
    viewport: (page, viewport) => page.setViewport(viewport),
    async hide(page) {
      otherTab = await page.browserContext().newPage();
      await otherTab.bringToFront();
    },
    async show(page) {
      await page.bringToFront();
      await otherTab.close();
    },
  };

  return {
    name: 'player',
    async executeCommand({ command, payload, session }) {
      if (command !== 'player') return undefined;
      if (!pages.has(session.id)) pages.set(session.id, session.browser.getPage(session.id));
      for (const [name, ...args] of payload) await commands[name](pages.get(session.id), ...args);
      return true;
    },
  };
}
