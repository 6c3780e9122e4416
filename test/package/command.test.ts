import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { KIT_STRINGS } from '../../cli/check/kit-strings.js';
import { parseKeys } from '../../cli/wrap/keys.js';
import { checkFlow } from '../../src/tools/check.js';
import { brokenRules, gameIn, OLD_GAME, OLD_SCRIPT, previewOf, stageflow } from '../support/command.js';
import { pack, project, run, write } from '../support/consumer.js';
import { padPlayer, plugPad } from '../support/e2e-players.js';
import { arrive, inspect, open, PHONE, scratchFolder, serveFolder } from '../support/site.js';

const GAME = { 'mon jeu é/index.html': OLD_GAME, 'mon jeu é/js/main é.js': OLD_SCRIPT };
const read = (...path) => readFileSync(join(...path), 'utf8');
const filesOf = (folder) => readdirSync(folder, { recursive: true }).map(String).sort();
const unzip = (file) => unzipSync(readFileSync(file));
const user = project(pack());

describe('wrap, from the packed package', () => {
  write(user, GAME);
  run(user, 'npx stageflow wrap "mon jeu é" --out release --size 320x200 --portal youtube');
  const unpacked = write(scratchFolder(), unzip(join(user, 'release.zip')));
  const command = join(user, 'node_modules/.bin/stageflow');
  const inGame = "document.querySelector('flow-embed')?.window";

  it('writes one short page, whose flow is sound', () => {
    expect(filesOf(unpacked)).to.eql([
      'game',
      'game/index.html',
      'game/js',
      'game/js/main é.js',
      'index.html',
      'stageflow.min.js',
    ]);
    expect([
      checkFlow(read(unpacked, 'index.html')),
      read(unpacked, 'index.html').split('\n').length < 80,
    ]).to.eql([[], true]);
  });

  it('gives a zip that plays by pad in preview, and keeps its score on the portal', async () => {
    const page = await open(await previewOf(unpacked, 'youtube', command), { prepare: plugPad });
    await page.getByLabel('Next ad').selectOption('none');
    const game = await gameIn(page);
    const pad = padPlayer(game);
    await arrive(game, 'title');
    expect(await game.locator('h1').textContent()).to.equal(`Bob's <b>Big</b> & "Bad" Café`);
    await pad.choose('Play');
    await game.waitForFunction(
      `${inGame}?.frames_ > 2 && !document.querySelector('flow-root').flow.snapshot.loading`,
    );
    for (const action of ['confirm', 'left', 'pause']) await pad.press(action);
    expect(await game.evaluate(`[...${inGame}.keys]`)).to.eql([32, 37]);
    await pad.choose('Options');
    await inspect(page, 'preview');
    await page.waitForFunction("/best\\W+2/.test(sessionStorage.getItem('youtube data'))");
    expect(await brokenRules(page)).to.eql([]);
  });

  it('and by touch', async () => {
    const page = await open(await previewOf(unpacked, 'itch', command), PHONE);
    const game = await gameIn(page);
    await game.getByRole('button', { name: 'Play' }).tap();
    await game.waitForFunction(`${inGame}?.frames_ > 2`);
    await game.getByRole('button', { name: 'X', exact: true }).tap();
    expect(await game.evaluate(`[...${inGame}.keys]`)).to.eql([88]);
    await game.getByRole('button', { name: 'Pause' }).tap();
    await arrive(game, 'game/pause');
  });
});

