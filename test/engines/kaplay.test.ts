import kaplay from 'kaplay';
import { kaplaySystem } from '../../demo/examples/kaplay/adapter.js';
import { conformance, tick } from './conformance.js';

// KAPLAY warns whenever it is started a second time, though the first has quit.
const { warn } = console;
console.warn = (...parts) => String(parts[0]).startsWith('KAPLAY already') || warn(...parts);

conformance("KAPLAY, by the guide's adapter", {
  drawsWhilePaused: true,
  own(visit, canvas, probe) {
    const k = kaplay({
      canvas,
      root: canvas.parentElement,
      global: false,
      background: [255, 0, 0],
      loadingScreen: false,
    });
    visit.add(kaplaySystem(k));
    k.onUpdate(() => tick(probe));
    k.onMousePress(() => probe.clicks++);
    probe.right = () => k.isKeyDown('right');
  },
});
