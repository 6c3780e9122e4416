import '../../components/index.js';
import { mount, nextFrame, serve, stage, substage } from './page.js';

const PAUSE =
  '<flow-menu><button data-flow-pop>Resume</button><button data-flow-to="title">Quit</button></flow-menu>';

/** A root on its title, whose stage "game" embeds `src`. */
export async function mountEmbed(
  src,
  { attributes = '', inRoot = '', inStage = '', stageAttributes = 'pause-menu="pause"', ...options } = {},
) {
  const page = await mount(
    `<flow-root name="test" style="width: 640px; height: 360px">${inRoot}` +
      stage('title', '<flow-menu><button data-flow-to="game">Play</button></flow-menu>') +
      stage('game', `<flow-embed src="${src}" ${attributes}></flow-embed>${inStage}`, stageAttributes) +
      substage('pause', PAUSE) +
      substage('map', '', 'live') +
      '</flow-root>',
    options,
  );
  return { ...page, pause: () => page.flow.pushSubstage('pause'), resume: () => page.flow.popSubstage() };
}

/** Serves a game's page, with `files` beside it, and plays it. `game` is its window. */
export async function playEmbed(html, { files = {}, ...options } = {}) {
  const src = await serve('index.html', `<!doctype html><title>Game</title>${html}`);
  for (const [name, text] of Object.entries(files)) await serve(name, text, src.replace('index.html', name));
  const page = await mountEmbed(src, options);
  await page.flow.transition('game');
  const embed = page.$('flow-embed');
  await embed.ready;
  // Until it has been drawn once, Chromium may give a click to the page around a frame.
  await frames(2);
  return { ...page, src, embed, game: embed.window };
}

export async function frames(count) {
  while (count--) await nextFrame();
}

/** Resolves once this much real time has passed, which a page that is held must not notice. */
export async function realTime(ms) {
  for (const end = performance.now() + ms; performance.now() < end;) await nextFrame();
}