describe('wrap', () => {
  it('for YouTube, gives a game that keeps its old encoding, reloads itself and goes to its other pages', async () => {
    const old = (text) => Buffer.from(text, 'latin1');
    const folder = write(scratchFolder(), {
      'game/index.html': old(
        '<meta charset=windows-1252><p>Café</p><script src="a.js"></script><button onclick="location.reload()">Again</button><a href="b/two.html">On</a>',
      ),
      'game/a.js': old('document.write("Déjà " + (parent.loads = (parent.loads || 0) + 1))'),
      'game/b/two.html': '<p>Second</p><img src="https://outside.invalid/a.png">',
    });
    stageflow(folder, 'wrap', 'game', '--out', 'out', '--portal', 'youtube');
    const page = await open(await previewOf(join(folder, 'out'), 'youtube'), {
      expected: /Content Security Policy/,
    });
    await page.getByLabel('Next ad').selectOption('none');
    const shell = await gameIn(page);
    const game = shell.frameLocator('iframe');
    await shell.getByRole('button', { name: 'Play' }).click();
    await game.getByText('Café').waitFor();
    await game.getByText('Again').click();
    await game.getByText('Déjà 2').waitFor();
    await game.getByText('On').click();
    await game.getByText('Second').waitFor();
    await page.getByRole('log').getByText('outside.invalid').waitFor();
  });

  it('leaves the game as it is, and leaves out dot files, node_modules and links that lead out', () => {
    const folder = write(scratchFolder(), {
      'secret.txt': 'secret',
      ...Object.fromEntries(
        ['Play #1.htm', '.env', '.git/config', 'node_modules/a/index.html', 'art/a.png'].map((name) => [
          `game/${name}`,
          'x',
        ]),
      ),
    });
    const links = {
      out: '../secret.txt',
      up: '..',
      env: '.env',
      'art/loop': '..',
      'art/b.png': 'a.png',
      broken: 'none',
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, 'game', name));
    const listing = () => run(folder, 'find game -printf "%p %s %T@\\n" | sort');
    const before = listing();
    const { stderr } = stageflow(folder, 'wrap', 'game', '--out', 'a/b/');
    expect(Object.keys(unzip(join(folder, 'a/b.zip')))).to.eql([
      'game/Play #1.htm',
      'game/art/a.png',
      'game/art/b.png',
      'index.html',
      'stageflow.min.js',
    ]);
    expect([listing(), stderr.match(/is left out/g).length]).to.eql([before, 5]);
    expect(read(folder, 'a/b/index.html'))
      .to.contain('src="game/Play%20%231.htm"')
      .and.to.contain('<h1>game</h1>');
  });

  const TITLES = {
    'Windows-1252': Buffer.from('<TITLE> Café\r\n $&amp; {{stick}}</TITLE>', 'latin1'),
    'UTF-16': Buffer.from('\ufeff<title>Café $&amp; {{stick}}</title>', 'utf16le'),
    'a byte order mark': '\ufeff<svg><title>Icon</title></svg><title>Caf&eacute; $&amp; {{stick}}</title>',
  };
  for (const [how, page] of Object.entries(TITLES))
    it(`takes the name from a page with ${how}`, () => {
      const folder = write(scratchFolder(), { 'game/a.html': page, 'game/b.html': '' });
      stageflow(folder, 'wrap', 'game/a.html', '--out', 'out');
      expect(read(folder, 'out/index.html')).to.contain('<h1>Café $&amp; {{stick}}</h1>');
    });

  it("warns of other hosts, paths from the top of the site, and a portal's limits", () => {
    const folder = write(scratchFolder(), {
      'game/index.html':
        '<script src=//ads.example.com/a.js></script><script src="/assets/main.js"></script><a href="https://me.example.com/">Me</a><img src="A.css"><img src="a.css">.',
      'game/a.css': `${' '.repeat(65_520)}@import url("https://fonts.example.com/css?family=A");`,
      'game/a.js': '// https://docs.example.com/a.js\n',
      ...Object.fromEntries(Array.from({ length: 1500 }, (_, i) => [`game/levels/${i}.txt`, ''])),
    });
    const warnings = stageflow(folder, 'wrap', 'game', '--out', 'out', '--portal', 'CrazyGames')
      .stderr.trim()
      .split('\n');
    expect(warnings).to.have.length(5);
    for (const [i, part] of [
      'loads A.css',
      'fonts.example.com.',
      'ads.example.com.',
      '/assets/main.js',
      '1505 files, and CrazyGames takes 1500',
    ].entries())
      expect(warnings[i]).to.contain(part);
  });

  it('takes 200 MB in bounded memory, and shows progress', () => {
    const folder = write(scratchFolder(), {
      'game/index.html': '',
      'peak.cjs': "process.on('exit', () => console.log('peak', process.resourceUsage().maxRSS))",
    });
    const piece = randomBytes(1e6);
    for (let i = 0; i < 200; i++)
      appendFileSync(join(folder, 'game', i % 10 ? 'music.ogg' : 'engine.js'), piece);
    const said = run(
      folder,
      `node -r ./peak.cjs "${join(user, 'node_modules/.bin/stageflow')}" wrap game --out out 2>&1`,
    );
    expect(said).to.contain('Zipping 200.').and.to.contain('100%');
    expect(Number(/peak (\d+)/.exec(said)[1])).to.be.below(180_000);
  });

  const KEYS = {
    'arrows Space': 'up ArrowUp,left ArrowLeft,down ArrowDown,right ArrowRight,space Space Space south',
    'a, d, jump = W, Fire:shift': 'left KeyA,right KeyD,jump KeyW Jump south,fire ShiftLeft Fire west',
    'left right A D pause=P':
      'left ArrowLeft,right ArrowRight,a KeyA A south,d KeyD D west,pause-keyp KeyP Pause east',
  };
  for (const [text, actions] of Object.entries(KEYS))
    it(`reads --keys "${text}"`, () =>
      expect(
        parseKeys(text)
          .map((action) => Object.values(action).join(' '))
          .join(),
      ).to.equal(actions));
});

