import { expect } from 'chai';
import '../../components/index.js';
import { plugPad } from '../support/pad.js';
import {
  expectError,
  mount,
  nextEvent,
  nextFrame,
  nextTask,
  place,
  stage,
  substage,
  until,
} from '../support/page.js';
import { click, itWith, mouseDown, moveTo, mouseUp, press, setPixelRatio } from '../support/player.js';

const sized = (content, properties) =>
  mount(
    `<flow-root style="width: 700px; height: 300px">${stage('a', content, 'pause-menu="p"')}${substage('p', '<button data-flow-pop>Resume</button>')}</flow-root>`,
    properties,
  );
const size = ({ width, height }) => [width, height];
const twoFrames = () => nextFrame().then(nextFrame);

describe('flow-canvas', () => {
  it('is sized, in the light DOM, by the time of enter', async () => {
    let seen;
    const enter = (_, { element }) => (seen = size(element.querySelector('flow-canvas > canvas')));
    await sized('<flow-canvas></flow-canvas>', { hooks: { a: { enter } } });
    expect(seen).to.eql([700, 300]);
  });

  for (const ratio of [1, 1.5, 2]) {
    itWith(
      'viewport emulation',
      `settles within two frames at a pixel ratio of ${ratio}, in a parent of auto height`,
      async () => {
        await setPixelRatio(ratio);
        const { $ } = await sized('<div style="width: 320px"><flow-canvas></flow-canvas></div>');
        const { canvas } = $('flow-canvas');
        let resizes = 0;
        $('div').addEventListener('flow-resize', () => resizes++);
        expect(size(canvas)).to.eql([320 * ratio, 180 * ratio]);
        $('div').style.width = '480px';
        await twoFrames();
        expect(size(canvas)).to.eql([480 * ratio, 270 * ratio]);
        await twoFrames();
        expect(resizes).to.equal(1);
      },
    );
  }

  it('never has a zero size', async () => {
    const { $, root } = await sized(
      '<p hidden><flow-canvas></flow-canvas></p><flow-canvas id="shown"></flow-canvas>',
    );
    root.style.height = '0';
    await twoFrames();
    expect([size($('flow-canvas').canvas), size($('#shown').canvas)]).to.eql([
      [300, 150],
      [700, 300],
    ]);
  });

  for (const [fit, box] of Object.entries({
    contain: [150, 0, 400, 300],
    cover: [0, -112, 700, 525],
    pixel: [190, 30, 320, 240],
  })) {
    it(`with fit="${fit}" scales a fixed size, and maps the pointer to it`, async () => {
      const { $, layer, clock } = await sized(
        `<flow-canvas width="160px" height=" 120" fit="${fit.toUpperCase()}"></flow-canvas>`,
      );
      const { canvas } = $('flow-canvas');
      const { x, y, width, height } = canvas.getBoundingClientRect();
      expect([size(canvas), [x, y, width, height]]).to.eql([[160, 120], box]);
      const { visit } = layer('a');
      const { pointer } = visit.input;
      visit.add({ update() {} });
      await moveTo([x + width / 4, y + height / 2]);
      await mouseDown();
      clock.frames(1);
      expect([Math.round(pointer.x), Math.round(pointer.y), pointer.held, pointer.pressed]).to.eql([
        40,
        60,
        true,
        true,
      ]);
      await mouseUp();
    });
  }

  itWith(
    'two mouse buttons',
    'knows where a mouse at rest is, and follows its main button while another is down',
    async () => {
      const { flow, layer } = await sized('<flow-canvas oncontextmenu="return false"></flow-canvas>');
      await moveTo([120, 90]);
      flow.restart();
      const { pointer } = layer('a').visit.input;
      expect([pointer.x, pointer.y]).to.eql([120, 90]);
      await mouseDown('right');
      await mouseDown();
      const held = pointer.held;
      await mouseUp();
      const still = pointer.held;
      await mouseUp('right');
      expect([held, still]).to.eql([true, false]);
    },
  );

  it('resized in a pause gets one update in which no time passes, and no step', async () => {
    const { flow, root, layer } = await sized('<flow-canvas></flow-canvas>');
    const calls = [];
    layer('a').visit.add({ update: (dt) => calls.push(dt), fixedUpdate: () => calls.push('step') });
    flow.pushSubstage('p');
    root.style.width = '500px';
    const { detail } = await nextEvent(root, 'flow-resize');
    await twoFrames();
    expect([detail, calls]).to.eql([{ width: 500, height: 300 }, [0]]);
  });

  for (const [attributes, remedy] of [
    ['width="320"', 'both'],
    ['width="100%" height="100%"', 'with CSS'],
    ['fit="fill"', 'contain, cover, pixel'],
  ]) {
    it(`with ${attributes} is a mistake`, async () => {
      await sized(`<flow-canvas ${attributes}></flow-canvas>`);
      await twoFrames();
      expectError('<flow-canvas', remedy);
    });
  }
});

