import { expect } from 'chai';
import * as fc from 'fast-check';
import { html, render } from 'lit';
import '../../components/index.js';
import {
  expectError,
  focused,
  focusedText,
  mount,
  nextTask,
  place,
  stage,
  substage,
  takeErrors,
} from '../support/page.js';
import { click, doubleClick, press } from '../support/player.js';

/** A stage that shows `values`. `again` reads them once more. */
async function showing(content, values, attributes) {
  const enter = (_, visit) => visit.show(values);
  const page = await mount(stage('a', content, attributes) + stage('b') + substage('p'), {
    hooks: { a: { enter } },
  });
  const element = page.layer('a');
  return {
    ...page,
    element,
    texts: (selector) => [...element.querySelectorAll(selector)].map(({ textContent }) => textContent),
    again: () => (element.visit.show(values), nextTask()),
  };
}

/** Gives the changes to an element since it was last asked. */
function watch(element) {
  const seen = [];
  const observer = new MutationObserver((records) => seen.push(...records));
  observer.observe(element, { subtree: true, childList: true, attributes: true, characterData: true });
  return () => [...seen.splice(0), ...observer.takeRecords()];
}

const texts = (...paths) => paths.map((path) => `<b data-flow-text="${path}">-</b>`).join('');
const LIST =
  '<template data-flow-each="item in items"><button data-flow-text="item.name"></button></template>';

describe('a path', () => {
  it('is looked up in the items, what is shown, the entry data, and then the stores', async () => {
    const content =
      `<template data-flow-each="a in list">${texts('a')}</template>` +
      texts(
        'a',
        'b',
        'c',
        'settings.music',
        'saves.run.level',
        'context.who',
        'list.length',
        ' list . 0 ',
        '!c',
        'list',
      );
    const enter = (_, visit) => visit.show({ list: ['item'], a: 'shown', b: undefined });
    const { root, flow, layer } = await mount(stage('first') + stage('a', content), {
      hooks: { a: { enter } },
      context: { who: 'Ada' },
    });
    root.settings.set('music', 0.5);
    root.saves.set('run', { level: 3 });
    flow.transition('a', { a: 'data', b: 'data', c: 'data' });
    expect([...layer('a').querySelectorAll('b')].map((b) => b.textContent).join()).to.equal(
      'item,shown,-,data,0.5,3,Ada,1,item,false,item',
    );
  });

  it('follows getters and classes, and each show adds to the last and keeps nothing that it hides', async () => {
    class Game {
      get lives() {
        return 3;
      }
    }
    const { element, texts: shown } = await showing(texts('lives', 'score', 'time'), new Game());
    for (let i = 0; i <= 100; i++)
      for (const values of [{ score: i }, { time: -i }]) element.visit.show(values);
    await nextTask();
    expect([shown('b'), element.visit.shown.length]).to.eql([['3', '100', '-100'], 3]);
    expect(() => element.visit.show('score')).to.throw('visit.show({ player })');
  });

  it("works in kept content, visit after visit, and in the root's own children", async () => {
    const { root, flow, $ } = await mount(
      `${stage('a')}<flow-stage name="kept"><i data-flow-text="n">none</i>${LIST}</flow-stage><u data-flow-text="coins"></u>`,
    );
    flow.lifetime.show({ coins: 5 });
    for (const [data, text] of [
      [{ n: 1, items: [{ name: 'x' }] }, '1x5'],
      [undefined, 'none5'],
      [{ n: 2, items: [{ name: 'y' }, { name: 'z' }] }, '2yz5'],
    ]) {
      await flow.transition('kept', data);
      expect(root.textContent).to.equal(text);
      await flow.transition('a');
    }
    expect($('flow-stage[name=kept] template')).to.exist;
  });

  it('leaves the bindings of an inner root to that', async () => {
    const inner = `<flow-root>${stage('in', texts('n'))}${texts('n')}</flow-root>`;
    const { $, flow } = await mount(`<flow-root>${stage('a')}${stage('b', inner)}</flow-root>`);
    await flow.transition('b', { n: 1 });
    await $('flow-root flow-root').ready;
    expect($('flow-root flow-root').textContent).to.equal('--');
  });
});