describe('the command says what is wrong, and writes nothing, for', () => {
  const folder = write(scratchFolder(), {
    'game/index.html': '',
    'several/a.html': '',
    'several/b.html': '',
    'empty/main.js': '',
    'shelled/index.html': '<flow-root>',
    'taken/mine.txt': '',
    'source/index.html': "<script type=module>import 'stageflow';</script>",
    'old.zip': '',
  });
  symlinkSync('game', join(folder, 'alias'));
  const MISUSES = {
    'wrap game': '--out release',
    'wrap game --out': 'needs a value',
    'wrap absent --out out': 'There is no absent',
    'wrap old.zip --out out': 'unzipped',
    'wrap empty --out out': 'no HTML page',
    'wrap several --out out': 'a.html, b.html',
    'wrap shelled --out out': 'has a shell already',
    'wrap game --out taken': 'nothing is overwritten',
    'wrap game --out old': 'old.zip is there already',
    'wrap game --out game/out': "inside the game's folder",
    'wrap game --out alias/deep/out': "inside the game's folder",
    'wrap game --out out --size big': '800x600',
    'wrap game --out out --keys Spcae': 'mean "Space"',
    'wrap game --out out --keys X Z': 'Put quotes',
    'wrap game --out out --portal steam': 'poki, crazygames',
    'wrap game --ouput out': 'no option --ouput',
    'warp game': 'mean "wrap"',
    'new taken': 'nothing is overwritten',
    'preview empty': 'no index.html',
    'zip game --out game/a.zip': 'outside the folder',
    'zip game --out old.zip': 'not written by stageflow',
    'zip source': 'Build it',
    'check game': 'no <flow-root>',
  };
  for (const [line, part] of Object.entries(MISUSES))
    it(line, () => {
      const before = filesOf(folder);
      const { status, stderr } = stageflow(folder, ...line.split(' '));
      expect(stderr).to.contain(part).and.not.to.contain('    at ');
      expect([status, filesOf(folder)]).to.eql([1, before]);
    });
});

it('--help has every command', () => {
  expect(
    run(user, 'npx stageflow --help')
      .match(/^stageflow \w+/gm)
      .join(),
  ).to.equal(['new', 'wrap', 'preview', 'zip', 'check', 'strings'].map((name) => `stageflow ${name}`).join());
});

