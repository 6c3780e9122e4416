import { expect } from 'chai';
import { describe, it } from 'node:test';
import { BUNDLES, sizeOf } from '../bench/sizes.js';

describe('size, minified and gzipped', () => {
  const MOST_KB = {
    'root, stage, substage and menu': 52.5,
    'all of stageflow': 96.5,
    'stageflow/core': 8.2,
    'stageflow/actors': 2,
    'stageflow/match': 6.5,
  };
  for (const [name, most] of Object.entries(MOST_KB)) {
    it(`of ${name} stays within ${most} kB`, async () =>
      expect(await sizeOf(BUNDLES[name])).to.be.at.most(most));
  }
});
