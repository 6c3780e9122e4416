import { expect } from 'chai';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path/posix';
import { describe, it } from 'node:test';
import { sizeOf } from '../bench/sizes.js';
import { run, write } from '../support/consumer.js';
import { scratchFolder } from '../support/site.js';

const read = (file) => readFileSync(file, 'utf8');
const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true }).flatMap((file) =>
    file.endsWith('.ts') ? join(folder, file) : [],
  );

/** Every way to name a module: `from`, an import for its effects, a dynamic one and an augmentation. */
const IMPORT = /^(?:[^'"`\n]*\bfrom |import |declare module |.*\bimport\()'([^']+)'/gm;
const importsOf = (file) =>
  [...read(file).matchAll(IMPORT)].map(([, name]) =>
    name.startsWith('.') ? join(dirname(file), name).replace(/\.js$/, '.ts') : name,
  );

/** The imports that begin with none of the prefixes that their file is allowed. */
const strays = (files, allowed) =>
  files.flatMap((file) =>
    importsOf(file).flatMap((name) =>
      allowed(file).some((start) => name.startsWith(start)) ? [] : `${file} → ${name}`,
    ),
  );

describe('imports', () => {
  it('run one way between folders, and reach only the packages that each may use', () => {
    const shell = (...folders) => [
      'src/flow/',
      'src/storage/',
      'src/input/',
      ...folders.map((name) => `src/shell/${name}/`),
    ];
    const MAY_IMPORT = {
      'src/flow/': [],
      'src/storage/': ['src/flow/'],
      'src/input/': ['src/flow/', 'src/storage/'],
      'src/shell/markup/': ['src/flow/'],
      'src/shell/element/': [
        ...shell('markup'),
        'src/engines/volume.ts',
        'src/engines/audio.ts',
        '@lit/reactive-element',
        'lit/html.js',
      ],
      'src/shell/focus/': shell('element'),
      'src/shell/data/': shell('markup', 'element'),
      'src/shell/layers/': [...shell('markup', 'element', 'focus', 'data'), '@lit/reactive-element'],
      'src/shell/requests/': shell('markup', 'element', 'focus', 'data', 'layers'),
      'src/shell/root/': shell('markup', 'element', 'focus', 'data', 'layers', 'requests'),
      'src/tools/': ['src/flow/', 'src/shell/markup/', 'parse5', 'vite', 'node:'],
      'src/actors/': ['src/flow/'],
      'src/match/': ['src/flow/'],
      'src/engines/phaser/': ['src/flow/', 'src/engines/', 'phaser'],
      'src/engines/': ['src/flow/', 'phaser', 'pixi.js', 'three'],
    };
    const allowed = (file) => [`${dirname(file)}/`, ...MAY_IMPORT[`${dirname(file)}/`]];
    expect(strays(sourcesIn('src'), allowed)).to.eql([]);
  });

  it('make no circle in the shell or in input, even of types', () => {
    const left = new Set([...sourcesIn('src/shell'), ...sourcesIn('src/input')]);
    for (let before; before !== left.size;) {
      before = left.size;
      for (const file of left) if (!importsOf(file).some((name) => left.has(name))) left.delete(file);
    }
    expect([...left]).to.eql([]);
  });
});

describe('the kit has no privileges', () => {
  const CORE = /^components\/(flow-(root|stage|substage)|index|jsx|standalone)\.ts$/;
  const optional = sourcesIn('components').filter((file) => !CORE.test(file));
  const ENTRIES = {
    'src/shell/element/index': 'stageflow/element',
    'src/flow/index': 'stageflow/core',
    'src/tools/check': 'stageflow/check',
  };

  it('its optional elements import only the public entries, Lit and each other', () => {
    const allowed = (file) => [
      ...['src/shell/element/index.ts', 'src/flow/index.ts', 'components/', 'lit', '@lit/'],
      ...(file.includes('devtools') ? ['src/tools/check.ts', '@dagrejs/dagre'] : []),
    ];
    expect(strays(optional, allowed)).to.eql([]);
  });

  it('they compile against the published types, which have no internal members', () => {
    const asUser = (file) =>
      read(file)
        .replace(/'(?:\.\.\/)+(src\/.*)\.js'/g, (_, path) => `'${ENTRIES[path]}'`)
        .replace(/^declare global[^]*/m, '')
        .replaceAll("'./flow-root.js'", "'stageflow/components/flow-root.js'");
    const compilerOptions = { ...JSON.parse(read('tsconfig.json')).compilerOptions, outDir: 'out' };
    const folder = write(scratchFolder(), {
      ...Object.fromEntries(optional.map((file) => [file, asUser(file)])),
      'package.json': read('package.json'),
      'tsconfig.json': JSON.stringify({ compilerOptions, include: ['components'] }),
    });
    for (const name of ['node_modules', 'dist']) symlinkSync(resolve(name), join(folder, name));
    expect(run(folder, 'npx tsc --noEmit --emitDeclarationOnly false')).to.equal('');
  });

  it('the root names none of them', () => {
    const tags = optional.flatMap((file) => /^define\('(.*?)'/m.exec(read(file))?.[1] ?? []);
    const code = [...sourcesIn('src/shell'), ...sourcesIn('src/input'), 'components/flow-root.ts'].map(
      (file) => read(file).replace(/\/\*[^]*?\*\/|\/\/.*/g, ''),
    );
    // The menu ships with the root, for the confirm dialog; and errors say how to declare an action and how to have ads.
    const named = tags.filter((tag) => code.some((text) => new RegExp(`${tag}(?![\\w-])`).test(text)));
    expect([tags.length > 10, named]).to.eql([true, ['flow-action', 'flow-menu', 'flow-portal']]);
  });

  it('nothing in src defines an element, and stageflow/element has no side effects', async () => {
    expect(sourcesIn('src').filter((file) => /^define\(/m.test(read(file)))).to.eql([]);
    expect(await sizeOf("export { visitOf } from 'stageflow/element'")).to.be.below(0.3);
  });
});
