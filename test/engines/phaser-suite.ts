// Runs against each version of Phaser, in a file of its own.
import { expect } from 'chai';
import { phaser, phaserLoader, phaserScene } from '../../src/engines/phaser.js';
import { press } from '../support/player.js';
import {
  expectError,
  hasState,
  mount,
  nextFrame,
  place,
  serve,
  stage,
  substage,
  until,
} from '../support/page.js';
import { conformance, slowClick, tick } from './conformance.js';

export function phaserSuite({ Game, Scene, VERSION, WEBGL }) {
  const newGame = (canvas, scene, config) =>
    new Game({
      type: WEBGL,
      canvas,
      width: canvas.width,
      height: canvas.height,
      scene,
      banner: false,
      audio: { noAudio: true },
      ...config,
    });

  const level = (key, own) =>
    Object.assign(new Scene(key), {
      create({ probe = own }) {
        this.probe = probe;
        const cursors = this.input.keyboard.createCursorKeys();
        this.input.keyboard.addKeys('W,A,S,D');
        probe.right = () => cursors.right.isDown;
        this.add
          .rectangle(0, 0, 4000, 4000, 0xff0000)
          .setInteractive()
          .on('pointerdown', () => probe.clicks++);
      },
      update() {
        tick(this.probe);
      },
    });

  conformance(`Phaser ${VERSION}`, {
    own: (visit, canvas, probe) => visit.add(phaser(newGame(canvas, level('level', probe)))),
    share(lifetime, canvas) {
      const game = newGame(canvas, [new Scene('boot'), level('level')]);
      lifetime.add(phaser(game));
      return (visit, _, probe) => visit.add(phaserScene(game, 'level', { probe }));
    },
  });

  describe(`phaserScene, in ${VERSION}`, () => {
    async function start() {
      const page = await mount(
        `<flow-canvas slot="backdrop"></flow-canvas>${stage('a')}${stage('b')}${substage('p')}`,
        { clock: undefined },
      );
      const [boot, main, hud, menu] = ['boot', 'main', 'hud', 'menu'].map((key) => new Scene(key));
      main.create = () => main.scene.launch('hud');
      const game = newGame(page.$('flow-canvas').canvas, [boot, main, hud, menu]);
      page.flow.lifetime.add(phaser(game));
      const play = (name, key) => page.layer(name).visit.add(phaserScene(game, key));
      return {
        ...page,
        play,
        active: () =>
          game.scene
            .getScenes(true)
            .map((scene) => scene.scene.key)
            .join(),
      };
    }

    it("pauses and stops what its scene launched, while an overlay's scene runs", async () => {
      const { flow, play, active } = await start();
      play('a', 'main');
      await until(() => active() === 'boot,main,hud');
      flow.pushSubstage('p');
      play('p', 'menu');
      await until(() => active() === 'boot,menu');
      await flow.popSubstage();
      await until(() => active() === 'boot,main,hud');
      await flow.transition('b');
      expect(active()).to.equal('boot');
    });

    it('names a scene that the game does not have', async () => {
      const { play, active } = await start();
      play('a', 'mian');
      await until(() => active() === 'boot');
      await nextFrame();
      expectError('no scene "mian"', 'mean "main"');
    });
  });

  describe(`Phaser ${VERSION}, as a game has it already`, () => {
    const scene = (key, members) => Object.assign(new Scene(key), members);

    async function withMusic() {
      const page = await mount(
        `<flow-canvas slot="backdrop"></flow-canvas>${stage('title')}${stage('game')}${substage('pause')}`,
        { clock: undefined },
      );
      await press('x');
      const boot = scene('boot', {
        create() {
          boot.cache.audio.add('music', boot.sound.context.createBuffer(1, 8000 * 20, 8000));
          boot.done = true;
        },
      });
      const main = scene('main', {
        create: () => main.sound.add('music').play(),
        update: () => main.ticks++,
        ticks: 0,
      });
      const game = newGame(page.$('flow-canvas').canvas, [boot, main], { audio: {} });
      page.flow.lifetime.add(phaser(game, { volume: 'music' }));
      page.layer('game').hooks = { enter: (_, visit) => void visit.add(phaserScene(game, 'main')) };
      await until(() => boot.done);
      const playing = (count) =>
        until(() => game.sound.sounds.filter(({ isPlaying }) => isPlaying).length === count);
      return { ...page, game, main, playing };
    }

    it('pauses its music and plays on; a quit from the pause leaves silence, and then one music', async () => {
      const { flow, main, playing, game } = await withMusic();
      await flow.transition('game');
      await playing(1);
      flow.pushSubstage('pause');
      await playing(0);
      const { ticks } = main;
      flow.popSubstage();
      await playing(1);
      await until(() => main.ticks > ticks + 2);
      flow.pushSubstage('pause');
      await playing(0);
      await flow.restart('title');
      await until(() => game.loop.running);
      await nextFrame();
      await playing(0);
      await flow.transition('game');
      await until(() => game.sound.sounds.length === 2);
      await playing(1);
    });

    it('follows the volume and the mute', async () => {
      const { root, game, flow, playing } = await withMusic();
      await flow.transition('game');
      await playing(1);
      root.settings.set('music', 0.5);
      root.muted = true;
      await until(() => game.sound.volume === 0.5 && game.sound.mute);
    });

    for (const config of [
      { parent: 'old' },
      {},
      { scale: { parent: 'old', mode: 3, autoCenter: 1, width: 200, height: 100 } },
    ])
      it(`shows in the stage at its own size, with ${JSON.stringify(config)}`, async () => {
        place('<div id="old"></div>');
        const probe = { ticks: 0, clicks: 0 };
        const { $, layer } = await mount(stage('game', '<flow-canvas></flow-canvas>'), { clock: undefined });
        const game = new Game({
          type: WEBGL,
          width: 200,
          height: 100,
          banner: false,
          audio: { noAudio: true },
          scene: level('level', probe),
          ...config,
        });
        layer('game').visit.add(phaser(game));
        await until(() => probe.ticks > 2);
        const { width, height } = game.canvas.getBoundingClientRect();
        expect([
          $('flow-canvas').canvas === game.canvas,
          game.canvas.width,
          game.scale.width,
          width,
          height,
        ]).to.eql([true, 200, 200, 800, 400]);
        await slowClick(game.canvas);
        await until(() => probe.clicks === 1);
        expect(Math.round(game.input.activePointer.x)).to.equal(100);
        document.documentElement.style.height = document.body.style.height = '';
      });

    it("has a scene with no plugins covered, and an overlay's scene hears its keys", async () => {
      const { $, flow, layer } = await mount(
        `<flow-canvas slot="backdrop"></flow-canvas>${stage('game')}${substage('bag')}`,
        { clock: undefined },
      );
      const heard = [];
      const bag = scene('bag', {
        create: () => bag.input.keyboard.on('keydown', ({ key }) => heard.push(key)),
      });
      const game = newGame($('flow-canvas').canvas, [
        new Scene('boot'),
        new Scene({ key: 'bare', plugins: [] }),
        bag,
      ]);
      flow.lifetime.add(phaser(game));
      layer('game').visit.add(phaserScene(game, 'bare'));
      await until(() => game.scene.isActive('bare'));
      flow.pushSubstage('bag');
      layer('bag').visit.add(phaserScene(game, 'bag'));
      await until(() => game.scene.isActive('bag'));
      await press('x');
      await until(() => heard.length);
      expect(heard[0]).to.equal('x');
    });

    it('is sent keys by a device', async () => {
      const probe = { ticks: 0 };
      const { $, layer, root } = await mount(
        `<flow-action name="run" sends="ArrowRight"></flow-action>${stage('game', '<flow-canvas></flow-canvas>')}`,
        { clock: undefined },
      );
      layer('game').visit.add(phaser(newGame($('flow-canvas').canvas, level('level', probe))));
      await until(() => probe.ticks > 2);
      const wheel = root.input.addDevice('wheel');
      wheel.press('run');
      await until(() => probe.right());
      wheel.release('run');
      await until(() => !probe.right());
    });

    it('feeds the loading screen from Preload, behind which it loads on; and Retry follows a failure', async () => {
      const [good, flaky] = [await serve('good.txt', 'a'), await serve('flaky.txt', '503')];
      const reached = [];
      const enter = (_, visit) => {
        const boot = scene('boot', { create: () => boot.scene.start('preload') });
        const preload = scene('preload', {
          preload() {
            for (let i = 0; i < 20; i++) this.load.text(`file${i}`, `${good}?${i}`);
            this.load.text('absent', '/served/absent.txt').text('flaky', flaky);
          },
          create: () => preload.scene.start('menu'),
        });
        const menu = scene('menu', { create: () => reached.push(menu.cache.text.get('flaky')) });
        const game = newGame(visit.element.querySelector('flow-canvas').canvas, [boot, preload, menu], {
          loader: { maxParallelDownloads: 2 },
        });
        visit.add(phaser(game));
        visit.add(phaserLoader(game));
      };
      const { $, root, flow } = await mount(
        `<flow-loading delay="0"></flow-loading>${stage('game', '<flow-canvas></flow-canvas>')}`,
        { clock: undefined, hooks: { game: { enter } } },
      );
      const seen = new Set();
      root.addEventListener(
        'flow-progress',
        ({ detail }) => hasState($('flow-loading'), 'active') && seen.add(detail.progress),
      );
      await until(() => hasState($('flow-loading'), 'failed'));
      expectError('Phaser could not load', 'flaky.txt');
      expect([seen.size > 5, reached]).to.eql([true, []]);
      await serve('flaky.txt', 'here', flaky);
      await press('Enter');
      await until(() => reached.length && !flow.snapshot.loading);
      expect(reached).to.eql(['here']);
    });
  });
}
