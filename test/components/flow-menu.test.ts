import { expect } from 'chai';
import '../../components/index.js';
import { plugPad } from '../support/pad.js';
import { focused, focusedText, mount, nextTask, stage } from '../support/page.js';
import { moveTo, press } from '../support/player.js';

const buttons = (names) => [...names].map((name) => `<button>${name}</button>`).join('');
const menu = (content, attributes = '') =>
  mount(stage('a', `<flow-menu ${attributes}>${content}</flow-menu>`));
const KEYS = { u: 'ArrowUp', d: 'ArrowDown', l: 'ArrowLeft', r: 'ArrowRight' };

/** Presses arrows, and spells the items that they led to. */
async function walk(steps) {
  let trail = '';
  for (const step of steps) trail += await press(KEYS[step]).then(focusedText);
  return trail;
}

describe('flow-menu moves by position', () => {
  const GRID = 'style="display: grid; grid-template-columns: repeat(3, 80px)"';
  for (const [layout, content, attributes, steps, trail] of [
    ['a list, wrapping', buttons('abc'), '', 'ddduur', 'bcacbb'],
    ['a list with no-wrap', buttons('abc'), 'no-wrap', 'uddd', 'abcc'],
    ['a row', buttons('abc'), 'row', 'rrrld', 'bcacc'],
    ['a right-to-left row', buttons('abc'), 'row dir="rtl"', 'llr', 'bcb'],
    ['a reversed list', buttons('abc'), 'style="flex-direction: column-reverse"', 'uu', 'bc'],
    ['a grid with a short last row', buttons('abcdefg'), GRID, 'rdrrudddr', 'befdadgab'],
    ['from a default item', '<button>a</button><button autofocus>b</button><button>c</button>', '', 'd', 'c'],
    [
      'past disabled and hidden items',
      `${buttons('a')}<button disabled>x</button><button hidden>y</button><p inert>${buttons('z')}</p>${buttons('b')}`,
      '',
      'dd',
      'ba',
    ],
    [
      'into a nested row',
      `${buttons('a')}<flow-menu row>${buttons('bc')}</flow-menu>`,
      'style="align-items: start"',
      'dru',
      'bca',
    ],
  ]) {
    it(layout, async () => {
      await menu(content, attributes);
      expect(await walk(steps)).to.equal(trail);
    });
  }

  it('through a number field, which keeps its value', async () => {
    const { $ } = await menu(`${buttons('a')}<input id="n" type="number" value="3">${buttons('b')}`);
    expect([await walk('dd'), $('input').value]).to.eql(['nb', '3']);
  });

  it('between the menus of one screen', async () => {
    await mount(stage('a', `<flow-menu>${buttons('ab')}</flow-menu><flow-menu>${buttons('c')}</flow-menu>`));
    expect(await walk('ddd')).to.equal('bca');
  });

  it('over items added later, and in shadow roots', async () => {
    const { $ } = await menu(buttons('a'));
    $('flow-menu').insertAdjacentHTML('beforeend', `<p></p>${buttons('c')}`);
    $('p').attachShadow({ mode: 'open' }).innerHTML = buttons('b');
    expect(await walk('dd')).to.equal('bc');
  });

  it('along a scrolling list, which follows, while the page does not', async () => {
    const { $ } = await menu(
      buttons('abcdefghij'),
      'style="height: 60px; overflow: auto; margin-top: 100px"',
    );
    $('flow-root').parentNode.style.height = '3000px';
    expect(await walk('u')).to.equal('j');
    expect(focused().getBoundingClientRect().bottom).to.be.at.most(
      $('flow-menu').getBoundingClientRect().bottom + 1,
    );
    expect(window.scrollY).to.equal(0);
  });
});

