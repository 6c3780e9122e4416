import { expect } from 'chai';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { BUNDLES, sizeOf } from '../bench/sizes.js';

describe('size, minified and gzipped', () => {
  const MOST_KB = {
    'root, stage, substage and menu': 25.9,
    'all of stageflow': 41.4,
    'stageflow/core': 6.9,
    'stageflow/actors': 2,
    'stageflow/match': 5.2,
  };
  for (const [name, most] of Object.entries(MOST_KB)) {
    it(`of ${name} stays within ${most} kB`, async () =>
      expect(await sizeOf(BUNDLES[name])).to.be.at.most(most));
  }
});

it('imports run one way, and nothing in src defines an element', () => {
  const below = ['flow', 'settings', 'input', 'shell'];
  const MAY_IMPORT = {
    flow: [],
    settings: ['flow'],
    input: ['flow', 'settings'],
    shell: below,
    tools: below,
    actors: ['flow'],
    match: ['flow'],
    engines: ['flow'],
  };
  const strays = readdirSync('src').flatMap((folder) =>
    readdirSync(`src/${folder}`).flatMap((file) => {
      const source = readFileSync(`src/${folder}/${file}`, 'utf8');
      const imported = [...source.matchAll(/from '\.\.\/([^/]+)\//g)].map(([, name]) => name);
      return /^define\(/m.test(source) || imported.some((name) => !MAY_IMPORT[folder].includes(name))
        ? `${folder}/${file}`
        : [];
    }),
  );
  expect(strays).to.eql([]);
});
