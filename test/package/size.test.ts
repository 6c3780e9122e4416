import { expect } from 'chai';
import { describe, it } from 'node:test';
import { BUNDLES, sizeOf } from '../bench/sizes.js';

describe('size, minified and gzipped', () => {
  const MOST_KB = {
    'root, stage, substage and menu': 30.2,
    'all of stageflow': 45.6,
    'stageflow/core': 7.3,
    'stageflow/actors': 2,
    'stageflow/match': 5.3,
  };
  for (const [name, most] of Object.entries(MOST_KB)) {
    it(`of ${name} stays within ${most} kB`, async () =>
      expect(await sizeOf(BUNDLES[name])).to.be.at.most(most));
  }
});
