import * as Phaser from 'phaser-3.17';
import { phaserSuite } from './phaser-suite.js';

phaserSuite(Phaser);