describe('values are read again', () => {
  it('after each frame of play, even with no system, and not in a pause', async () => {
    const world = { score: 0 };
    const { clock, flow, texts: shown } = await showing(texts('world.score'), { world }, 'play');
    await nextTask();
    world.score = 7;
    clock.frames(1);
    expect(shown('b')).to.eql(['7']);
    await flow.pushSubstage('p');
    await nextTask();
    expect(clock.pending.frames).to.equal(0);
    await flow.popSubstage();
    await nextTask();
    world.score = 8;
    clock.frames(1);
    expect(shown('b')).to.eql(['8']);
    await flow.transition('b');
    await nextTask();
    expect(clock.pending.frames).to.equal(0);
  });

  it('after the last system of a frame', async () => {
    const values = { n: 0 };
    const { clock, element, texts: shown } = await showing(texts('n'), values);
    element.visit.add({ update: () => values.n++ }, { order: Infinity });
    clock.frames(3);
    expect(shown('b')).to.eql(['3']);
  });

  it('in a menu after a timer, a wait, a listener, a click, a key and a stored change, and never while it is idle', async () => {
    let [n, reads] = [0, 0];
    const values = {
      get n() {
        return (reads++, n);
      },
    };
    const {
      clock,
      root,
      element,
      $,
      texts: shown,
    } = await showing(`<button>Add</button>${texts('n')}`, values);
    const { visit } = element;
    const bus = new EventTarget();
    visit.after(10, () => n++);
    visit.wait(20).then(() => n++);
    visit.on(bus, 'now', () => n++);
    visit.on(bus, 'later', () => nextTask().then(() => n++));
    $('button').onclick = () => n++;
    const causes = [
      () => clock.advance(10),
      () => clock.advance(10),
      () => bus.dispatchEvent(new Event('now')),
      () => (bus.dispatchEvent(new Event('later')), nextTask()),
      () => click($('button')),
      () => press('Enter'),
      () => (n++, root.saves.set('any', 1)),
    ];
    for (const [i, cause] of causes.entries()) {
      await Promise.resolve(cause());
      await nextTask();
      expect(shown('b'), String(cause)).to.eql([String(i + 1)]);
    }
    clock.advance(60_000);
    await nextTask();
    reads = 0;
    clock.frames(5);
    await nextTask();
    expect([reads, clock.pending]).to.eql([0, { frames: 0, timers: 0 }]);
  });

  it('and only what changed is written', async () => {
    const values = { a: 1, b: NaN, tags: ['x'], on: {}, items: [{ name: 'one' }] };
    const content = `${texts('a', 'b', 'tags')}<i data-flow-if="on" data-flow-bind="title: a; .on: on; --b: b"></i>${LIST}`;
    const { clock, element } = await showing(content, values, 'play');
    await nextTask();
    const changes = watch(element);
    clock.frames(3);
    expect(changes().length).to.equal(0);
    values.tags.push('y');
    clock.frames(3);
    expect(changes().map(({ target }) => target.data)).to.eql(['x, y']);
  });
});

describe('data-flow-if', () => {
  it('hides whatever the CSS says, for an empty list too, and focus starts on what shows', async () => {
    place('<style>.item { display: flex }</style>');
    const values = { run: undefined, none: [], some: [0] };
    const item = (path) => `<button class="item" data-flow-if="${path}">${path}</button>`;
    const { element, again } = await showing(
      `<flow-menu>${['run', 'none', 'some', '!none', '!some'].map(item).join('')}</flow-menu>`,
      values,
    );
    const visible = () =>
      [...element.querySelectorAll('button')].flatMap((each) =>
        each.checkVisibility() ? each.textContent : [],
      );
    expect([visible(), focusedText()]).to.eql([['some', '!none'], 'some']);
    Object.assign(values, { run: {}, some: [] });
    await again();
    expect([visible(), focusedText()]).to.eql([['run', '!none', '!some'], '!none']);
  });
});

