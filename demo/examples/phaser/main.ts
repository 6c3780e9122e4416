import { Game, WEBGL } from 'phaser';
import type { Stage } from 'stageflow';
import 'stageflow';
import { phaser, phaserScene } from 'stageflow/phaser';
import 'stageflow/theme.css';
import { Level } from './level.js';

const root = document.querySelector('flow-root')!;
const { canvas } = root.querySelector('flow-canvas')!;

// One game for the whole flow. Phaser starts its first scene itself, so that one is empty.
const game = new Game({
  type: WEBGL,
  canvas,
  width: 800,
  height: 450,
  backgroundColor: '#16304a',
  physics: { default: 'arcade', arcade: { gravity: { x: 0, y: 1400 } } },
  scene: [{ key: 'idle' }, Level],
});
root.flow.lifetime.add(phaser(game));

root.querySelector<HTMLElementTagNameMap['flow-stage']>('[name=game]')!.hooks = {
  enter({ level }, visit) {
    const won = (): unknown => visit.transition('title', { news: `Level ${level + 1} cleared!` });
    visit.add(phaserScene(game, 'level', { level, won }));
  },
} satisfies Stage<{ level: number }>;
