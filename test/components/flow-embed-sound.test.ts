import { expect } from 'chai';
import { frames, playEmbed } from '../support/embed.js';
import { silence } from '../support/media.js';
import { nextEvent, until } from '../support/page.js';
import { click, itWith } from '../support/player.js';

/** What the browser has, whatever the game is told. */
const real = (object, name) =>
  Reflect.get((object.currentSrc === undefined ? AudioContext : HTMLMediaElement).prototype, name, object);

async function play(script, html = '') {
  const page = await playEmbed(
    `${html}<script>var url = '${silence(20)}', log = []; onclick = () => { ${script} }</script>`,
    { attributes: 'volume="master music"' },
  );
  await click([300, 300]);
  return page;
}

describe("flow-embed's Web Audio", () => {
  const TONE = `window.context = new AudioContext();
    window.source = new ConstantSourceNode(context);
    window.returned = source.connect(context.destination);
    source.start();`;

  it('stands still in a pause, though the game resumes it, and the game sees no change', async () => {
    const { game, pause, resume, flow } = await play(TONE);
    const { context } = game;
    await until(() => context.currentTime > 0);
    context.onstatechange = () => game.log.push(context.state);
    pause();
    await until(() => real(context, 'state') === 'suspended');
    const resumed = context.resume();
    const time = context.currentTime;
    await frames(6);
    expect([real(context, 'state'), context.state, context.currentTime, game.log.length]).to.eql([
      'suspended',
      'running',
      time,
      0,
    ]);
    resume();
    await resumed;
    await until(() => context.currentTime > time);
    await flow.transition('title');
    await until(() => real(context, 'state') === 'closed');
  });

  it('stays suspended if the game had suspended it', async () => {
    const { game, pause, resume } = await play(TONE);
    await until(() => game.context.state === 'running');
    await game.context.suspend();
    pause();
    resume();
    await frames(6);
    expect(real(game.context, 'state')).to.equal('suspended');
  });

  it('is as loud as the settings say, and silent when muted or disconnected', async () => {
    const { game, root } = await playEmbed('', { attributes: 'volume="master music"' });
    // Listens in on what reaches the real destination.
    const NativeGain = game.GainNode;
    let meter;
    game.GainNode = function (context, options) {
      const gain = new NativeGain(context, options);
      gain.connect((meter = context.createAnalyser()));
      return gain;
    };
    game.eval(`onclick = () => { ${TONE} }`);
    await click([300, 300]);
    const samples = new Float32Array(1);
    const heard = (level) => until(() => (meter.getFloatTimeDomainData(samples), samples[0] === level));
    await heard(1);
    root.settings.set('master', 0.5);
    root.settings.set('music', 0.5);
    await heard(0.25);
    root.muted = true;
    await heard(0);
    root.muted = false;
    await heard(0.25);
    game.source.disconnect(game.context.destination);
    await heard(0);
    expect(game.returned).to.equal(game.context.destination);
  });
});

describe("flow-embed's media", () => {
  const WAYS = {
    'in no document': 'window.media = new Audio(url); media.play();',
    'that plays by itself, in no document': `window.media = document.createElement('audio'); media.setAttribute('autoplay', ''); media.src = url;`,
    'written as markup': `document.body.innerHTML = '<audio id="media" autoplay src="' + url + '"></audio>';`,
    'that plays by itself in a shadow root': `var host = document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'closed' });
      host.innerHTML = '<audio autoplay src="' + url + '"></audio>'; window.media = host.firstChild;`,
    cloned: 'window.media = new Audio(url).cloneNode(); media.play();',
  };
  for (const [way, script] of Object.entries(WAYS))
    itWith(
      script.includes('autoplay') ? 'sound that plays by itself' : 'sound',
      `${way} follows pause, volume and mute, unknown to the game, and ends`,
      async () => {
        const { game, root, pause, resume, flow } = await play(script);
        const { media } = game;
        await until(() => media.currentTime > 0);
        // Its time can move before its `play` event has come, and this one comes after that.
        await nextEvent(media, 'timeupdate');
        media.onpause = media.onplay = media.onplaying = ({ type }) => game.log.push(type);
        media.volume = 0.5;
        root.settings.set('music', 0.5);
        root.muted = true;
        expect([media.volume, media.muted, real(media, 'muted')]).to.eql([0.5, false, true]);
        root.muted = false;
        expect([real(media, 'volume').toFixed(2), real(media, 'muted')]).to.eql(['0.25', false]);
        pause();
        await frames(3);
        expect([real(media, 'paused'), media.paused]).to.eql([true, false]);
        const time = media.currentTime;
        resume();
        await until(() => media.currentTime > time);
        expect(game.log.length).to.equal(0);
        await flow.transition('title');
        expect(real(media, 'paused')).to.equal(true);
      },
    );

  it('that is played in a pause waits for its end, and what the game stops meanwhile stays stopped', async () => {
    const { game, pause, resume } = await play(
      'window.first = new Audio(url); first.play(); window.second = new Audio(url);',
    );
    const { first, second } = game;
    await until(() => first.currentTime > 0);
    pause();
    first.pause();
    const playing = second.play();
    expect(real(second, 'paused')).to.equal(true);
    resume();
    await playing;
    expect([real(first, 'paused'), real(second, 'paused')]).to.eql([true, false]);
  });

  it('that plays through a context is not turned down twice', async () => {
    const { game, root } = await play(
      'window.media = new Audio(url); new AudioContext().createMediaElementSource(media);',
    );
    root.settings.set('music', 0.5);
    game.media.volume = 0.5;
    expect(real(game.media, 'volume')).to.equal(0.5);
  });

  it('speech takes the volume, however often it is spoken', async () => {
    const { game, root } = await play('');
    root.settings.set('music', 0.5);
    const utterance = Object.assign(new game.SpeechSynthesisUtterance(''), { volume: 0.5 });
    for (let i = 0; i < 2; i++) game.speechSynthesis.speak(utterance);
    expect(utterance.volume).to.equal(0.25);
  });
});