describe('data-flow-bind', () => {
  it('sets flags, fields, attributes, variables and classes, and takes them away', async () => {
    const values = { on: true, n: 150, max: 200, name: '"><img src=x>', pick: 'b', picks: ['a', 'b'] };
    const { $, again } = await showing(
      `<button class="own" data-flow-bind="disabled: on; --Fill: n; .Low: on; aria-label: name;"></button>
      <input type="range" data-flow-bind="value: n; max: max"><progress data-flow-bind="value: n; max: max"></progress>
      <input type="checkbox" data-flow-bind="checked : on"><my-bar data-flow-bind="amount: n"></my-bar>
      <select data-flow-bind="value: pick"><template data-flow-each="p in picks"><option data-flow-text="p"></option></template></select>`,
      values,
    );
    const seen = () => [
      $('button').disabled,
      $('button').style.getPropertyValue('--Fill'),
      $('button').className,
      $('button').ariaLabel,
      $('progress').position,
      $('[type=checkbox]').checked,
      $('my-bar').getAttribute('amount'),
    ];
    expect(seen()).to.eql([true, '150', 'own Low', values.name, 0.75, true, '150']);
    expect([$('input').value, $('select').value, $('img')]).to.eql(['150', 'b', null]);
    Object.assign(values, { on: 0, n: undefined, name: null });
    await again();
    expect(seen()).to.eql([false, '', 'own', null, -1, false, null]);
  });

  for (const url of [
    'javascript:alert(1)',
    ' JaVa\tScript:alert(1)',
    'data:text/html,<script>alert(1)</script>',
  ])
    it(`makes no link of ${JSON.stringify(url)}`, async () => {
      const values = { url: 'about.html' };
      const { $, again } = await showing('<a data-flow-bind="href: url">About</a>', values);
      expect($('a').getAttribute('href')).to.equal('about.html');
      values.url = url;
      await again();
      expect($('a').hasAttribute('href')).to.equal(false);
      expectError('<a data-flow-bind', 'can run code');
    });
});

describe('data-flow-each', () => {
  it('nests, counts to a number, and takes a Set or a Map', async () => {
    const values = {
      worlds: new Map([
        [1, { name: 'A', levels: new Set([{ stars: 2 }, { stars: 0 }]) }],
        [2, { name: 'B', levels: [{ stars: 1 }] }],
      ]),
    };
    const { element, again } = await showing(
      `<template data-flow-each="world in worlds"><template data-flow-each="level of world.levels">[${texts('world.name')}` +
        `<template data-flow-each="star in level.stars">${texts('star')}</template>]</template></template>`,
      values,
    );
    expect(element.textContent).to.equal('[A12][A][B1]');
    values.worlds = [...values.worlds.values()].reverse();
    values.worlds[0].levels[0].stars = 3;
    await again();
    expect(element.textContent).to.equal('[B123][A12][A]');
    values.worlds = undefined;
    await again();
    expect(element.childNodes.length).to.equal(2);
  });

  const CHANGES = {
    'changed in place': (items) => (items[500].name = 'new'),
    replaced: (items) => (items[500] = { name: 'new' }),
    inserted: (items) => items.splice(500, 0, { name: 'new' }),
    removed: (items) => items.splice(500, 1),
    'moved down': (items) => items.push(items.shift()),
    'moved up': (items) => items.unshift(items.pop()),
  };
  for (const [how, change] of Object.entries(CHANGES))
    for (const copied of [false, true])
      it(`touches one of 1,000 items when one is ${how}${copied ? ', and all are new objects' : ''}`, async () => {
        const values = { items: Array.from({ length: 1000 }, (_, i) => ({ name: String(i) })) };
        const { element, again, texts: shown } = await showing(LIST, values);
        const changes = watch(element);
        change(values.items);
        if (copied) values.items = structuredClone(values.items);
        await again();
        const touched = changes().flatMap(({ target, addedNodes, removedNodes }) =>
          [target, target.parentNode, ...addedNodes, ...removedNodes].filter(
            (node) => node.localName === 'button',
          ),
        );
        expect(new Set(touched).size).to.equal(1);
        expect(shown('button')).to.eql(values.items.map(({ name }) => name));
      });

  it("keeps each item's nodes, and focus, through any change", async () => {
    const values = { items: [] };
    const { element, again } = await showing(`<flow-menu>${LIST}</flow-menu>`, values);
    const buttons = () => [...element.querySelectorAll('button')];
    const orders = fc.array(fc.shuffledSubarray([...'abcdefgh']), { minLength: 2, maxLength: 5 });
    const property = fc.property(orders, fc.boolean(), fc.nat(), async (lists, withIds, pick) => {
      for (const names of lists) {
        const before = new Map(buttons().map((button) => [button.textContent, button]));
        buttons()[pick % before.size]?.focus();
        const had = focusedText();
        values.items = names.map((name) => (withIds ? { id: name, name, noise: pick++ } : { name }));
        await again();
        expect(buttons().map((button) => button.textContent)).to.eql(names);
        if (names === lists[0]) continue;
        expect(buttons().every((button) => (before.get(button.textContent) ?? button) === button)).to.equal(
          true,
        );
        if (names.includes(had)) expect(focusedText()).to.equal(had);
      }
    });
    await fc.assert(property, { seed: 14, numRuns: 80 });
  });

  it('gives a double click one item, and not the next that moves under it too', async () => {
    const values = { items: [...'abc'].map((name) => ({ name })) };
    const { element, $, texts: shown } = await showing(`<flow-menu>${LIST}</flow-menu>`, values);
    element.visit.on(element, 'click', () => values.items.shift());
    await doubleClick($('button'));
    expect(shown('button')).to.eql(['b', 'c']);
  });

  it('gives focus to the neighbour of an item that goes', async () => {
    const values = { items: [...'abc'].map((name) => ({ name })) };
    const { again } = await showing(`<flow-menu>${LIST}<button>Back</button></flow-menu>`, values);
    await press('ArrowDown');
    values.items.splice(1, 1);
    await again();
    expect(focusedText()).to.equal('c');
  });
});

