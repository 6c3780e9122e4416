import { expect } from 'chai';
import { audio } from '../../src/engines/audio.js';
import { mountGame } from '../support/game.js';
import { silence } from '../support/media.js';
import { expectError, nextTask, until } from '../support/page.js';
import { hideTab, itWith, press, showTab } from '../support/player.js';

describe('audio', () => {
  it("suspends a visit's context in a pause, while the lifetime's plays on", async () => {
    const { flow, layer } = await mountGame();
    const [music, effects] = [audio(), audio()];
    flow.lifetime.add(music);
    layer('game').visit.add(effects);
    const states = () => [music, effects].map(({ context }) => context.state).join();
    await press('x');
    await until(() => states() === 'running,running');
    await press('Escape');
    await until(() => states() === 'running,suspended');
    await press('Escape');
    await until(() => states() === 'running,running');
    flow.transition('title');
    await until(() => states() === 'running,closed');
  });

  it('tries a context that refuses again on the next gesture, but not in a pause, and stays muted', async () => {
    const { flow, root } = await mountGame();
    const context = new AudioContext();
    let tries = 0;
    context.resume = () => (tries++, Promise.reject(new DOMException('refused', 'InvalidStateError')));
    root.settings.set('sound', false);
    const system = audio(context, { volume: 'sound' });
    flow.lifetime.add(system);
    expect(tries).to.equal(1);
    await press('x');
    expect(tries).to.be.above(1);
    flow.pause('ad');
    tries = 0;
    await press('x');
    expect([tries, system.output.gain.value]).to.eql([0, 0]);
  });

  it('leaves a context that the game suspended itself', async () => {
    const { flow } = await mountGame();
    const system = audio();
    flow.lifetime.add(system);
    await press('x');
    await until(() => system.context.state === 'running');
    await system.context.suspend();
    system.context.resume = () => expect.fail('resumed');
    await press('x');
    flow.pause('ad');
    flow.resume('ad');
    expect(system.context.state).to.equal('suspended');
  });

  it('leaves no mute of its own on an element that the next visit uses', async () => {
    const { flow, root, layer } = await mountGame();
    const media = new Audio(silence(1));
    root.settings.set('music', 0);
    layer('game').visit.add(audio(media, { volume: 'music' }));
    flow.restart();
    layer('game').visit.add(audio(media, { volume: 'music' }));
    root.settings.set('music', 0.8);
    expect(media.muted).to.equal(false);
  });

  it('follows the product of its volume settings, and names one that is out of range', async () => {
    const { flow, root } = await mountGame();
    const media = new Audio(silence(1));
    flow.lifetime.add(audio(media, { volume: ['master', 'music'] }));
    root.settings.set('master', 0.5);
    root.settings.set('music', 0.5);
    expect(media.volume).to.equal(0.25);
    root.settings.set('music', 0);
    expect(media.muted).to.equal(true);
    root.settings.set('music', 80);
    expectError('"music" is 80', 'max="1"');
    expect([media.volume, media.muted]).to.eql([0.5, false]);
  });

  itWith(
    'a second tab',
    'carries music across menus, stops it in a hidden tab, and leaves what the game stopped',
    async () => {
      const { flow } = await mountGame();
      const media = Object.assign(new Audio(silence(1)), { loop: true });
      await press('x');
      flow.lifetime.add(audio(media));
      await press('Escape');
      flow.restart('title');
      await nextTask();
      expect(media.paused).to.equal(false);
      await hideTab();
      expect(media.paused).to.equal(true);
      await showTab();
      expect(media.paused).to.equal(false);
      media.pause();
      await press('x');
      expect(media.paused).to.equal(true);
    },
  );
});

describe('audio, as on iOS', () => {
  it('turns down a media element whose volume is ignored', async () => {
    const { flow, root } = await mountGame();
    const media = Object.defineProperty(new Audio(silence(5)), 'volume', { get: () => 1, set() {} });
    const { connect } = AudioNode.prototype;
    let gain;
    MediaElementAudioSourceNode.prototype.connect = function (node) {
      return connect.call(this, (gain = node));
    };
    flow.lifetime.add(audio(media, { volume: 'music' }));
    expect(gain).to.equal(undefined);
    root.settings.set('music', 0.25);
    delete MediaElementAudioSourceNode.prototype.connect;
    await press('x');
    await until(() => gain.context.state === 'running');
    expect(gain.gain.value).to.equal(0.25);
    root.settings.set('music', 1);
    expect(gain.gain.value).to.equal(1);
  });

  it('resumes a context that was interrupted before a pause', async () => {
    const { flow } = await mountGame();
    const system = audio();
    const { context } = system;
    flow.lifetime.add(system);
    await press('x');
    await until(() => context.state === 'running');
    await nextTask();
    Object.defineProperty(context, 'state', { value: 'interrupted', configurable: true });
    flow.pause();
    delete context.state;
    await until(() => context.state === 'suspended');
    flow.resume();
    await until(() => context.state === 'running');
  });
});
