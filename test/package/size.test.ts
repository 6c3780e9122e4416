import { expect } from 'chai';
import { describe, it } from 'node:test';
import { BUNDLES, sizeOf } from '../bench/sizes.js';

describe('size, minified and gzipped', () => {
  const MOST_KB = {
    'root, stage, substage and menu': 52.5,
    'all of stageflow': 96,
    'stageflow/core': 8.1,
    'stageflow/actors': 2,
    'stageflow/match': 5.4,
  };
  for (const [name, most] of Object.entries(MOST_KB)) {
    it(`of ${name} stays within ${most} kB`, async () =>
      expect(await sizeOf(BUNDLES[name])).to.be.at.most(most));
  }
});
