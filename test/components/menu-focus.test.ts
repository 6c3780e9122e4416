import { expect } from 'chai';
import * as fc from 'fast-check';
import '../../components/index.js';
import { plugPad } from '../support/pad.js';
import { focused, focusedText, mount, nextTask, place, stage, until } from '../support/page.js';
import { finger, itWith, press } from '../support/player.js';

const items = (count) =>
  Array.from({ length: count }, (_, i) => `<button style="flex: none; height: 30px">${i + 1}</button>`).join(
    '',
  );
const SHOP = stage(
  'shop',
  `<flow-menu style="height: 150px; overflow: auto">${items(20)}</flow-menu><flow-menu><button>Done</button></flow-menu>`,
);

describe('focus stays where the player left it', () => {
  const WAYS = {
    'is disabled': (item) => (item.disabled = true),
    'is hidden': (item) => (item.hidden = true),
    'is removed': (item) => item.remove(),
  };
  for (const [way, buy] of Object.entries(WAYS))
    it(`or goes to a neighbour, in view, when its item ${way}`, async () => {
      const { $ } = await mount(SHOP);
      const menu = $('flow-menu');
      menu.onclick = ({ target }) => buy(target);
      const seen = [];
      for (const item of [menu.children[14], menu.children[19]]) {
        // WebKit scrolls to what has taken focus only later.
        item.scrollIntoView({ block: 'nearest' });
        item.focus();
        await press('Enter');
        seen.push(focusedText());
        expect(focused().getBoundingClientRect().bottom).to.be.within(1, 151);
      }
      expect(seen).to.eql(['16', '19']);
    });

  it('when a click gives its button no focus, as in Safari', async () => {
    const { $, clock } = await mount(SHOP);
    const menu = $('flow-menu');
    menu.scrollTop = 400;
    menu.children[15].dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }));
    menu.children[15].dispatchEvent(new MouseEvent('mousedown', { bubbles: true }));
    focused().blur();
    clock.advance(0);
    expect([focusedText(), menu.scrollTop]).to.eql(['16', 400]);
  });
});

describe('a menu', () => {
  it('goes through a list that scrolls in order, before what is beneath it', async () => {
    await mount(SHOP);
    const seen = [];
    for (const key of [...Array(21).fill('ArrowDown'), 'ArrowUp', 'ArrowUp']) {
      await press(key);
      seen.push(focusedText());
    }
    expect(seen.join()).to.equal(`${Array.from({ length: 19 }, (_, i) => i + 2).join()},Done,1,Done,20`);
  });

  it('chooses no item that has been scrolled out of sight', async () => {
    const { $ } = await mount(SHOP);
    const menu = $('flow-menu');
    let bought = 0;
    menu.onclick = () => bought++;
    menu.scrollTop = 400;
    await press('Enter');
    expect([bought, menu.scrollTop]).to.eql([0, 0]);
  });

  it('is left by Down from the end of a textarea', async () => {
    await mount(stage('a', '<flow-menu><textarea></textarea><button>Send</button></flow-menu>'));
    await press('a', 'ArrowDown');
    expect(focusedText()).to.equal('Send');
  });

  itWith('touch input', 'that is scrolled by a swipe from a slider leaves its value', async () => {
    place('<link rel="stylesheet" href="/components/theme.css">');
    const { $ } = await mount(
      stage(
        'a',
        `<flow-menu><label>Volume <input type="range" max="1" step="0.1" value="0.8"></label>${items(30)}</flow-menu>`,
      ),
    );
    await until(() => $('flow-menu').scrollHeight > $('flow-menu').clientHeight);
    const { left, top, height } = $('input').getBoundingClientRect();
    const swipe = await finger([left + 12, top + height / 2]);
    for (const y of [30, 60, 90]) await swipe.moveTo([left + 12, top + height / 2 + y]);
    await swipe.lift();
    expect([$('input').value, $('input').offsetHeight]).to.eql(['0.8', 44]);
  });

  it('that goes on below the fold shows that it does', async () => {
    place('<link rel="stylesheet" href="/components/theme.css">');
    const { root } = await mount(SHOP);
    const [long, short] = root.querySelectorAll('flow-menu');
    const fades = (menu) => getComputedStyle(menu).maskImage !== 'none';
    await until(() => fades(long));
    expect(fades(short)).to.equal(false);
    long.scrollTop = 9999;
    await until(() => !fades(long));
  });

  it('lets a pad reach every control from every other, in any layout', async () => {
    const CONTROLS = [
      '<button>Go</button>',
      '<a href="#">Link</a>',
      '<input type="checkbox">',
      '<input type="radio">',
      '<input type="range" style="width: 60px">',
      '<input size="4">',
      '<input type="number" style="width: 50px">',
      '<select><option>A<option>B</select>',
      '<textarea cols="5"></textarea>',
      '<label>On <input type="checkbox"></label>',
      '<label>Mode <select><option>A<option>B</select></label>',
      '<details><summary>More</summary></details>',
      '<button disabled>No</button>',
      '<button style="height: 60px">Tall</button>',
      '<button style="width: 150px">Wide</button>',
    ];
    const LAYOUTS = [
      'display: flex; flex-direction: column',
      'display: flex; flex-direction: column; align-items: center',
      'display: flex; flex-wrap: wrap; align-items: center',
      'display: flex; flex-wrap: wrap; align-items: start; gap: 9px',
      'display: flex; flex-flow: row-reverse wrap; justify-content: space-between; align-items: end',
      'display: grid; grid-template-columns: repeat(3, auto); place-items: center',
      'display: grid; grid-template-columns: 1fr 1fr',
      'display: grid; gap: 4px; max-height: 70px; overflow: auto',
    ];
    const control = fc.constantFrom(...CONTROLS);
    const group = (child, maxLength) =>
      fc
        .tuple(fc.constantFrom(...LAYOUTS), fc.array(child, { minLength: 1, maxLength }))
        .map(([layout, children]) => `<div style="${layout}">${children.join('')}</div>`);
    const { $, clock } = await mount(stage('a', '<flow-menu></flow-menu>'));
    const pad = plugPad(clock);

    const property = fc.property(group(fc.oneof(control, group(control, 4)), 4), async (markup) => {
      $('flow-menu').innerHTML = markup;
      await nextTask();
      const all = [
        ...$('flow-menu').querySelectorAll(':is(button,a,input,select,textarea,summary):not(:disabled)'),
      ];
      const steps = (from) =>
        ['up', 'down', 'left', 'right'].map((direction) => {
          from.focus();
          pad.press(`dpad-${direction}`);
          return focused();
        });
      const ways = new Map(all.map((from) => [from, steps(from)]));
      for (const from of all) {
        const reached = new Set([from]);
        for (const each of reached) for (const next of ways.get(each)) reached.add(next);
        expect(
          reached.size,
          `from ${all.indexOf(from)}, misses ${all.findIndex((each) => !reached.has(each))}`,
        ).to.equal(all.length);
      }
    });
    const row = `<div style="display: flex; justify-content: center">${CONTROLS[7].repeat(3)}</div>${CONTROLS[0]}`;
    await fc.assert(property, { seed: 13, numRuns: 200, examples: [[row]] });
  });
});
