import { expect } from 'chai';
import { html, render } from 'lit';
import '../../components/index.js';
import { expectError, mount, nextTask, serve, stage, substage, until } from '../support/page.js';
import { press } from '../support/player.js';

const strings = (lang, table) =>
  `<flow-strings lang="${lang}"><script type="application/json">${typeof table === 'string' ? table : JSON.stringify(table)}</script></flow-strings>`;
const FRENCH = { Play: 'Jouer', Back: 'Retour', Cancel: 'Annuler', 'Sure?': 'Sûr ?', Nobody: 'Personne' };
const words = (element) => element.innerText.replace(/\s+/g, ' ').trim();
const file = (...parts) => URL.createObjectURL(new Blob(parts));

async function choose(root, lang) {
  root.settings.set('lang', lang);
  await nextTask();
}

describe('flow-strings', () => {
  it("translates templates, kept content, lists, labels and the root's own children, there and back", async () => {
    const content = `<button title="Back">
        Play </button> <input placeholder="Play"> <input type="submit" value="Play"> <p>Not in the file</p>
      <template data-flow-each="n in context.two"><p>Play</p></template>`;
    const { root, flow, layer, $ } = await mount(
      `${strings('fr', FRENCH)}${stage('a', content)}<flow-stage name="kept"><p>Back</p></flow-stage><footer>Play</footer>`,
      { language: 'fr-CA', context: { two: 2 } },
    );
    const seen = () => [
      words(layer('a')),
      $('button').title,
      $('input').placeholder,
      $('[type=submit]').value,
      words($('footer')),
      root.lang,
    ];
    expect(seen()).to.eql(['Jouer Not in the file Jouer Jouer', 'Retour', 'Jouer', 'Jouer', 'Jouer', 'fr']);
    await choose(root, 'en');
    expect(seen()).to.eql(['Play Not in the file Play Play', 'Back', 'Play', 'Play', 'Play', 'en']);
    await choose(root, 'fr');
    flow.transition('kept');
    expect(layer('kept').textContent).to.equal('Retour');
  });

  it('leaves alone bound values, what a script writes, translate="no", and the values of fields', async () => {
    const content = `<p data-flow-text="name"></p><p data-flow-text="none">Nobody</p><p id="own">Back</p><p translate="no">Play</p>
      <p title="Play" data-flow-bind="title: name"></p><select><option>Play</option></select><textarea>Play</textarea>`;
    const { root, $ } = await mount(
      `<div translate="no"><flow-root name="test">${strings('fr', FRENCH)}${stage('a', content)}</flow-root></div>`,
      { initialData: { name: 'Play' } },
    );
    $('#own').textContent = 'Play';
    await choose(root, 'fr');
    expect([...root.querySelectorAll('p,option')].map((each) => each.textContent || each.title)).to.eql([
      'Play',
      'Personne',
      'Play',
      'Play',
      'Play',
      'Jouer',
    ]);
    expect([$('select').value, $('textarea').value]).to.eql(['Play', 'Play']);
  });

  it('has one key for a sentence, in any order of words, and follows a count with its plural', async () => {
    const key = '{who} caught {score} fish';
    const values = { who: 'Ada', score: 1 };
    const { root, layer, $ } = await mount(
      strings('pl', {
        [key]: {
          one: 'Jedna ryba: {who}',
          few: '{score} ryby: {who}',
          many: '{score} ryb: {who} ({score})',
          other: '?',
        },
      }) +
        stage('a', '<p><b><i data-flow-text="who"></i></b>\n caught <b data-flow-text="score"></b> fish</p>'),
      { language: 'pl', hooks: { a: { enter: (_, visit) => visit.show(values) } } },
    );
    const after = async (score) => {
      layer('a').visit.show(Object.assign(values, { score }));
      await nextTask();
      return words($('p'));
    };
    for (const [score, text] of [
      [1, 'Jedna ryba: Ada'],
      [2, '2 ryby: Ada'],
      [5, '5 ryb: Ada (5)'],
      [6, '6 ryb: Ada (6)'],
      [1, 'Jedna ryba: Ada'],
    ])
      expect(await after(score)).to.equal(text);
    await choose(root, 'en');
    expect([await after(3), $('p').childNodes.length]).to.eql(['Ada caught 3 fish', 4]);
  });

  it('keeps a sentence with its item in a list, and a prompt in its sentence', async () => {
    const context = { list: [1, 2, 3] };
    const { layer, $ } = await mount(
      strings('de', { 'Level {n};': '{n}. Stufe;', 'Press {pause} to rest': 'Pause mit {pause}' }) +
        stage(
          'a',
          '<p><template data-flow-each="n in context.list">Level <b data-flow-text="n"></b>;</template></p><h2>Press <flow-prompt action="pause"></flow-prompt> to rest</h2>',
        ),
      { language: 'de', context },
    );
    context.list = [3, 4, 1];
    layer('a').visit.show({});
    await nextTask();
    expect([words($('p')), $('h2').textContent, $('flow-prompt').shadowRoot.textContent]).to.eql([
      '3. Stufe;4. Stufe;1. Stufe;',
      'Pause mit ',
      'Esc',
    ]);
  });

  it("changes an open question, and a dialog's name", async () => {
    const { root, flow, layer } = await mount(
      strings('fr', FRENCH) +
        stage('a') +
        substage('p', '<h2>Play</h2><button data-flow-pop data-flow-confirm="Sure?">Back</button>'),
    );
    await flow.pushSubstage('p');
    await press('Enter');
    await choose(root, 'fr');
    expect([layer('p').ariaLabel, root.controller.top.element.textContent]).to.eql([
      'Jouer',
      'Sûr ?AnnulerOK',
    ]);
  });

  it('is chosen by the player, or else by the root, which a list of languages shows and does not store', async () => {
    const list =
      '<flow-settings><select name="lang"><option>en<option>pt<option>pt-BR<option>zh-Hans</select></flow-settings><p>Play</p><p>Back</p>';
    const all =
      strings('pt', { Play: 'Jogar', Back: 'Retroceder' }) +
      strings('pt_br', { Back: 'Voltar' }) +
      strings('zh-Hans', { Play: '玩' });
    const { root, $ } = await mount(all + stage('a', list));
    const seen = () =>
      [$('select').value, root.controller.language, ...[...root.querySelectorAll('p')].map(words)].join();
    for (const [language, expected] of Object.entries({
      'pt-BR': 'pt-BR,pt-BR,Jogar,Voltar',
      'pt-PT': 'pt,pt,Jogar,Retroceder',
      'zh-CN': 'zh-Hans,zh-Hans,玩,Back',
      'zh-TW': 'en,en,Play,Back',
      'not a tag': 'en,en,Play,Back',
    })) {
      root.language = language;
      await nextTask();
      expect(seen(), language).to.equal(expected);
    }
    expect(root.settings.names).to.eql([]);
    root.settings.set('lang', 'pt');
    root.language = 'zh-CN';
    await nextTask();
    expect(seen()).to.equal('pt,pt,Jogar,Retroceder');
  });

  it("turns menus right to left, and not the game's canvas", async () => {
    const { root, $ } = await mount(
      strings('ar', { One: 'واحد' }) +
        stage(
          'a',
          '<flow-canvas></flow-canvas><flow-menu row><button>One</button><button>Two</button></flow-menu>',
        ),
      { language: 'ar' },
    );
    await press('ArrowLeft');
    expect([root.dir, document.activeElement.textContent, getComputedStyle($('canvas')).direction]).to.eql([
      'rtl',
      'Two',
      'ltr',
    ]);
    await choose(root, 'en');
    expect(root.dir).to.equal('ltr');
  });

  it('shows nothing in the wrong language while storage and the file are on their way', async () => {
    const [stored, url] = [Promise.withResolvers(), `/served/${crypto.randomUUID()}/fr.json`];
    const post = (body) => fetch(url, { method: 'POST', body });
    await post('{"Play": ');
    const storage = {
      getItem: (key) =>
        stored.promise.then(() => (key === 'stageflow:test' ? '{"version":1,"values":{"lang":"fr"}}' : null)),
      setItem() {},
    };
    let first;
    const mounting = mount(
      `<flow-strings lang="fr" src="${url}"></flow-strings>${stage('a', 'Play')}<footer>Play</footer>`,
      {
        storage,
        hooks: { a: { enter: (_, { element }) => (first = element.textContent) } },
      },
    );
    await nextTask();
    stored.resolve();
    await until(() => document.querySelector('footer').textContent === '');
    await post('"Jouer"}');
    await post('');
    const { $ } = await mounting;
    expect([first, $('footer').textContent]).to.eql(['Jouer', 'Jouer']);
  });

  it('shows the language that was chosen last, whichever file comes last', async () => {
    const slow = await serve('de.json', 'hang');
    const { root, layer } = await mount(
      `<flow-strings lang="de" src="${slow}"></flow-strings>${strings('fr', FRENCH)}${stage('a', 'Play')}`,
    );
    await choose(root, 'de');
    await choose(root, 'fr');
    let failed = false;
    root.addEventListener('flow-error', () => (failed = true));
    while (!failed) await fetch('/served/', { method: 'DELETE' });
    await nextTask();
    expectError('503');
    expect(words(layer('a'))).to.equal('Jouer');
  });

  it("goes over the game's own strings, and survives a quit and a new start", async () => {
    const { root, layer } = await mount(strings('fr', FRENCH) + stage('a', 'Play, Back<p>Play</p>'), {
      language: 'fr',
      strings: { OK: 'Yes', Cancel: 'No' },
    });
    expect([root.strings.OK, root.strings.Cancel]).to.eql(['Yes', 'Annuler']);
    await root.controller.quit();
    await root.start();
    expect(words(layer('a'))).to.equal('Play, Back Jouer');
    await choose(root, 'en');
    expect([root.strings, root.lang]).to.eql([{ OK: 'Yes', Cancel: 'No' }, 'en']);
  });

  it('lets a framework go on rendering what it has translated', async () => {
    const { root, flow, layer } = await mount(
      `${strings('fr', FRENCH)}${stage('a')}<flow-stage name="b"></flow-stage>`,
      { language: 'fr' },
    );
    const draw = (text) => render(html`<p>${text}</p><p>Back</p>`, layer('b'));
    draw('Play');
    await flow.transition('b');
    await until(() => words(layer('b')) === 'Jouer Retour');
    draw('Ada');
    await choose(root, 'en');
    expect(words(layer('b'))).to.equal('Ada Back');
  });

  it('follows a framework that rewrites, or takes away, one of the nodes of a sentence', async () => {
    const table = { 'Sound: on': 'Son activé', 'Sound: off': 'Son coupé' };
    const { flow, layer } = await mount(
      `${strings('fr', table)}${stage('a')}<flow-stage name="b"></flow-stage>`,
      { language: 'fr' },
    );
    const [label, state] = [new Text('Sound: '), new Text('on')];
    layer('b').append(label, state);
    await flow.transition('b');
    const seen = [words(layer('b'))];
    for (const change of [
      () => (state.data = 'off'),
      () => (state.data = '?'),
      () => (state.data = 'on'),
      () => state.remove(),
    ]) {
      change();
      await nextTask();
      seen.push(words(layer('b')));
    }
    expect(seen).to.eql(['Son activé', 'Son coupé', 'Sound: ?', 'Son activé', 'Sound:']);
  });

  it('lets one arrow go through every language, whichever way each reads', async () => {
    const list =
      '<flow-settings><flow-menu><select name="lang"><option>en<option>ar<option>fr</select></flow-menu></flow-settings>';
    const { root } = await mount(strings('ar', {}) + strings('fr', {}) + stage('a', list), {
      language: 'en',
    });
    await press('ArrowRight', 'ArrowRight');
    expect(root.lang).to.equal('fr');
  });

  const JSON_TEXT = '{\r\n" Play ": "Déjà"}\r\n';
  const FILES = {
    'a byte order mark': file('\ufeff', JSON_TEXT),
    'UTF-16': file(Uint16Array.from(`\ufeff${JSON_TEXT}`, (sign) => sign.charCodeAt(0))),
  };
  for (const [how, url] of Object.entries(FILES))
    it(`reads a file with ${how}`, async () => {
      const { layer } = await mount(
        `<flow-strings lang="FR" src="${url}"></flow-strings>${stage('a', 'Play')}`,
        { language: 'fr' },
      );
      expect(words(layer('a'))).to.equal('Déjà');
    });

  const from = (url) => `<flow-strings lang="fr" src="${url}"></flow-strings>`;
  const MISTAKES = {
    'a missing file': [from('/served/absent.json'), 'status 404', 'Check its path'],
    'a file in Windows-1252': [
      from(file(Uint8Array.from(JSON_TEXT, (sign) => sign.charCodeAt(0)))),
      'Save it as UTF-8',
    ],
    'a comma too many': [strings('fr', '{"Play": "Jouer",}'), 'not valid JSON', 'no comma'],
    'a list': [strings('fr', ['Jouer']), 'not an object'],
    'a plural with no other': [
      strings('fr', { Play: { one: 'Jouer' } }),
      '"Play" is neither text nor a plural',
    ],
    'a translated placeholder': [strings('fr', { 'Play {n}': 'Jouer {nombre}' }), '{nombre}'],
    'no strings': ['<flow-strings lang="fr"></flow-strings>', 'Give it a src'],
    'a name for a tag': [strings('French', FRENCH), 'not a language tag'],
  };
  for (const [what, [markup, ...parts]] of Object.entries(MISTAKES))
    it(`reports ${what} once, and the game starts in the source text`, async () => {
      const { layer, $ } = await mount(`${markup}${stage('a', 'Play')}<footer>Play</footer>`, {
        language: 'fr',
      });
      await nextTask();
      expectError('<flow-strings', ...parts);
      expect([words(layer('a')), words($('footer'))]).to.eql(['Play', 'Play']);
    });

  it('fetches a file again when the network is back', async () => {
    const url = await serve('fr.json', '503');
    const { layer } = await mount(from(url) + stage('a', 'Play'), { language: 'fr' });
    expectError('503');
    await serve('fr.json', JSON.stringify(FRENCH), url);
    window.dispatchEvent(new Event('online'));
    await until(() => words(layer('a')) === 'Jouer');
  });
});
