import * as Phaser from 'phaser';
import { phaser } from '../../src/engines/phaser.js';
import { expectError, mount, nextTask, stage } from '../support/page.js';
import { phaserSuite } from './phaser-suite.js';

phaserSuite(Phaser);

it('a Phaser too old for the adapter is told to use flow-embed', async () => {
  const { flow } = await mount(stage('game'));
  // As much of Phaser 2's game as the adapter looks at.
  flow.lifetime.add(phaser({ isRunning: false, scale: {}, state: {} }));
  await nextTask();
  expectError('Phaser 3.16 or later', '<flow-embed');
});
