import * as Phaser from 'phaser-3.90';
import { phaserSuite } from './phaser-suite.js';

phaserSuite(Phaser);
