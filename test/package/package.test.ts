import { expect } from 'chai';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { stageflow } from '../../src/tools/vite.js';
import { pack, project, run, write } from '../support/consumer.js';
import { arrive, atEnd, open, scratchFolder, serveFolder } from '../support/site.js';

const tarball = pack();
const user = project(tarball, [
  'vite',
  'typescript',
  'react',
  'react-dom',
  '@types/react',
  '@types/react-dom',
  'vue',
]);
const SCRIPT = 'node_modules/stageflow/dist/stageflow.min.js';

const FLOW = `<flow-root name="packed">
  <flow-stage name="title"><template><flow-menu>
    <button>Nothing</button><button data-flow-to="results" data-flow-data='{"score": 7}'>Play</button>
  </flow-menu></template></flow-stage>
  <flow-stage name="results" backtracks effect="fade"><template><p>Score: <b data-flow-text="score"></b></p></template></flow-stage>
</flow-root>`;

async function playThrough(page) {
  await page.getByRole('button', { name: 'Nothing' }).and(page.locator(':focus')).waitFor();
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  await page.getByText('Score: 7').waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Play' }).and(page.locator(':focus')).waitFor();
}

describe('the packed tarball', () => {
  it('is clean by publint and by Are The Types Wrong', () => {
    expect(run('.', `npx publint run "${tarball}" --strict`)).to.contain('All good');
    run('.', `npx attw "${tarball}" --profile esm-only --exclude-entrypoints theme.css stageflow.min.js`);
  });

  it('has entries that all load in plain Node', () => {
    const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
    const elements = readdirSync('components').flatMap((file) =>
      file.startsWith('flow-') ? `./components/${file.replace('.ts', '.js')}` : [],
    );
    // The PixiJS adapter loads its engine, which this project does not have.
    const entries = [
      ...Object.keys(exports).filter((name) => !/\*|json|css|min|pixi/.test(name)),
      ...elements,
    ];
    write(user, {
      'load.js': `${entries.map((name) => `import 'stageflow${name.slice(1)}';`).join('\n')} console.log('loaded');`,
    });
    expect(run(user, 'node load.js')).to.equal('loaded\n');
  });

  it('has types that infer names and data, and have no any', () => {
    cpSync('test/package/apps', join(user, 'apps'), { recursive: true });
    const compilerOptions = {
      strict: true,
      noEmit: true,
      jsx: 'react-jsx',
      module: 'preserve',
      target: 'es2022',
      types: [],
    };
    run(write(user, { 'tsconfig.json': JSON.stringify({ compilerOptions, include: ['apps'] }) }), 'npx tsc');
    expect(
      run(
        user,
        `grep -rnE --include='*.d.ts' '(:|<|\\||=>|=) ?any\\b' node_modules/stageflow/dist | grep -v ' \\* ' || true`,
      ),
    ).to.equal('');
  });

  for (const app of ['react.tsx', 'vue.ts', 'lit.ts']) {
    it(`runs in an app that owns its menus: ${app}`, async () => {
      const page = `<!doctype html><main></main><script type="module" src="./${app}"></script>`;
      const folder = write(join(user, app), {
        'index.html': page,
        [app]: readFileSync(`test/package/apps/${app}`),
      });
      run(folder, `npx vite build "${folder}" --base ./`);
      await playThrough(await open(await serveFolder(join(folder, 'dist'))));
    });
  }

  it('makes a game of one HTML file, from file:// and with no network', async () => {
    const folder = write(scratchFolder(), {
      'game.html': `<!doctype html><meta charset="utf-8"><script>${readFileSync(join(user, SCRIPT), 'utf8')}</script>${FLOW}`,
    });
    const page = await open(pathToFileURL(join(folder, 'game.html')).href, { offline: true });
    await playThrough(page);
    const seen = await page.evaluate(() => [
      typeof Stageflow.Flow,
      typeof Stageflow.audio,
      document.querySelector('flow-root').offsetHeight === innerHeight,
    ]);
    expect(seen).to.eql(['function', 'function', true]);
  });

  it('has a script that reads the same in any encoding', () => {
    expect(readFileSync(join(user, SCRIPT)).every((byte) => byte < 128)).to.equal(true);
  });

  it('runs every element under a strict Content Security Policy with Trusted Types', async () => {
    const everything = `<flow-substage name="all"><template>
      <flow-canvas width="64" height="64"></flow-canvas><flow-splash duration="99s">A</flow-splash><flow-credits duration="99s" skip="hold">B</flow-credits>
      <flow-rebind></flow-rebind><flow-prompt action="up"></flow-prompt><flow-fullscreen></flow-fullscreen>
      <flow-settings><input name="a"></flow-settings><button data-flow-to="bye" data-flow-confirm>Quit</button>
    </template></flow-substage><flow-stage name="bye"><flow-quit></flow-quit></flow-stage><flow-touch></flow-touch><flow-loading></flow-loading></flow-root>`;
    const folder = write(scratchFolder(), {
      'index.html': `<!doctype html><script src="kit.js"></script>${FLOW.replace('</flow-root>', everything)}`,
      'kit.js': readFileSync(join(user, SCRIPT)),
    });
    const policy =
      "default-src 'none'; script-src 'self'; img-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html";
    const page = await open(await serveFolder(folder, { 'content-security-policy': policy }));
    await playThrough(page);
    await page.evaluate(() => document.querySelector('flow-root').flow.pushSubstage('all'));
    await page.getByRole('button', { name: 'Quit' }).press('Enter');
    await page.getByRole('button', { name: 'OK' }).click();
    await page.getByText('Thanks for playing!').waitFor();
  });
});

for (const version of [6, 7]) {
  it(`runs in Vite ${version}, which has nothing to warn of`, async () => {
    const folder = write(project(tarball), {
      'index.html': `<!doctype html><script type="module">import 'stageflow';</script>${FLOW.replace('name="title"', '$& src="./title.js"')}`,
      'title.js': 'export default {};',
    });
    run(folder, `npm install --no-audit --no-fund --prefer-offline vite@${version}`);
    const vite = await import(pathToFileURL(join(folder, 'node_modules/vite/dist/node/index.js')).href);
    const warnings = [];
    const server = await vite.createServer({
      root: folder,
      plugins: [stageflow()],
      customLogger: { ...vite.createLogger('silent'), warn: (text) => warnings.push(text) },
      server: { host: '127.0.0.1', port: 0 },
    });
    atEnd(() => server.close());
    await playThrough(await open((await server.listen()).resolvedUrls.local[0]));
    expect(warnings).to.eql([]);
  });
}

it('installs beside older engines and an older Vite', () => {
  const folder = write(scratchFolder(), { 'package.json': '{ "private": true }' });
  const older = 'phaser@3.90 pixi.js@7 three@0.150 vite@5';
  run(folder, `npm install --no-audit --no-fund --prefer-offline --package-lock-only ${older} "${tarball}"`);
  expect(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).dependencies).to.have.property(
    'stageflow',
  );
});

it('installs from a git URL, which builds it', async () => {
  const repository = scratchFolder();
  run(
    '.',
    `git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "${repository}"`,
  );
  run(
    repository,
    'git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm copy',
  );
  const folder = write(project(`git+${pathToFileURL(repository).href}`, ['vite']), {
    'index.html': `<!doctype html><script type="module">import 'stageflow';</script>${FLOW}`,
  });
  run(folder, 'npx vite build --base ./');
  const page = await open(await serveFolder(join(folder, 'dist')));
  await arrive(page, 'title');
  await playThrough(page);
});
