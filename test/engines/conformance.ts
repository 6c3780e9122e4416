// What every adapter must do, against the real engine.
import { expect } from 'chai';
import '../../components/index.js';
import { mount, nextFrame, nextTask, place, stage, substage, until } from '../support/page.js';
import {
  click,
  hideTab,
  hold,
  itWith,
  mouseDown,
  mouseUp,
  moveTo,
  press,
  release,
  showTab,
} from '../support/player.js';

const frames = async (count = 4) => {
  for (let i = 0; i < count; i++) await nextFrame();
};

/** A frame apart, as a person's is. Phaser 3.17 counts a press again for each further event in its frame. */
export async function slowClick(target) {
  for (const step of [() => moveTo(target), mouseDown, mouseUp]) await step().then(() => frames(2));
}

const surfaces = () =>
  document.querySelectorAll('canvas').length +
  [...document.querySelectorAll('flow-embed')].filter((embed) => embed.window).length;

/** The engine's picture is red. The pixel is read at once, before a WebGL buffer is shown and cleared. */
function isRed(canvas) {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  context.drawImage(canvas, canvas.width - 5, canvas.height - 5, 1, 1, 0, 0, 1, 1);
  const [red, green] = context.getImageData(0, 0, 1, 1).data;
  return red > 200 && green < 50;
}

/**
 * `engine.own(visit, canvas, probe)` makes a game for one visit. `engine.share(lifetime, canvas)` makes a long-lived one,
 * and returns a function like `own` that plays a scene on it. Each counts `ticks` and `clicks` in the probe, and sets `right()`.
 * With `engine.embed`, the markup of a `flow-embed`, they get that element, and the game sets the probe's `canvas`.
 */
