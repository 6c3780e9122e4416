import { expect } from 'chai';
import { Game, Scene, WEBGL } from 'phaser';
import { phaser, phaserScene } from '../../src/engines/phaser.js';
import { expectError, mount, nextFrame, stage, substage, until } from '../support/page.js';
import { conformance, tick } from './conformance.js';

const newGame = (canvas, scene) =>
  new Game({
    type: WEBGL,
    canvas,
    width: canvas.width,
    height: canvas.height,
    scene,
    banner: false,
    audio: { noAudio: true },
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

conformance('Phaser', {
  own: (visit, canvas, probe) => visit.add(phaser(newGame(canvas, level('level', probe)))),
  share(lifetime, canvas) {
    const game = newGame(canvas, [new Scene('boot'), level('level')]);
    lifetime.add(phaser(game));
    return (visit, _, probe) => visit.add(phaserScene(game, 'level', { probe }));
  },
});

describe('phaserScene', () => {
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
          .getScenes()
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
