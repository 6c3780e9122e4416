import { expect } from 'chai';
import { frames, playEmbed, realTime } from '../support/embed.js';
import { nextEvent, until } from '../support/page.js';
import { press } from '../support/player.js';

describe('flow-embed, in a pause', () => {
  const LOOPS = {
    frames: 'requestAnimationFrame(function loop() { tick(); requestAnimationFrame(loop); })',
    'prefixed frames':
      'var next = window.webkitRequestAnimationFrame || requestAnimationFrame; next(function loop() { tick(); next(loop); })',
    timeouts: 'setTimeout(function loop(step) { tick(); setTimeout(loop, step, step); }, 1, 2)',
    intervals: 'setInterval(tick, 2)',
    'timeouts given as strings':
      'function loop() { tick(); setTimeout("loop()"); setTimeout(undefined); } loop()',
    'idle callbacks':
      'var idle = window.requestIdleCallback || setTimeout; idle(function loop() { tick(); idle(loop, { timeout: 9 }); })',
    'messages to the window':
      'onmessage = (event) => { if (event.source === window) tick(); postMessage(1, "*"); }; postMessage(1, "*")',
    'a message channel':
      'var { port1, port2 } = new MessageChannel(); port1.onmessage = () => { tick(); port2.postMessage(1); }; port2.postMessage(1)',
    'scheduled tasks':
      '(async () => { for (;;) await (window.scheduler?.postTask(tick, { priority: "background", delay: 1 }) ?? new Promise((go) => setTimeout(() => go(tick())))); })()',
  };
  for (const [name, loop] of Object.entries(LOOPS))
    it(`holds a loop of ${name}`, async () => {
      const { game, pause, resume } = await playEmbed(
        `<script>var ticks = 0; function tick() { ticks++; } ${loop}</script>`,
      );
      for (let round = 0; round < 2; round++) {
        const before = game.ticks;
        await until(() => game.ticks > before + 2);
        pause();
        const { ticks } = game;
        await frames(4);
        expect(game.ticks).to.equal(ticks);
        resume();
      }
    });

  it('lets no time pass on any clock, and none runs backwards', async () => {
    const { game, pause, resume } = await playEmbed(`<script>
      var stamp = 0, backwards = 0;
      requestAnimationFrame(function loop(time) { backwards += time < stamp; stamp = time; requestAnimationFrame(loop); });
      var read = () => [performance.now(), Date.now(), +new Date(), new Event('a').timeStamp, document.timeline.currentTime, stamp];
    </script>`);
    const start = performance.now();
    const before = game.read();
    pause();
    const pausedAt = performance.now();
    const frozen = game.read().slice(0, 3);
    await realTime(600);
    expect(game.read().slice(0, 3)).to.eql(frozen);
    const away = performance.now() - pausedAt;
    resume();
    await until(() => game.stamp > before[5]);
    const after = game.read();
    const played = performance.now() - start - away;
    for (const [i, time] of after.entries())
      expect(time - before[i], `clock ${i}`).to.be.within(0, played + 300);
    expect(game.backwards).to.equal(0);
  });

  it('leaves Date as it is in all else', async () => {
    const { game } = await playEmbed('');
    const facts = `[new Date(2020, 1, 2).getDate(), new Date() instanceof Date, new Date().constructor === Date, typeof Date(),
      new (class extends Date { own() { return 1; } })().own(), Date.UTC(1970), Math.abs(Date.now() - parent.Date.now()) < 50].join()`;
    expect(game.eval(facts)).to.equal('2,true,true,string,1,0,true');
  });

  it('gives a timeout what was left of its time, and ids still cancel', async () => {
    const { game, pause, resume } = await playEmbed('');
    game.eval(`var log = [], start = performance.now();
      setTimeout(() => log.push(performance.now() - start), 200);
      var ids = [setTimeout(() => log.push('timeout'), 1), setInterval(() => log.push('interval'), 1)];
      var frame = requestAnimationFrame(() => log.push('frame'));`);
    pause();
    await realTime(300);
    game.eval("clearTimeout(setTimeout(() => log.push('set in the pause')))");
    resume();
    game.eval('clearInterval(ids[0]); clearTimeout(String(ids[1])); cancelAnimationFrame(frame);');
    await until(() => game.log.length);
    expect(game.log).to.have.length(1);
    expect(game.log[0]).to.be.at.least(195);
  });

  it('does not hang a game that waits in a loop for its clock', async () => {
    const { game, pause } = await playEmbed('');
    pause();
    expect(game.eval('var end = Date.now() + 20; while (Date.now() < end); Date.now() - end')).to.equal(0);
  });

  it('holds CSS, Web and SVG animations, those that start meanwhile too, and leaves what the game paused', async () => {
    const { game, pause, resume } =
      await playEmbed(`<style>@keyframes a { to { opacity: 0 } } .a { animation: a 99s }</style>
      <p class="a">A</p><p id="late">B</p><div id="host"></div><svg><rect><animate attributeName="x" to="9" dur="99s" /></rect></svg>
      <script>
        var inner = host.attachShadow({ mode: 'open' }).appendChild(document.createElement('p'));
        var web = inner.animate({ opacity: 0 }, 99000), own = host.animate({ opacity: 0 }, 99000);
        own.pause();
        var times = () => [document.querySelector('.a').getAnimations()[0], delayed, web].map((each) => each.currentTime).concat(document.querySelector('svg').getCurrentTime());
      </script>`);
    pause();
    game.late.style.animation = 'a 99s 50s';
    game.eval('var delayed = late.getAnimations()[0]');
    await until(() => game.delayed.playbackRate === 0);
    await frames(2);
    const times = game.times();
    await frames(4);
    expect([game.times(), times.length]).to.eql([times, 4]);
    resume();
    await until(() => game.times().every((time, i) => time > times[i]));
    expect(game.own.playState).to.equal('paused');
  });

  it('holds frames within the frame, written or made later, from their first script', async () => {
    const { game, pause, resume } = await playEmbed('<iframe src="inner.html"></iframe>', {
      files: {
        'inner.html': '<script>var ticks = 0, visit = flowVisit; setInterval(() => ticks++, 2)</script>',
      },
    });
    const made = Object.assign(game.document.createElement('iframe'), { src: 'inner.html' });
    await nextEvent(game.document.body.appendChild(made), 'load');
    const ticks = () => [game[0].ticks, game[1].ticks];
    await until(() => ticks().every(Boolean));
    pause();
    const held = ticks();
    await frames(4);
    expect([ticks(), game[1].visit.name]).to.eql([held, 'game']);
    resume();
    game[1].focus();
    await press('Escape');
    expect(game.flowVisit.paused).to.equal(true);
  });

  it('tells a page that draws from a worker that it is hidden, and no other', async () => {
    const { game, pause, resume } = await playEmbed(
      `<canvas></canvas><script>var log = []; document.addEventListener('visibilitychange', () => log.push(document.visibilityState))</script>`,
    );
    pause();
    resume();
    game.document.querySelector('canvas').transferControlToOffscreen();
    pause();
    resume();
    expect([...game.log]).to.eql(['hidden', 'visible']);
  });

  for (const [how, code] of Object.entries({
    'reloads itself': 'location.reload()',
    'goes to another of its pages': "location.href = 'next.html'",
  }))
    it(`holds a game again that ${how}`, async () => {
      const script = '<script>var ticks = 0; setInterval(() => ticks++, 2)</script>';
      const { game, embed, at, resume } = await playEmbed(
        `${script}<script>var go = () => setTimeout(() => { ${code} })</script>`,
        { files: { 'next.html': script } },
      );
      game.first = true;
      game.go();
      await until(() => !embed.window.first && embed.window.flowVisit && embed.window.ticks > 2);
      await embed.ready;
      await press('Escape');
      const { ticks } = embed.window;
      await frames(4);
      expect([at(), embed.window.ticks]).to.eql(['game/pause', ticks]);
      resume();
      await until(() => embed.window.ticks > ticks);
    });
});