export function conformance(name, engine) {
  for (const way of engine.share ? ['for one visit', 'long-lived'] : ['for one visit']) {
    const shared = way === 'long-lived';

    async function start() {
      const probes = [];
      let play = engine.own;
      const enter = (_, visit) => {
        const view = visit.element.closest('flow-root').querySelector('flow-canvas,flow-embed');
        probes.push({ ticks: 0, clicks: 0, canvas: view.canvas, visit });
        return play(visit, view.canvas ?? view, probes.at(-1));
      };
      const page = await mount(
        `<flow-root style="width: 320px; height: 240px">${shared ? '<flow-canvas slot="backdrop"></flow-canvas>' : ''}` +
          stage('title', '<input>') +
          stage('game', shared ? '' : (engine.embed ?? '<flow-canvas></flow-canvas>'), 'pause-menu="pause"') +
          substage(
            'pause',
            '<input><button data-flow-restart>Restart</button><button data-flow-pop>Resume</button>',
          ) +
          substage('map', '', 'live') +
          '</flow-root>',
        { hooks: { game: { enter } }, clock: undefined },
      );
      if (shared) play = engine.share(page.flow.lifetime, page.$('flow-canvas').canvas);
      const running = async () => {
        await until(() => probes.at(-1).ticks > 2 && !page.flow.snapshot.loading);
        return probes.at(-1);
      };
      const enterGame = () => page.flow.transition('game').then(running);
      return { ...page, probes, running, enterGame };
    }

    describe(`${name}, ${way}`, () => {
      it('runs and hears input; paused, it stands still; resumed, it has no stuck key', async () => {
        const { enterGame, at } = await start();
        const probe = await enterGame();
        await slowClick([160, 120]);
        await hold('ArrowRight');
        await until(() => probe.right() && probe.clicks === 1);
        await press('Escape');
        await frames(2);
        const { ticks } = probe;
        await release('ArrowRight');
        await frames();
        expect([at(), probe.ticks]).to.eql(['game/pause', ticks]);
        await press('Escape');
        await until(() => probe.ticks > ticks + 2);
        expect(probe.right()).to.equal(false);
      });

      it('keeps its picture when resized while paused', async () => {
        const { enterGame, flow, root, $ } = await start();
        const probe = await enterGame();
        flow.pushSubstage('pause');
        await frames(2);
        const { ticks, canvas } = probe;
        if (engine.embed) {
          root.style.width = '400px';
          await frames();
          return expect([isRed(canvas), probe.ticks]).to.eql([true, ticks]);
        }
        const redrawn = new Promise((resolve) => {
          $('flow-canvas').addEventListener('flow-resize', () =>
            (engine.drawsWhilePaused ? frames() : Promise.resolve()).then(() => resolve(isRed(canvas))),
          );
        });
        root.style.width = '400px';
        expect([await redrawn, canvas.width, probe.ticks]).to.eql([true, 400, ticks]);
      });

      it('covered, hears nothing and leaves the overlay its keys', async () => {
        const { enterGame, flow, $, at } = await start();
        const probe = await enterGame();
        flow.pushSubstage('map');
        await hold('ArrowRight');
        await click([160, 120]);
        const { ticks } = probe;
        await until(() => probe.ticks > ticks + 2);
        expect([probe.right(), probe.clicks]).to.eql([false, 0]);
        await release('ArrowRight');
        flow.pushSubstage('pause');
        await press('w', 'a', 's', 'd', 'ArrowLeft', ' ');
        expect($('[name=pause] input').value).to.equal('was d');
        $('[data-flow-pop]').focus();
        await press(' ');
        expect(at()).to.equal('game/map');
        flow.popSubstage();
        flow.pushSubstage('pause');
        await click($('[data-flow-pop]'));
        await frames();
        expect([at(), probe.clicks]).to.eql(['game', 0]);
      });

      it('restarts from the pause menu, and the old game stays ended', async () => {
        const { enterGame, running, $, probes } = await start();
        const old = await enterGame();
        await press('Escape');
        await click($('[data-flow-restart]'));
        await until(() => probes.length === 2);
        const { ticks } = old;
        const fresh = await running();
        await hold('ArrowRight');
        await until(() => fresh.right());
        expect([old.ticks, surfaces()]).to.eql([ticks, 1]);
      });

      itWith('a second tab', 'restarts in a hidden tab', async () => {
        const { enterGame, running, flow } = await start();
        await enterGame();
        await hideTab();
        expect(await flow.restart()).to.equal(true);
        await showTab();
        flow.popSubstage();
        expect((await running()).visit.over).to.equal(false);
      });

      it('can be left from inside its own step', async () => {
        const { enterGame, at, $ } = await start();
        const probe = await enterGame();
        probe.onTick = () => probe.visit.transition('title');
        await until(() => at() === 'title');
        await press('w', ' ');
        expect($('input').value).to.equal('w ');
      });

      it('left while starting, leaves no canvas and no frames', async () => {
        const { flow, probes } = await start();
        flow.transition('game');
        await flow.transition('title');
        await flow.dispose();
        await frames();
        const { requestAnimationFrame } = window;
        let requests = 0;
        window.requestAnimationFrame = (callback) => (requests++, requestAnimationFrame(callback));
        for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
        window.requestAnimationFrame = requestAnimationFrame;
        expect([probes[0].ticks, surfaces(), requests]).to.eql([0, 0, 0]);
      });

      it('leaves a separate WebGL canvas its context over forty visits', async () => {
        const bystander = place('<canvas></canvas>').firstChild.getContext('webgl2');
        const { flow, probes } = await start();
        for (let i = 0; i < 40; i++) {
          await flow.transition('game');
          await until(() => probes.at(-1).ticks > 0);
          // WebKit counts lost contexts until it collects them, and then evicts the one that drew longest ago.
          bystander.clear(bystander.COLOR_BUFFER_BIT);
          await flow.transition('title');
        }
        await flow.dispose();
        await nextTask();
        const contexts = probes.flatMap(
          ({ canvas }) => canvas.getContext('webgl2') ?? canvas.getContext('webgl') ?? [],
        );
        expect([bystander.isContextLost(), contexts.every((gl) => gl.isContextLost())]).to.eql([false, true]);
      });
    });
  }
}

/** Counts a step of the engine. */
export function tick(probe) {
  probe.ticks++;
  probe.onTick?.();
}

/** The keyboard handling of a game whose engine has none. */
export function ownKeys(visit, probe) {
  let down = false;
  visit.on(window, 'keydown', ({ code }) => (down ||= code === 'ArrowRight' && !visit.covered));
  visit.on(window, 'keyup', ({ code }) => (down &&= code !== 'ArrowRight'));
  probe.right = () => down;
}
