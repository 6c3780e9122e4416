import { expect } from 'chai';
import { describe, it } from 'node:test';
import { arrive, inspect, open, serveDemo } from '../support/site.js';

const url = `${await serveDemo()}examples/`;

describe('flow-devtools', () => {
  it('never stores a password field, even where code passes it on', async () => {
    const page = await open(`${url}canvas/`);
    await page.locator('flow-devtools').waitFor({ state: 'attached' });
    await page.evaluate(async () => {
      const root = document.querySelector('flow-root');
      await root.ready;
      const form =
        '<form data-flow-to="results"><input name="who" value="Ace"><input name="pin" type="password"></form>';
      root.insertAdjacentHTML(
        'beforeend',
        `<flow-stage name="login"><template>${form}</template></flow-stage>`,
      );
      await root.flow.transition('login');
    });
    await page.locator('[name=pin]').fill('hunter2');
    await page.keyboard.press('Enter');
    await arrive(page, 'results');
    const stored = await page.evaluate(async () => {
      const { flow } = document.querySelector('flow-root');
      await flow.transition('title', { account: { secret: flow.snapshot.data.pin } });
      return JSON.stringify(localStorage);
    });
    expect(stored).to.contain('Ace').and.to.contain('account').and.not.to.contain('hunter2');
  });

  it('draws the flow, shows why it is paused, jumps, and keeps launches', async () => {
    const page = await open(`${url}canvas/`, { viewport: { width: 1280, height: 900 } });
    const tools = page.locator('flow-devtools');
    const button = (name) => tools.getByRole('button', { name, exact: true }).first();
    await button('Flow').click();
    await button('Rock storm').click();
    await page.waitForFunction(() => document.querySelector('flow-root').flow.stage === 'game');
    await page.keyboard.press('Escape');
    await arrive(page, 'game/pause');
    expect(await tools.locator('g.open text').allTextContents()).to.eql(['game', 'pause']);
    expect(await tools.locator('.status').textContent()).to.equal('Paused by: substage');
    expect(await tools.locator('.layer').first().textContent()).to.contain('"level": 8');
    await inspect(page, 'devtools');

    await tools.locator('g', { hasText: 'results' }).click();
    await tools.getByLabel('Data, as JSON').fill('{score: 5}');
    await button('Go').click();
    expect(await tools.getByRole('alert').textContent()).to.contain('not valid JSON');
    await tools.getByLabel('Data, as JSON').fill('{"score": 5}');
    await button('Go').click();
    await page.getByRole('heading', { name: 'Score: 5' }).waitFor();
    await tools.locator('.launch', { hasText: 'results' }).getByText('Pin').click();

    await page.reload();
    await button('Flow').click();
    expect(await tools.locator('h2:text("Pinned") + .launch button').first().textContent()).to.equal(
      'results {"score":5}',
    );
  });

  async function openTools() {
    const page = await open(`${url}canvas/`, { viewport: { width: 1280, height: 900 }, expected: /planned/ });
    const tools = page.locator('flow-devtools');
    const button = (name) => tools.getByRole('button', { name, exact: true }).first();
    await arrive(page, 'title');
    await button('Flow').click();
    const jump = async (stage, data = '') => {
      await tools.getByLabel('Stage').selectOption(stage);
      await tools.getByLabel('Data, as JSON').fill(data);
      await button('Go').click();
    };
    const shows = (text) => tools.getByText(text).first().waitFor({ state: 'attached' });
    return { page, tools, button, jump, shows };
  }

  it('gives advice on JSON that works, and draws no arrow for a jump', async () => {
    const { page, tools, jump } = await openTools();
    const arrows = await tools.locator('svg path').count();
    await jump('credits', '{level: 1}');
    await jump(
      'credits',
      /\{.*\}(?=, with)/.exec((await tools.getByRole('alert').textContent()).split('like')[1])[0],
    );
    await arrive(page, 'credits');
    expect(
      [await tools.getByRole('alert').allTextContents(), await tools.locator('svg path').count()]
        .flat()
        .filter(Boolean),
    ).to.eql([arrows]);
  });

  it('shows what is bound, stored and suspended, a jump that throws, and a quit', async () => {
    const { page, jump, shows } = await openTools();
    const onRoot = (code) =>
      page.evaluate(`{ const root = document.querySelector('flow-root'); void (${code}); }`);
    await jump('results', '{"score": 5}');
    await shows('results: score = 5');
    await shows('pause: Escape start');
    await onRoot("root.saves.set('best', 7), window.resume = root.suspend('ad')");
    await shows('saves.best = 7');
    await shows('Suspended by: ad');
    await onRoot(
      "resume(), root.querySelector('[name=title]').hooks = { enter() { throw new Error('planned'); } }",
    );
    await jump('title');
    await shows('enter failed in "title": Error: planned');
    await onRoot('root.flow.dispose()');
    await shows('Ended');
  });

  it('leaves the keyboard with a running game when its button is clicked', async () => {
    const { page, button, jump } = await openTools();
    await jump('game', '{"level": 1}');
    await arrive(page, 'game');
    await button('Flow').click();
    await page.keyboard.down('ArrowLeft');
    expect(await page.evaluate("document.querySelector('[name=game]').visit.input.held('left')")).to.equal(
      true,
    );
  });
});