describe('a long text', () => {
  for (const [kind, controls] of Object.entries({
    'a lone button': buttons('a'),
    'a menu': `<flow-menu>${buttons('ab')}</flow-menu>`,
  })) {
    it(`above ${kind} opens at its top, and is read by pad`, async () => {
      const { $, clock } = await mount(
        stage(
          'a',
          `<section style="height: 90px; overflow: auto"><p style="height: 200px"></p>${controls}</section>`,
        ),
      );
      const pad = plugPad(clock);
      expect($('section').scrollTop).to.equal(0);
      pad.press('dpad-down');
      expect($('section').scrollTop).to.be.above(0);
      for (let i = 0; i < 12 && $('section').scrollTop; i++) pad.press('dpad-up');
      expect([$('section').scrollTop, focusedText()]).to.eql([0, 'a']);
    });
  }
});

describe("flow-menu's focus", () => {
  it('follows the mouse, as one highlight', async () => {
    const { $ } = await menu(buttons('abc'));
    await moveTo($('button'));
    await moveTo($('button:last-child'));
    expect([focusedText(), await walk('u')]).to.eql(['c', 'b']);
  });

  it('is never lost when its item goes, and is taken by the first item to come', async () => {
    const { $ } = await menu(buttons('ab'));
    $('button').remove();
    await nextTask();
    expect(focusedText()).to.equal('b');
    $('flow-menu').replaceChildren();
    await nextTask();
    $('flow-menu').innerHTML = buttons('c');
    await nextTask();
    expect(focusedText()).to.equal('c');
  });

  it('is remembered when the player comes back to the stage', async () => {
    await mount(
      stage('a', `<flow-menu>${buttons('a')}<button data-flow-to="b">b</button></flow-menu>`) +
        stage('b', '', 'backtracks'),
    );
    await press('ArrowDown', 'Enter', 'Escape');
    expect(focusedText()).to.equal('b');
  });

  it('fires events for sounds', async () => {
    const { root } = await mount(
      stage('a', `<flow-menu>${buttons('a')}<button data-flow-to="b">b</button></flow-menu>`) +
        stage('b', '', 'backtracks'),
    );
    const heard = [];
    for (const type of ['move', 'confirm', 'back'])
      root.addEventListener(`flow-menu-${type}`, () => heard.push(type));
    await press('ArrowDown', 'Enter', 'Escape');
    expect(heard).to.eql(['move', 'confirm', 'back']);
  });
});

describe('native controls in a flow-menu', () => {
  const CONTROLS = `
    <label>Volume <input type="range" name="volume" max="10" value="5"></label>
    <label>Shake <input type="checkbox" name="shake"></label>
    <div><label><input type="radio" name="mode" value="easy" checked> Easy</label><label><input type="radio" name="mode" value="hard"> Hard</label></div>
    <label>Size <select name="size"><option>s<option disabled>m<option>l</select></label>`;
  const PLAY = 'right right left down confirm down right confirm down right'.split(' ');
  const KEY = { confirm: ' ', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' };

  for (const device of ['a pad', 'the keyboard']) {
    it(`are all worked by ${device} alone`, async () => {
      const { clock, $ } = await mount(stage('a', `<form><flow-menu>${CONTROLS}</flow-menu></form>`));
      const changes = [];
      $('form').addEventListener('change', ({ target }) => changes.push(target.name));
      $('div').style.width = 'fit-content';
      $('flow-menu').style.alignItems = 'start';
      if (device === 'a pad')
        plugPad(clock).press(...PLAY.map((step) => (step === 'confirm' ? 'south' : `dpad-${step}`)));
      else await press(...PLAY.map((step) => KEY[step]));
      expect(Object.fromEntries(new FormData($('form')))).to.eql({
        volume: '6',
        shake: 'on',
        mode: 'hard',
        size: 'l',
      });
      expect(changes).to.eql(['volume', 'volume', 'volume', 'shake', 'mode', 'size']);
    });
  }
});

it('flow-menu does not step a read-only number', async () => {
  const { $, clock } = await menu('<label>Lives <input type="number" value="3" readonly></label>');
  plugPad(clock).press('dpad-right');
  expect($('input').value).to.equal('3');
});
