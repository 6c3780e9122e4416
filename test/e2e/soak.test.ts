import { expect } from 'chai';
import { it } from 'node:test';
import { arrive, open, serveDemo } from '../support/site.js';

const TRIPS = Number(process.env.TRIPS ?? 500);
const url = await serveDemo();

for (const [name, path, stage, trips] of [
  ['a fight', '?stage=title', 'fight', TRIPS],
  ['an embedded game', 'examples/old/', 'game', TRIPS / 2],
]) {
  it(`${trips} round trips through ${name}, its pause menu and the title leave heap, nodes and listeners flat`, async (test) => {
    const page = await open(url + path, { viewport: { width: 320, height: 180 } });
    const devtools = await page.context().newCDPSession(page);
    await arrive(page, 'title');

    async function after(times) {
      await page.evaluate(
        async ([count, game]) => {
          const { flow } = document.querySelector('flow-root');
          for (let i = 0; i < count; i++) {
            await flow.transition(game);
            while (flow.snapshot.loading) await new Promise(requestAnimationFrame);
            if (i % 10 === 0) await new Promise(requestAnimationFrame);
            await flow.pushSubstage('pause');
            await flow.transition('title', undefined, { unwind: true });
          }
        },
        [times, stage],
      );
      await arrive(page, 'title');
      for (let i = 0; i < 3; i++) {
        await page.evaluate(() => new Promise(requestAnimationFrame));
        await devtools.send('HeapProfiler.collectGarbage');
      }
      const { documents, nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters');
      return {
        documents,
        nodes,
        listeners: jsEventListeners,
        heap: (await devtools.send('Runtime.getHeapUsage')).usedSize,
      };
    }

    const warm = await after(trips * 0.6);
    const end = await after(trips);
    test.diagnostic(JSON.stringify({ warm, end }));
    expect([end.documents, end.nodes, end.listeners]).to.eql([warm.documents, warm.nodes, warm.listeners]);
    expect(end.heap - warm.heap).to.be.below(400_000);
  });
}