describe('data-flow-pass', () => {
  it('hands over a copy of a save, and of an item of one, so that play does not change it', async () => {
    const go = (path) => `<button data-flow-to="b" data-flow-pass="${path}">Go</button>`;
    const { flow, root, $ } = await showing(
      `${go('saves.slots.0')}<template data-flow-each="slot in saves.slots">${go('slot')}</template>`,
      {},
    );
    root.saves.set('slots', [{ health: 100 }]);
    for (const place of [1, 2]) {
      await flow.transition('a');
      await click($(`button:nth-of-type(${place})`));
      flow.snapshot.data.health -= 50;
    }
    expect([flow.snapshot.data, root.saves.get('slots')]).to.eql([{ health: 50 }, [{ health: 100 }]]);
  });

  it('makes no request for an item that has gone while the player was asked', async () => {
    const values = { items: [{ id: 1 }] };
    const { at, again } = await showing(
      '<template data-flow-each="item in items"><button data-flow-to="b" data-flow-pass="item" data-flow-confirm>Buy</button></template>',
      values,
    );
    await press('Enter');
    values.items = [{ id: 2 }];
    await again();
    await press('ArrowRight', 'Enter');
    expect(at()).to.equal('a');
  });

  it('sends the item itself, as it is when chosen, and merges with data and fields', async () => {
    const levels = [{ n: 1 }, { n: 2 }];
    const { flow, root } = await showing(
      `<flow-menu><template data-flow-each="level in levels"><button data-flow-to="b" data-flow-pass="level">Go</button></template>
      <form data-flow-to="b" data-flow-pass="saves.run"><input name="who" value="Ada"><button data-flow-data='{"hard": true}'>Send</button></form></flow-menu>`,
      { levels },
    );
    await press('ArrowDown', 'Enter');
    expect(flow.snapshot.data === levels[1]).to.equal(true);
    root.saves.set('run', { n: 5 });
    await flow.transition('a');
    await press('ArrowDown', 'Enter');
    expect(flow.snapshot.data).to.eql({ n: 5, hard: true, who: 'Ada' });
  });
});