describe('pointer lock', () => {
  async function shooter() {
    const page = await mount(
      stage('title', '<button data-flow-to="game">Play</button>') +
        stage('game', '<flow-canvas pointer-lock></flow-canvas>', 'pause-menu="pause"') +
        substage('pause', '<button data-flow-pop>Resume</button>'),
    );
    const locked = () => until(() => document.pointerLockElement).then(nextTask);
    const play = () => click(page.$('button')).then(locked);
    return {
      ...page,
      locked,
      play,
      veil: () => page.$('flow-canvas').shadowRoot.querySelector('[part=veil]'),
    };
  }
  const lose = () => (document.exitPointerLock(), nextEvent(document, 'pointerlockchange').then(nextTask));

  /** A test cannot make the browser's own Escape, after which it refuses for a while. */
  function refuseOnce(canvas) {
    canvas.requestPointerLock = async () => {
      delete canvas.requestPointerLock;
      await nextTask();
      document.dispatchEvent(new Event('pointerlockerror'));
      throw new DOMException('Too soon.', 'SecurityError');
    };
  }

  itWith('pointer lock', 'gives mouse deltas, and is given back on leaving', async () => {
    const { play, layer, clock, flow } = await shooter();
    await play();
    const { visit } = layer('game');
    const moves = [];
    visit.add({ fixedUpdate: () => moves.push(visit.input.pointer.dx) });
    await moveTo([200, 200]);
    await moveTo([230, 200]);
    clock.frames(2);
    expect([moves[0] !== 0, moves[1]]).to.eql([true, 0]);
    flow.transition('title');
    await until(() => !document.pointerLockElement);
  });

  for (const key of [false, true]) {
    itWith(
      'pointer lock',
      `lost ${key ? 'with' : 'without'} an Escape key event opens pause once`,
      async () => {
        const { play, log } = await shooter();
        await play();
        if (key) await press('Escape').then(() => until(() => !document.pointerLockElement));
        else await lose();
        await nextFrame();
        expect(log.slice(2)).to.eql(['+game', '+pause']);
      },
    );
  }

  itWith(
    'pointer lock',
    'refused again leaves the game paused until a click, which the game does not hear',
    async () => {
      const { play, $, layer, veil, locked, clock, flow } = await shooter();
      await play();
      const { visit } = layer('game');
      let shots = 0;
      visit.add({ update: () => (shots += Number(visit.input.pointer.pressed)) });
      visit.on($('canvas'), 'pointerdown', () => shots++);
      await lose();
      refuseOnce($('canvas'));
      flow.popSubstage();
      await until(veil);
      expect(visit.pauseReason).to.equal('pointer-lock');
      await click([300, 200]);
      await locked();
      clock.frames(2);
      expect([visit.paused, veil(), shots]).to.eql([false, null, 0]);
    },
  );

  it('is not asked of a pad player', async () => {
    const { clock, at, layer, veil } = await shooter();
    plugPad(clock).press('south');
    await twoFrames();
    expect([at(), layer('game').visit.paused, veil(), document.pointerLockElement]).to.eql([
      'game',
      false,
      null,
      null,
    ]);
  });
});

describe('a flow-canvas that is cleared', () => {
  const GAME = stage('game', '<flow-canvas></flow-canvas>', 'pause-menu="pause"') + substage('pause');
  const notice = ($) => $('flow-canvas').shadowRoot.querySelector('[role=alert]')?.textContent;

  it('by getting its size after its owner has drawn says so', async () => {
    const host = place(
      '<flow-root><flow-canvas slot="backdrop"></flow-canvas><flow-stage name="a"></flow-stage></flow-root>',
    );
    const root = host.firstChild;
    const sizes = [];
    root.addEventListener('flow-resize', ({ detail }) => sizes.push(detail.width));
    expect(root.firstChild.canvas.width).to.equal(800);
    root.style.width = '400px';
    await root.ready;
    expect(sizes).to.eql([400]);
  });

  it('by the loss of its context pauses play, which waits for it and is drawn again, in a pause too', async () => {
    const { $, at, flow, layer, clock } = await mount(GAME);
    const { canvas } = $('flow-canvas');
    const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const { visit } = layer('game');
    let draws = 0;
    visit.add({ update: () => draws++ });
    extension.loseContext();
    await until(() => at() === 'game/pause');
    flow.popSubstage();
    await nextTask();
    expect([visit.pauseReason, notice($)]).to.eql(['context-lost', 'Waiting for the graphics to come back…']);
    flow.pushSubstage('pause');
    extension.restoreContext();
    await nextEvent(canvas, 'webglcontextrestored');
    clock.advance(0);
    flow.popSubstage();
    await nextTask();
    expect([draws, visit.paused, notice($)]).to.eql([1, false, undefined]);
  });

  it('for good, with no WebGL in the browser, tells the player', async () => {
    const { getContext } = HTMLCanvasElement.prototype;
    const enter = () => {
      throw new Error('Error creating WebGL context.');
    };
    HTMLCanvasElement.prototype.getContext = () => null;
    const { $ } = await mount(GAME, { hooks: { game: { enter } } });
    HTMLCanvasElement.prototype.getContext = getContext;
    expectError('WebGL');
    expect(notice($)).to.contain('needs WebGL');
  });
});
