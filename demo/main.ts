import 'stageflow';
import { audio } from 'stageflow/audio';
import { drawScenery } from './arena/scenery.js';
import { playMusic, Sounds } from './arena/sound.js';

declare global {
  interface FlowContext {
    sounds: Sounds;
  }
  interface FlowSettingValues {
    shake: boolean;
    skill: string;
    skin: string;
    dummy: string;
  }
}

const root = document.querySelector('flow-root')!;
const backdrop = root.querySelector('flow-canvas')!;
const { lifetime } = root.flow;

const music = audio({ volume: 'music' });
const effects = audio({ volume: 'effects' });
lifetime.add(music);
lifetime.add(effects);
playMusic(music);

const sounds = (root.context.sounds = new Sounds(effects));
lifetime.on(root, 'flow-menu-move', () => sounds.play('move'));
lifetime.on(root, 'flow-menu-confirm', () => sounds.play('confirm'));
lifetime.on(root, 'flow-menu-back', () => sounds.play('back'));

lifetime.on(backdrop, 'flow-resize', () => drawScenery(backdrop.canvas));
root.settings.subscribe('skin', (skin) => {
  root.dataset['skin'] = skin;
  drawScenery(backdrop.canvas);
});