it('new gives a game that builds to a zip, with nothing more to set up', async () => {
  run(user, 'npx stageflow new "Été <2>" && cd "Été <2>" && npm run build && npm run build');
  expect(existsSync(join(user, 'Été <2>/ete-2.zip'))).to.equal(true);
  const page = await open(await serveFolder(write(scratchFolder(), unzip(join(user, 'Été <2>/ete-2.zip')))), {
    prepare: plugPad,
  });
  await arrive(page, 'title');
  expect(await page.locator('h1').textContent()).to.equal('Été <2>');
  await inspect(page, 'new-title');
  await padPlayer(page).choose('Play');
  await page.getByText('You caught 0').waitFor();
});

it('preview serves its folder, to this machine, and nothing else', async () => {
  const folder = write(scratchFolder(), {
    'secret.txt': 'secret',
    'site/index.html': '',
    'site/.env': 'secret',
    'site/a b.mp3': 'abcdef',
  });
  symlinkSync('../secret.txt', join(folder, 'site/link.txt'));
  const { hostname, port } = new URL(await previewOf(join(folder, 'site'), 'poki'));
  const statusOf = (path, headers) =>
    new Promise((resolve) =>
      request({ hostname, port, path, headers }, (response) => resolve(response.resume().statusCode)).end(),
    );
  expect([hostname, await statusOf('/play/a%20b.mp3', { range: 'bytes=1-2' })]).to.eql(['127.0.0.1', 206]);
  const paths = [
    '../secret.txt',
    '..%2fsecret.txt',
    '%2e%2e/secret.txt',
    'link.txt',
    '.env',
    '%00',
    '%',
    '../stand-in/..%2fmain.js',
  ];
  for (const path of paths) expect(await statusOf(`/play/${path}`), path).to.be.oneOf([400, 404]);
  expect(await statusOf('/play/', { host: 'other.invalid' })).to.equal(403);
});

describe('check and strings', () => {
  const folder = write(scratchFolder(), {
    'index.html': `<html lang="en"><flow-root>
      <flow-strings lang="fr" src="fr.json"></flow-strings><flow-strings lang="de" src="de.json"></flow-strings>
      <flow-stage name="a"><template><h1 translate="no">Name</h1><p>Level <b data-flow-text="n">None</b></p>
      <template data-flow-each="x in y"><button title="Go" data-flow-to="b" data-flow-confirm="Sure?">Quit</button></template></template></flow-stage>`,
    'public/fr.json':
      '\ufeff{ "Level {n}": "Niveau {n}", "None": "Aucun", "Go": "Va", "Quit": "", "Sure?": "Sûr ?", "Cancel": "Non", "OK": "Oui" }',
  });

  it('list the keys of a page', () =>
    expect(Object.keys(JSON.parse(stageflow(folder, 'strings', 'index.html').stdout))).to.eql([
      'Level {n}',
      'Go',
      'Quit',
      'None',
      'Sure?',
      'Cancel',
      'OK',
    ]));

  it('find a broken flow, a missing translation and a missing file', () => {
    const { status, stdout } = stageflow(folder, 'check', 'index.html');
    expect(status).to.equal(1);
    expect(stdout).to.match(
      /^index.html:4 .*leads nowhere.*\n.*:2 .*no file de.json.*\n.*:2 .*no translation of "Quit".\n3 problems/,
    );
  });

  it('find nothing in Firefly', () =>
    expect(stageflow('.', 'check', 'demo/examples/menus').stdout).to.equal('No problems.\n'));

  it("know the kit's strings that its code and its guide have", () => {
    const code = run('.', 'cat $(git ls-files --cached --others --exclude-standard components src)');
    const strings = Object.values(KIT_STRINGS).flat();
    expect(strings.filter((text) => !code.includes(`'${text}'`) && !text.startsWith('Press any'))).to.eql([]);
    expect(strings.filter((text) => !read('docs/languages.md').includes(`\`${text}\``))).to.eql([]);
  });
});
