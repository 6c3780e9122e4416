import 'stageflow';
import 'stageflow/portal';
import { LanternFigure } from './arena/lantern-figure.js';
import { drawScenery } from './arena/scenery.js';

customElements.define('lantern-figure', LanternFigure);

const root = document.querySelector('flow-root')!;
const backdrop = root.querySelector('flow-canvas')!;

backdrop.addEventListener('flow-resize', () => drawScenery(backdrop.canvas));
root.settings.subscribe('skin', (skin) => {
  root.dataset['skin'] = skin;
  drawScenery(backdrop.canvas);
});