describe('beside a framework', () => {
  it('binds what it renders later, and removes none of its nodes', async () => {
    const { layer, flow } = await mount(`${stage('first')}<flow-stage name="a"></flow-stage>`);
    const values = { n: 1, m: 2 };
    await flow.transition('a', values);
    const draw = async (path, own, shown = true) => {
      render(
        shown ? html`<b data-flow-text=${path}>${own}</b><i data-flow-if="no">${own}</i>` : '',
        layer('a'),
      );
      await nextTask();
      return layer('a').innerText.trim();
    };
    expect(await draw('n', 'x')).to.equal('1');
    expect(await draw('m', 'x')).to.equal('2');
    expect(await draw('none', 'x')).to.equal('x');
    expect(await draw('none', 'y')).to.equal('y');
    expect(await draw('n', 'y', false)).to.equal('');
    expect(focused().localName).to.not.equal('body');
  });
});

describe('a mistake in a binding is told once, and the rest goes on', () => {
  const MISTAKES = {
    '<b data-flow-txet="n"></b>': ['no attribute data-flow-txet', 'mean "data-flow-text"'],
    '<b data-flow-eahc="a in n"></b>': ['mean "data-flow-each"'],
    '<b data-flow-text="n + 1"></b>': ['not a path', 'getter'],
    '<b data-flow-text="{{ n }}"></b>': ['not a path'],
    '<b data-flow-if="n > 0"></b>': ['not a path'],
    '<b data-flow-if="two[0]"></b>': ['not a path', 'scores.0'],
    '<b data-flow-each="a in two"></b>': ['is for a <template>'],
    '<template data-flow-each="two"></template>': ['"item in items"'],
    '<template data-flow-if="n"></template>': ['does nothing on a <template>'],
    '<template data-flow-each="a in word"></template>': ['not a list'],
    '<template data-flow-each="a in huge"></template>': ['over 100000 items'],
    '<b data-flow-bind="disabled"></b>': ['pairs parted by semicolons'],
    '<b data-flow-bind="title: n, hidden: n"></b>': ['pairs parted by semicolons'],
    '<b data-flow-bind="disbled: n"></b>': ['mean "disabled"'],
    '<b data-flow-bind="innerHTML: n"></b>': ['not safe'],
    '<my-bar data-flow-bind="onclick: n"></my-bar>': ['not safe'],
    '<b data-flow-bind="style: n"></b>': ['not safe', '"--name"'],
    '<iframe data-flow-bind="src: word"></iframe>': ['not safe'],
    '<button data-flow-bind="formaction: word"></button>': ['not safe'],
    '<style data-flow-text="word"></style>': ['not safe'],
    '<b data-flow-if="word.trim"></b>': ['a function', 'getter'],
    '<template data-flow-each="a in 3"></template>': ['not the number 3'],
    '<b data-flow-text="broken"></b>': ['boom'],
  };
  for (const [markup, parts] of Object.entries(MISTAKES))
    it(markup, async () => {
      const values = {
        n: 1,
        two: [1, 2],
        word: 'x',
        huge: 1e9,
        get broken() {
          throw new Error('boom');
        },
      };
      const page = await showing(
        `<template data-flow-each="row in two">${markup}</template><u data-flow-text="n"></u>`,
        values,
      );
      await page.again();
      await page.flow.restart();
      expectError('in <flow-stage name="a"', ...parts);
      expect(page.texts('u')).to.eql(['1']);
    });

  it("in a template, in kept content, in the root's own children, and in what a script adds", async () => {
    const { flow, layer } = await mount(
      `${stage('a', '<b data-flow-too="b"></b>')}<flow-stage name="b"><b data-flow-psuh></b></flow-stage><b data-flow-iff></b>`,
    );
    await flow.transition('b');
    layer('b').insertAdjacentHTML('beforeend', '<p><b data-flow-confrim></b></p>');
    await nextTask();
    expect(takeErrors().map((message) => /mean "(.*?)"/.exec(message)[1])).to.eql(
      ['if', 'to', 'push', 'confirm'].map((name) => `data-flow-${name}`),
    );
  });
});
