import 'stageflow';
import 'stageflow/portal';
import { LanternFigure } from './arena/lantern-figure.js';
import { drawScenery } from './arena/scenery.js';

customElements.define('lantern-figure', LanternFigure);

// A link may start a fight. Its data is anyone's to write, so the game takes none.
const address = new URL(location.href);
address.searchParams.delete('data');
history.replaceState(history.state, '', address);

const root = document.querySelector('flow-root')!;
const backdrop = root.querySelector('flow-canvas')!;

backdrop.addEventListener('flow-resize', () => drawScenery(backdrop.canvas));
root.settings.subscribe('skin', (skin) => {
  root.dataset['skin'] = skin;
  drawScenery(backdrop.canvas);
});
