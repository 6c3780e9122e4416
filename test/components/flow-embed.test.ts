import { expect } from 'chai';
import { frames, mountEmbed, playEmbed } from '../support/embed.js';
import { plugPad } from '../support/pad.js';
import {
  expectError,
  focusedText,
  hasState,
  mount,
  place,
  serve,
  stage,
  takeErrors,
  until,
} from '../support/page.js';
import {
  click,
  doubleClick,
  finger,
  hold,
  itWith,
  mouseDown,
  mouseUp,
  moveTo,
  press,
  release,
  repeat,
  tap,
  wheel,
} from '../support/player.js';

const LOG = `<script>var log = [];
  for (const type of ['keydown', 'keyup']) addEventListener(type, (event) => log.push((type === 'keyup' ? '-' : '+') + event.keyCode), true);
</script>`;
const SENDS =
  '<flow-action name="left" sends="ArrowLeft"></flow-action><flow-action name="jump" pad="south" sends="Space"></flow-action>';

describe('an embedded game is as on its own', () => {
  it('has its URL, its files, its storage and its errors, and its visit before its first script', async () => {
    localStorage.setItem('best', '7');
    const { game, src, layer, embed } = await playEmbed(
      `<script>var visit = flowVisit, errors = []; onerror = (message) => errors.push(message) > 0;
        setTimeout(() => { throw new Error('timer'); }); requestAnimationFrame(() => { throw new Error('frame'); });
      </script><script src="game.js"></script>`,
      { files: { 'game.js': 'var best = localStorage.best;' } },
    );
    await until(() => game.errors.length === 2);
    expect([game.location.pathname, game.best, game.visit === layer('game').visit]).to.eql([src, '7', true]);
    expect(embed.shadowRoot.querySelector('iframe').title).to.equal('Game');
  });

  it('fills the stage, or keeps its own size and is scaled, with clicks in its own pixels', async () => {
    const { game, embed } = await playEmbed(
      '<script>onclick = (event) => (window.point = [event.clientX, event.clientY])</script>',
    );
    expect([game.innerWidth, game.innerHeight]).to.eql([640, 360]);
    Object.assign(embed, { width: 720, height: 720 });
    await frames(3);
    await click([320, 180]);
    expect([game.innerWidth, game.innerHeight, ...game.point]).to.eql([720, 720, 360, 360]);
  });

  it('saves as it is left, and then nothing of it is there', async () => {
    const { flow, embed } = await playEmbed(`<script>
      onbeforeunload = () => { localStorage.first = 1; }; onpagehide = () => (localStorage.second = 2);</script>`);
    await flow.transition('title');
    expect([
      localStorage.first,
      localStorage.second,
      embed.window,
      embed.shadowRoot.querySelector('iframe'),
    ]).to.eql(['1', '2', undefined, null]);
  });

  it("types in its own fields, where only Escape is the shell's, and has its field back on resume", async () => {
    const { game, at } = await playEmbed('<input id="field">', { inRoot: SENDS });
    game.field.focus();
    await press('a', ' ', 'w', 'ArrowLeft', 'x', 'Escape');
    expect([at(), focusedText()]).to.eql(['game/pause', 'Resume']);
    await press('Enter', 'y');
    expect(game.field.value).to.equal('a xyw');
  });

  it('opens a link to another site in a new tab, and lets none replace the shell', async () => {
    const { game } = await playEmbed(
      '<a id="out" href="https://example.invalid/">More</a><a id="own" href="b.html" target="_top">B</a><script>onclick = () => false</script>',
    );
    game.out.click();
    game.own.click();
    expect([game.out.target, game.own.target]).to.eql(['_blank', '_self']);
  });

  it('takes the whole root to fullscreen, so that overlays show', async () => {
    const { root } = await playEmbed('<script>onclick = () => document.body.requestFullscreen()</script>');
    await click([300, 300]);
    await until(() => document.fullscreenElement);
    expect(document.fullscreenElement).to.equal(root);
    await document.exitFullscreen();
  });

  it('follows a change of src, and is kept content too', async () => {
    const [a, b] = [await serve('a.html', '<title>a</title>'), await serve('b.html', '<title>b</title>')];
    const { $, flow } = await mount(
      `<flow-stage name="game"><flow-embed src="${a}"></flow-embed></flow-stage>${stage('title')}`,
    );
    const embed = $('flow-embed');
    embed.src = b;
    await until(() => embed.window.document.title === 'b');
    await flow.transition('title');
    expect(embed.window).to.equal(undefined);
    await flow.transition('game');
    await embed.ready;
    embed.remove();
    expect([embed.window, flow.snapshot.loading]).to.eql([undefined, undefined]);
  });
});

