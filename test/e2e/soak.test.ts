import { expect } from 'chai';
import { it } from 'node:test';
import { arrive, open, serveDemo } from '../support/site.js';

const TRIPS = Number(process.env.TRIPS ?? 500);

it(`${TRIPS} round trips through game, pause and title leave heap, nodes and listeners flat`, async (test) => {
  const page = await open(`${await serveDemo()}?stage=title`, { viewport: { width: 320, height: 180 } });
  const devtools = await page.context().newCDPSession(page);
  await arrive(page, 'title');

  async function after(trips) {
    await page.evaluate(async (count) => {
      const { flow } = document.querySelector('flow-root');
      for (let i = 0; i < count; i++) {
        await flow.transition('fight');
        if (i % 10 === 0) await new Promise(requestAnimationFrame);
        await flow.pushSubstage('pause');
        await flow.transition('title', undefined, { unwind: true });
      }
    }, trips);
    await arrive(page, 'title');
    for (let i = 0; i < 3; i++) {
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await devtools.send('HeapProfiler.collectGarbage');
    }
    const { nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters');
    return {
      nodes,
      listeners: jsEventListeners,
      heap: (await devtools.send('Runtime.getHeapUsage')).usedSize,
    };
  }

  const warm = await after(300);
  const end = await after(TRIPS);
  test.diagnostic(JSON.stringify({ warm, end }));
  expect([end.nodes, end.listeners]).to.eql([warm.nodes, warm.listeners]);
  expect(end.heap - warm.heap).to.be.below(400_000);
});
