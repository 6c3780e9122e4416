import { expect } from 'chai';
import '../../components/index.js';
import {
  expectError,
  focusedText,
  framed,
  mount,
  nextTask,
  serve,
  stage,
  substage,
  until,
} from '../support/page.js';
import { click, press } from '../support/player.js';

const WHO = '<input name="who" value="Ace" required>';

async function form(content, attributes = 'data-flow-to="b"') {
  const page = await mount(
    stage('start') +
      stage('a', `<form ${attributes}>${content}</form>`, 'backtracks') +
      stage('b') +
      stage('c'),
  );
  page.flow.transition('a');
  return { ...page, arrival: () => [page.at(), page.flow.snapshot.data] };
}
const answer = (yes) => (yes ? press('ArrowRight', 'Enter') : press('Enter'));

describe('a submit button sends the fields', () => {
  for (const [own, onForm, arrival] of [
    [
      `data-flow-data='{"hard": true}'`,
      `data-flow-to="b" data-flow-data='{"level": 1}'`,
      ['b', { level: 1, hard: true, who: 'Ace' }],
    ],
    [
      `data-flow-to="c" data-flow-data='{"hard": true}'`,
      'data-flow-to="b"',
      ['c', { hard: true, who: 'Ace' }],
    ],
    ['data-flow-to="c" name="via" value="c"', '', ['c', { who: 'Ace', via: 'c' }]],
    ['data-flow-to="c"', `data-flow-data='{"level": 1}'`, ['c', { level: 1, who: 'Ace' }]],
    ['data-flow-data="7"', 'data-flow-to="b"', ['b', { value: 7, who: 'Ace' }]],
  ]) {
    for (const asks of ['', 'data-flow-confirm']) {
      it(`with ${own} ${asks} in <form ${onForm}>`, async () => {
        const { $, arrival: arrived, at } = await form(`${WHO}<button ${own} ${asks}>Go</button>`, onForm);
        await click($('button'));
        if (asks) {
          expect(at()).to.equal('a/flow-confirm');
          await answer(true);
        }
        expect(arrived()).to.eql(arrival);
      });
    }
  }

  it('once they are valid, and only then asks', async () => {
    const { $, at } = await form(
      `<input required><button data-flow-confirm>Go</button><button type="submit" data-flow-to="c">Other</button><button id="out" data-flow-to="c">Out</button>`,
    );
    for (const button of ['button', '[type=submit]']) $(button).click();
    expect(at()).to.equal('a');
    $('#out').click();
    expect(at()).to.equal('c');
  });

  it('unless it is Cancel, or a listener vetoes that', async () => {
    const { flow, $, at } = await mount(
      stage('a') +
        substage(
          'ask',
          `<form data-flow-pop>${WHO}<button>OK</button><button data-flow-pop>Cancel</button></form>`,
        ),
    );
    const asked = flow.ask('ask');
    $('form').addEventListener('submit', (event) => event.preventDefault());
    await click($('button'));
    expect(at()).to.equal('a/ask');
    await click($('button + button'));
    expect(await asked).to.equal(undefined);
  });

  it('unless a listener above the root cancels its click', async () => {
    const { $, at, root } = await form(`${WHO}<button>Go</button>`);
    root.parentNode.addEventListener('click', (event) => event.preventDefault());
    await click($('button'));
    expect(at()).to.equal('a');
  });

  it('from a shadow root', async () => {
    const { $, flow } = await mount(stage('a', '<p></p>') + stage('b'));
    $('p').attachShadow({ mode: 'open' }).innerHTML =
      `<form data-flow-to="b" data-flow-confirm>${WHO}</form>`;
    $('p').shadowRoot.querySelector('input').focus();
    await press('Enter');
    await answer(true);
    expect(flow.snapshot).to.deep.include({ stage: 'b', data: { who: 'Ace' } });
  });

  for (const how of ['a click', 'Enter']) {
    it(`by ${how} in a sandbox without allow-forms`, async () => {
      const page = `<!doctype html><script src="/dist/stageflow.min.js"></script><flow-root>
        ${stage('a', `<form data-flow-to="b"><button style="width: 300px; height: 99px">Go</button><br>${WHO}</form>`)}${stage('b')}</flow-root>`;
      const { contentDocument } = await framed(
        await serve('page.html', page),
        'sandbox="allow-scripts allow-same-origin"',
      );
      const root = contentDocument.querySelector('flow-root');
      await root.ready;
      await click(contentDocument.querySelector(how === 'Enter' ? 'input' : 'button'));
      if (how === 'Enter') await press('Enter');
      await until(() => root.flow.stage === 'b');
      expect(root.flow.snapshot.data.who).to.equal('Ace');
    });
  }
});

describe('Enter in a field', () => {
  for (const [buttons, attributes] of [
    ['<button data-flow-backtrack>Back</button><button>Go</button>'],
    ['<button data-flow-to="c">Help</button><button>Go</button>'],
    ['<button data-flow-backtrack>Back</button>'],
    ['<button data-flow-backtrack>Back</button><button data-flow-to="b">Go</button>', ''],
  ]) {
    it(`submits a form that has ${buttons}`, async () => {
      const { $, arrival } = await form(
        `${buttons}<input name="who" onchange="clan.value = value"><input name="clan">`,
        attributes,
      );
      $('input').focus();
      await press('x', 'Enter');
      expect(arrival()).to.eql(['b', { who: 'x', clan: 'x' }]);
    });
  }
});