describe('the player in an embedded game', () => {
  it('has the keys on entry and on resume, and not those that chose Play, Pause or Resume', async () => {
    const { $, at } = await mountEmbed(await serve('index.html', LOG));
    await hold('Enter');
    const embed = $('flow-embed');
    await embed.ready;
    await release('Enter');
    await hold('x');
    await press('Escape', 'z');
    await release('x');
    await press('Enter', 'y');
    expect([at(), ...embed.window.log]).to.eql(['game', '+88', '-88', '+89', '-89']);
  });

  it('sends keys from the keyboard and a pad, once, and the game then sees no pad', async () => {
    const { game, clock, root } = await playEmbed(LOG, { inRoot: SENDS });
    root.input.bindings.rebind('jump', 'keys', ['KeyJ']);
    await press('a', 'ArrowLeft', ' ', 'j', 'q');
    plugPad(clock).press('south', 'dpad-left');
    expect(game.log.join('')).to.equal('+37-37+37-37+32-32+81-81+32-32+37-37');
    expect(game.navigator.getGamepads().length).to.equal(0);
  });

  it("presses the game's focused button by pad", async () => {
    const { game, clock } = await playEmbed('<button id="go" onclick="this.textContent = 1"></button>', {
      inRoot: SENDS,
    });
    game.go.focus();
    plugPad(clock).press('south');
    expect(game.go.textContent).to.equal('1');
  });

  it('starts a game that waits for a click in its middle by pad, once', async () => {
    const { game, clock } = await playEmbed(
      '<div style="height: 90vh" onclick="starts++"></div><script>var starts = 0</script>',
    );
    plugPad(clock).press('north', 'south', 'south');
    expect(game.starts).to.equal(1);
  });

  it('with no sends has the pads, but not the press that chose Resume, nor any while it is covered', async () => {
    // The fake goes where the browser's own is, beneath what the kit replaces.
    ShadowRoot.prototype.prepend = function (frame) {
      DocumentFragment.prototype.prepend.call(this, frame);
      if (frame.contentWindow)
        frame.contentWindow.Navigator.prototype.getGamepads = () => navigator.getGamepads();
    };
    const { clock, game, flow, at } = await playEmbed('').finally(() => delete ShadowRoot.prototype.prepend);
    const pad = plugPad(clock);
    const south = () => game.navigator.getGamepads()[0].buttons[0].pressed;
    const seen = [south()];
    pad.press('start');
    pad.hold('south');
    seen.push(at(), south());
    pad.release('south');
    south();
    pad.hold('south');
    seen.push(south());
    flow.pushSubstage('map');
    expect([...seen, south()]).to.eql([false, 'game', false, true, false]);
  });

  itWith('touch input', 'has the touch controls over the game, and other touches reach it', async () => {
    const { game, $, root, at } = await playEmbed(
      `${LOG}<script>onpointerdown = () => log.push('touch')</script>`,
      { inRoot: `${SENDS}<flow-touch></flow-touch>` },
    );
    const control = (part) => $('flow-touch').shadowRoot.querySelector(`[part~=${part}]`);
    await tap([400, 100]);
    await until(() => control('action'));
    const thumb = await finger(control('action'));
    await tap([400, 100]);
    expect([root.input.device, ...game.log]).to.eql(['touch', 'touch', '+32', 'touch']);
    await thumb.lift();
    await tap(control('pause'));
    expect([at(), game.log.at(-1)]).to.eql(['game/pause', '-32']);
  });

  it('pauses when focus leaves the page, and the game hears nothing of it', async () => {
    const { game, at } = await playEmbed(`${LOG}<script>onblur = () => log.push('blur')</script>`);
    await hold('x');
    const other = place('<iframe></iframe>').firstChild;
    other.contentWindow.focus();
    await until(() => at() === 'game/pause');
    await frames(2);
    expect([...game.log]).to.eql(['+88', '-88']);
    await click([5, 5]);
  });

  it('tells a game that starts on focus and stops on blur of neither, however often it is paused', async () => {
    const { game } = await playEmbed(
      `<canvas id="board" tabindex="0"></canvas><script>var log = [];</script>`,
    );
    game.eval(
      "for (const type of ['focus', 'blur', 'focusin', 'focusout']) addEventListener(type, () => log.push(type), true)",
    );
    await press('Escape', 'Escape', 'Escape', 'Enter');
    await frames(2);
    expect([[...game.log], game.document.activeElement.id]).to.eql([[], 'board']);
  });

  itWith(
    'key repeat',
    'has a key back that was held through a pause, and Control bypasses no rebinding',
    async () => {
      const { game, root } = await playEmbed(LOG, { inRoot: SENDS });
      root.input.bindings.rebind('jump', 'keys', ['KeyJ']);
      await hold('a');
      await press('Escape', 'Escape');
      await frames(2);
      await repeat('a');
      await release('a');
      await hold('Control');
      await press(' ', 'j');
      expect(game.log.join('')).to.equal('+37-37+37-37+17+32-32');
    },
  );

  it('gets no part of a double click on Resume, and no wheel scrolls the page around it', async () => {
    const { game, $, at } = await playEmbed(`<script>var log = [];
      for (const type of ['pointerdown', 'mousedown', 'mouseup', 'click', 'dblclick']) addEventListener(type, () => log.push(type));</script>`);
    await press('Escape');
    await doubleClick($('[data-flow-pop]'));
    expect([at(), ...game.log]).to.eql(['game']);
    const turned = new Promise((resolve) => game.addEventListener('wheel', resolve));
    await wheel(100);
    expect((await turned).defaultPrevented).to.equal(true);
  });

  it('can pause a page that has written itself anew', async () => {
    const { game, at } = await playEmbed('');
    game.eval("document.write('<p>Level 2</p>'); document.close();");
    game.focus();
    await press('Escape');
    expect(at()).to.equal('game/pause');
  });

  it('goes on playing after a click on a button of the stage', async () => {
    const { game, at, $ } = await playEmbed(LOG, { inStage: '<button id="hud">Hint</button>' });
    await click($('#hud'));
    await press('x');
    expect([at(), ...game.log]).to.eql(['game', '+88', '-88']);
  });

  it('keeps the menu when a paused game takes focus', async () => {
    const { game, pause } = await playEmbed('<canvas id="board" tabindex="0"></canvas>');
    pause();
    game.board.focus();
    await until(() => document.activeElement.localName === 'button');
    await press('ArrowDown');
    expect(focusedText()).to.equal('Quit');
  });

  it('lets go of a mouse button that is down as it is paused', async () => {
    const { game, pause } = await playEmbed(
      '<script>var down; onmousedown = () => (down = true); onmouseup = () => (down = false)</script>',
    );
    await moveTo([300, 300]);
    await mouseDown();
    expect(game.down).to.equal(true);
    pause();
    expect(game.down).to.equal(false);
    await mouseUp();
  });

  it('pauses when the pointer lock is lost, but not when the game ends it, and frees the pointer for a menu', async () => {
    const { game, at, pause } = await playEmbed(
      '<script>onclick = () => document.body.requestPointerLock()</script>',
    );
    const lock = async () => {
      await click([300, 300]);
      await until(() => game.document.pointerLockElement);
      await frames(2);
    };
    const unlock = async (exit) => {
      exit();
      await until(() => !game.document.pointerLockElement);
      await frames(3);
    };
    await lock();
    await unlock(() => game.document.exitPointerLock());
    expect(at()).to.equal('game');
    await lock();
    let changes = 0;
    game.document.onpointerlockchange = () => changes++;
    // As the browser does for Escape, which a test's key does not.
    await unlock(() => Document.prototype.exitPointerLock.call(game.document));
    expect(at()).to.equal('game/pause');
    await press('Enter');
    await until(() => game.document.pointerLockElement);
    await unlock(pause);
    expect(changes, 'what the game heard of it').to.equal(0);
  });
});

