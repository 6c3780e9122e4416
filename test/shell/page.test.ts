import { expect } from 'chai';
import '../../components/index.js';
import { framed, mount, nextEvent, nextTask, serve, stage, substage, until } from '../support/page.js';

const KIT = '<script src="/dist/stageflow.min.js"></script>';
const GAME = `<flow-root>${stage('title', '<button>Play</button>')}</flow-root>`;

async function load(page) {
  const { contentWindow: window } = await framed(await serve('page.html', `<!doctype html>${page}`));
  const root = window.document.querySelector('flow-root');
  await root.ready;
  return { window, root, document: window.document };
}

describe('a root that is alone in the body', () => {
  const size = (root) => [root.offsetWidth, root.offsetHeight];

  for (const extra of [
    '<div hidden>Ad</div>',
    '<div style="display: none">Ad</div>',
    '<div></div>',
    '<iframe style="position: fixed; inset: 0"></iframe>',
    '<img width="0" height="0" alt="" style="display: block">',
  ]) {
    it(`still fills the window after a script adds ${extra}`, async () => {
      const early = await load(`${KIT}${GAME}${extra}`);
      const late = await load(KIT + GAME);
      late.document.body.insertAdjacentHTML('beforeend', extra);
      expect([size(early.root), size(late.root)]).to.eql([
        [640, 360],
        [640, 360],
      ]);
    });
  }

  for (const extra of [
    '<a href="#">Back</a>',
    '<site-header><h1>Site</h1></site-header>',
    '<div style="display: contents"><p>Text</p></div>',
  ]) {
    it(`does not count as alone beside ${extra}`, async () => {
      const { root } = await load(KIT + extra + GAME);
      expect(root.getBoundingClientRect().left).to.equal(8);
    });
  }

  it('makes room for content that shows', async () => {
    const { root, document } = await load(
      `<style>html, body { height: 100% }</style>${KIT}${GAME}<div></div>`,
    );
    document.querySelector('div').textContent = 'Comments';
    await until(() => root.offsetHeight < 360);
    expect(root.getBoundingClientRect().left).to.equal(8);
  });
});

describe("with the single script, the page's own layers beat the theme", () => {
  const RULE = '@layer base { button { letter-spacing: 7px } }';
  const spacing = ({ window, document }) =>
    window.getComputedStyle(document.querySelector('button')).letterSpacing;
  const link = async (origin = '') =>
    `<link rel="stylesheet" href="${origin}${await serve('page.css', RULE)}">`;

  for (const [where, head] of Object.entries({
    'before it': () => `<style>${RULE}</style>${KIT}`,
    'after it': () => `${KIT}<style>${RULE}</style>`,
    'after a sheet for print': () => `<style media="print">a {}</style>${KIT}<style>${RULE}</style>`,
    'under a strict policy': async () =>
      `<meta http-equiv="content-security-policy" content="style-src 'self'">${KIT}${await link()}`,
    'from another origin': async () => (await link(`http://localhost:${location.port}`)) + KIT,
  })) {
    it(where, async () => {
      const page = await load((await head()) + GAME);
      await until(() => spacing(page) === '7px');
    });
  }

  it('added later', async () => {
    const page = await load(KIT + GAME);
    const style = Object.assign(page.document.createElement('style'), { textContent: RULE });
    page.document.head.append(style);
    await nextEvent(style, 'load');
    expect(spacing(page)).to.equal('7px');
  });
});

for (const lacking of [':state(', 'content-visibility']) {
  it(`a browser without ${lacking} is told that it is too old, and nothing starts`, async () => {
    const old = `<script>
      const supports = CSS.supports;
      CSS.supports = (condition) => !condition.includes('${lacking}') && supports(condition);
      addEventListener('flow-error', (event) => (event.preventDefault(), (window.reported = event.detail.error.message)));
    </script>`;
    const { root, window } = await load(old + KIT + GAME);
    const [message] = root.shadowRoot.children;
    expect([message.textContent, message.checkVisibility()]).to.eql([
      'This browser is too old for this game. Please update it.',
      true,
    ]);
    expect([await root.start(), root.flow.stage]).to.eql([false, undefined]);
    expect(window.reported).to.contain('Chrome 125, Firefox 126, Safari 18');
  });
}

describe('a root inside another', () => {
  async function nested() {
    const inner = `<flow-root id="inner">${stage('mini')}</flow-root>`;
    const page = await mount(
      `<flow-root>${stage('title')}<flow-stage name="arcade">${inner}</flow-stage>${substage('pause')}${substage('hud', '', 'live')}</flow-root>`,
    );
    await page.$('#inner').ready;
    return { ...page, inner: page.$('#inner'), paused: () => page.layer('mini').visit.paused };
  }

  it('stands still while its stage is hidden or paused', async () => {
    const { flow, paused } = await nested();
    const steps = [
      [() => {}, true],
      [() => flow.transition('arcade'), false],
      [() => flow.pushSubstage('hud'), false],
      [() => flow.pushSubstage('pause'), true],
      [() => flow.restart(), false],
      [() => flow.pause('ad'), true],
      [() => flow.resume('ad'), false],
      [() => flow.transition('title'), true],
    ];
    expect(steps.map(([act]) => (act(), paused()))).to.eql(steps.map(([, expected]) => expected));
  });

  it('is suspended and muted with it', async () => {
    const { flow, root, inner } = await nested();
    flow.transition('arcade');
    const seen = [];
    inner.controller.subscribe('muted', (muted) => seen.push(muted));
    const end = root.suspend('ad');
    expect(inner.controller.suspended).to.equal(true);
    end();
    root.muted = true;
    expect([seen, inner.controller.suspended]).to.eql([[false, true, false, true], false]);
  });

  it('hands the keyboard back when its stage is covered, or left', async () => {
    const { flow, inner, $ } = await nested();
    for (const change of [() => flow.pushSubstage('pause'), () => flow.transition('title')]) {
      flow.restart('arcade');
      inner.controller.focus(true);
      change();
      expect(document.activeElement).to.equal($('flow-root').controller.top.element);
    }
  });

  it('runs once it is moved out', async () => {
    const { root, inner } = await nested();
    root.after(inner);
    await nextTask();
    expect([...inner.flow.pauseReasons]).to.eql([]);
  });
});
