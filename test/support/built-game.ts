// A player of the built showcase or one of its examples, in a frame that fills the window.
import { expect } from 'chai';
import { listenTo } from '../../cli/stand-in/spy.js';
import { framed, nextEvent, nextFrame, until } from './page.js';
import { click, press } from './player.js';
import { blockedControls, coloursOf, wayTo } from './sight.js';

const KEYS = { up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' };

export async function builtGame(path) {
  const frame = await framed(`/built/${path}`);
  const faults = [];
  let sounds;
  const find = (selector) => frame.contentDocument.querySelector(selector);
  const watch = () => {
    frame.contentWindow.addEventListener('error', ({ message }) => faults.push(message));
    frame.contentWindow.addEventListener('flow-error', ({ detail }) => faults.push(String(detail.error)));
    sounds = listenTo(frame.contentWindow);
    frame.focus();
  };
  const at = () => {
    const { flow } = find('flow-root');
    const busy = !flow || flow.snapshot.loading || find(':state(entering),:state(leaving)');
    return !busy && [flow.stage, ...flow.substages].join('/');
  };
  const control = (name) =>
    [
      ...find(':is(flow-stage,flow-substage):state(active):not([inert])').querySelectorAll('button,a,label'),
    ].find((each) => each.checkVisibility() && each.textContent.replace(/\s+/g, ' ').includes(name));
  async function reach(name) {
    for (let steps = 0, way; (way = wayTo(control(name))); steps++) {
      expect(steps, `steps to ${name}`).to.be.below(30);
      await press(KEYS[way]);
    }
  }

  frame.style.cssText = 'position: fixed; inset: 0; width: 640px; height: 360px; border: 0';
  watch();
  return {
    find,
    reach,
    choose: (name) => reach(name).then(() => press('Enter')),
    click: (name) => click(control(name)),
    /** Waits for these layers, as in "game/pause", and fails if a control on them is cut off or covered. */
    async see(layers) {
      await until(() => at() === layers).catch(() => expect(at()).to.equal(layers));
      await nextFrame();
      expect([...faults, ...blockedControls(frame.contentDocument)], layers).to.eql([]);
    },
    async seeDrawn(canvas = find('flow-stage:state(active) canvas') ?? find('canvas')) {
      for (let frames = 0; (await coloursOf(canvas)) < 3; frames++)
        expect(frames, 'blank frames').to.be.below(200);
    },
    sounds: () => sounds(),
    /** For longer than any rest in a tune. */
    async hearSilence() {
      let heard = performance.now();
      await until(() => performance.now() - (heard = sounds() ? performance.now() : heard) > 600);
    },
    async reload() {
      frame.contentWindow.location.reload();
      await nextEvent(frame, 'load');
      watch();
    },
  };
}
