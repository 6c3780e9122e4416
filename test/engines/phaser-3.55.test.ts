import * as Phaser from 'phaser-3.55';
import { phaserSuite } from './phaser-suite.js';

phaserSuite(Phaser);