describe("a form's data", () => {
  for (const ticked of [[], ['a'], ['a', 'b']]) {
    it(`has a list for a group, with ${ticked.length} chosen`, async () => {
      const each = (make) => ['a', 'b'].map((value) => make(value, ticked.includes(value))).join('');
      const { $, arrival } = await form(
        each((value, on) => `<input type="checkbox" name="boxes" value="${value}" ${on ? 'checked' : ''}>`) +
          `<select name="list" multiple>${each((value, on) => `<option ${on ? 'selected' : ''}>${value}`)}</select>` +
          each((value) => `<input type="radio" name="one" value="${value}" checked>`),
      );
      $('form').requestSubmit();
      expect(arrival()).to.eql(['b', { boxes: ticked, list: ticked, one: 'b' }]);
    });
  }

  it("may have a field of any ordinary name, though it hides the form's member of that name", async () => {
    const members = [HTMLFormElement, HTMLElement, Element, Node].flatMap(({ prototype }) =>
      Object.keys(prototype),
    );
    const names = members.filter((name) => /^(?!on)[a-z]+$/.test(name));
    const fields = names.map((name) => `<input name="${name}" value="x" style="width: 9px">`).join('');
    const { flow, root, arrival } = await form(
      `<flow-menu><button>Go</button>${fields}<button data-flow-to="nowhere">Lost</button></flow-menu>`,
    );
    await press('ArrowUp', 'Enter');
    expectError('no stage "nowhere"');
    await press('ArrowDown', 'Enter');
    expect(arrival()).to.eql(['b', Object.fromEntries(names.map((name) => [name, 'x']))]);
    flow.transition('a');
    expect([focusedText(), root.controller.playing]).to.eql(['Go', false]);
    expect(names).to.include.members(['matches', 'children', 'elements', 'attributes', 'closest']);
  });
});

describe('data-flow-confirm asks before', () => {
  for (const [what, markup, done] of [
    [
      'a button with no request acts',
      '<button data-flow-confirm onclick="this.title += 1">Go</button>',
      ($) => $('button').title,
    ],
    [
      "a request's own listener runs",
      '<button data-flow-confirm data-flow-push="p" onclick="this.title += 1">Go</button>',
      ($) => $('button').title,
    ],
    ['a box is ticked', '<input type="checkbox" data-flow-confirm>', ($) => ($('input').checked ? '1' : '')],
    [
      'a form is reset',
      '<form onreset="this.title += 1"><button type="reset" data-flow-confirm>Go</button></form>',
      ($) => $('form').title,
    ],
    [
      "a form's listener runs",
      '<form data-flow-confirm onsubmit="this.title += 1; return false"><button>Go</button></form>',
      ($) => $('form').title,
    ],
    [
      'a form that asks too is sent, once',
      '<form data-flow-confirm onsubmit="this.title += 1; return false"><button data-flow-confirm>Go</button></form>',
      ($) => $('form').title,
    ],
  ]) {
    it(what, async () => {
      const { $, flow } = await mount(stage('a', markup) + substage('p'));
      for (const yes of [false, true]) {
        await press('Enter');
        expect([flow.substages, done($)]).to.eql([['flow-confirm'], '']);
        await answer(yes);
      }
      expect([done($), flow.substages.includes('flow-confirm')]).to.eql(['1', false]);
    });
  }

  it('settings are reset, in the language of the game, with one sound for each press', async () => {
    const { root, $ } = await mount(
      stage(
        'a',
        '<flow-settings><flow-menu><button type="reset" data-flow-confirm="Sure?">Defaults</button><input name="who"></flow-menu></flow-settings>',
      ),
      { strings: { 'Sure?': 'Sûr ?' } },
    );
    let sounds = 0;
    root.addEventListener('flow-menu-confirm', () => sounds++);
    root.settings.set('who', 'Ace');
    await press('Enter');
    expect([$('h2').textContent, root.settings.get('who')]).to.eql(['Sûr ?', 'Ace']);
    await answer(true);
    expect([root.settings.get('who'), sounds]).to.eql(['', 2]);
  });

  it("a link in a map's SVG is followed", async () => {
    const { at } = await mount(
      stage('a', '<svg><a href="#" data-flow-to="b" data-flow-confirm><text y="20">Go</text></a></svg>') +
        stage('b'),
    );
    await press('Enter');
    await answer(true);
    expect(at()).to.equal('b');
  });

  for (const [field, before, after] of [
    ['<select name="x" data-flow-confirm><option>a<option>b</select>', 'a', 'b'],
    ['<input type="range" name="x" max="4" value="1" data-flow-confirm>', '1', '2'],
  ]) {
    it(`the value of ${field} changes`, async () => {
      const { root, $, at } = await mount(
        stage('a', `<flow-settings><flow-menu>${field}</flow-menu></flow-settings>`),
      );
      const values = () => [at(), $('[name=x]').value, String(root.settings.get('x'))];
      for (const yes of [false, true]) {
        await press('ArrowRight');
        expect(values()).to.eql(['a/flow-confirm', before, before]);
        await answer(yes);
      }
      expect(values()).to.eql(['a', after, after]);
    });
  }

  it('a request whose button a framework has replaced meanwhile', async () => {
    const { $, at } = await mount(
      stage('a', '<button data-flow-to="b" data-flow-confirm>Go</button>') + stage('b'),
    );
    await press('Enter');
    $('button').remove();
    await answer(true);
    await nextTask();
    expect(at()).to.equal('b');
  });
});