describe("an embedded game's load", () => {
  const LOADING = { inRoot: '<flow-loading></flow-loading>' };
  const choices = ($) =>
    [...$('flow-loading').shadowRoot.querySelectorAll('button')].map((button) => button.textContent.trim());
  const failure = ($) => until(() => hasState($('flow-loading'), 'failed'));
  afterEach(() => fetch('/served/hung', { method: 'DELETE' }));

  it('has the loading screen, behind which the game waits; and Back leads to where the player came from', async () => {
    const src = await serve(
      'index.html',
      '<script>var ticks = 0; setInterval(() => ticks++)</script><script src="game.js"></script>',
    );
    await serve('game.js', 'hang', src.replace('index.html', 'game.js'));
    const { $, clock, at, root } = await mountEmbed(src, LOADING);
    await press('Enter');
    const game = $('flow-embed').window;
    await until(() => game.ticks);
    clock.advance(3000);
    const { ticks } = game;
    await frames(3);
    expect([hasState(root, 'loading'), choices($), game.ticks]).to.eql([true, ['Back'], ticks]);
    await press('Escape');
    expect([at(), hasState($('flow-loading'), 'active'), focusedText()]).to.eql(['title', false, 'Play']);
  });

  it('does not wait for good on an image that never comes', async () => {
    const src = await serve('index.html', '<img src="ad.png">');
    await serve('ad.png', 'hang', src.replace('index.html', 'ad.png'));
    const { $, clock, flow } = await mountEmbed(src, LOADING);
    await press('Enter');
    await until(() => (clock.advance(100), !flow.snapshot.loading));
    expect($('flow-embed').window.document.readyState).to.equal('interactive');
  });

  for (const broken of ['index.html', 'game.js'])
    it(`offers Retry when the network fails for ${broken}`, async () => {
      const files = {
        'index.html': '<script src="absent.js"></script><script src="game.js"></script>',
        'game.js': LOG.slice(8, -9),
      };
      const folder = (await serve('x', '')).slice(0, -1);
      for (const [name, text] of Object.entries(files))
        await serve(name, name === broken ? '503' : text, folder + name);
      const { $, at } = await mountEmbed(`${folder}index.html`, LOADING);
      await press('Enter');
      await failure($);
      expectError('<flow-embed src=', broken, 'did not load');
      expect([choices($), $('flow-embed').window]).to.eql([['Retry', 'Back'], undefined]);
      await serve(broken, files[broken], folder + broken);
      await press('Enter');
      await $('flow-embed').ready;
      await press('x');
      expect([at(), ...$('flow-embed').window.log]).to.eql(['game', '+88', '-88']);
    });

  it('with no loading screen, says that it failed, and can be tried again or left', async () => {
    const src = await serve('index.html', '503');
    const { $, at } = await mountEmbed(src, { stageAttributes: '' });
    const notice = () => $('flow-embed').shadowRoot.querySelector('[part=veil]');
    await press('Enter');
    await until(notice);
    await press('Escape');
    expect(at()).to.equal('title');
    await press('Enter');
    await until(notice);
    const { ready } = $('flow-embed');
    await serve('index.html', LOG, src);
    await press('Enter');
    await ready;
    expect([takeErrors().length, notice(), $('flow-embed').window.log.length]).to.eql([2, null, 0]);
  });

  const MISTAKES = {
    'a missing page': ['/served/none.html', 'status 404', 'Check the path'],
    'another origin': [`http://localhost:${location.port}/`, 'another origin', 'beside this page'],
    'a file': ['file:///game/index.html', 'file://', 'over HTTP'],
    'no src': [' ', 'no src'],
    'a script': ['/test/support/page.ts', 'not a page'],
  };
  for (const [name, [src, ...words]] of Object.entries(MISTAKES))
    it(`names ${name}, and leads back`, async () => {
      const { $, at } = await mountEmbed(src, LOADING);
      await press('Enter');
      await failure($);
      expectError('<flow-embed', 'in <flow-stage name="game"', ...words);
      await press('Escape');
      expect(at()).to.equal('title');
    });

  it("names a missing page for which the server gives the shell's own", async () => {
    const script = '<script type="text/plain">shell</script>';
    place(script);
    const { $ } = await mountEmbed(await serve('index.html', `${script}<flow-root></flow-root>`), LOADING);
    await press('Enter');
    await failure($);
    expectError('answered with this page', 'public/');
  });

  it("takes a game whose script has the name of the shell's", async () => {
    const script = '<script type="text/plain" src="./main.js"></script>';
    place(script);
    expect((await playEmbed(script)).game.document.title).to.equal('Game');
  });

  it('goes on offering Retry for as long as the server fails a script', async () => {
    const src = await serve('index.html', '<script src="game.js"></script>');
    await serve('game.js', '503', src.replace('index.html', 'game.js'));
    const { $ } = await mountEmbed(src, LOADING);
    for (let i = 0; i < 2; i++) {
      await press('Enter');
      await failure($);
      expectError('game.js did not load');
    }
  });

  it('fails when the page goes to another origin, and Retry starts it again', async () => {
    const { game, $, embed, src } = await playEmbed('', LOADING);
    game.location.href = `http://localhost:${location.port}${src}`;
    await failure($);
    expectError('went to another origin');
    await press('Enter');
    await embed.ready;
    expect(embed.window.flowVisit.name).to.equal('game');
  });

  it('opens the pause menu if the player has gone by its end', async () => {
    const src = await serve('index.html', '');
    const { $, clock, root, at, flow } = await mountEmbed(src, LOADING);
    flow.transition('game');
    clock.advance(250);
    root.controller.interrupt();
    await $('flow-embed').ready;
    expect(at()).to.equal('game/pause');
  });

  it('is refused outside a stage', async () => {
    await mount(`<flow-embed src="a.html"></flow-embed>${stage('title')}`);
    expectError('<flow-embed', 'outside any stage');
  });
});
