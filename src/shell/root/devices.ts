import { listenToPads } from '../../input/gamepads.js';
import type { InputHost } from '../../input/host.js';
import { localPoint } from '../element/geometry.js';
import { onFocusLost } from '../element/pause-sources.js';
import { topGame } from '../element/roles.js';
import type { Shell } from '../element/shell.js';

/** The media query for a phone or a tablet. */
export const HANDHELD = '(hover: none) and (pointer: coarse)';

/** Starts hearing the pointer and pads. */
export function listenToDevices(shell: Shell & InputHost): void {
  const { input } = shell;
  const { presses } = input;
  const { lifetime } = shell.flow;
  if (matchMedia(HANDHELD).matches) presses.use('touch');
  input.pointer.start(lifetime);
  const followSuspension = listenToPads(input, shell, lifetime);
  onFocusLost(shell, lifetime.signal, () => {
    input.keyboard.releaseAll();
    presses.drop();
  });
  shell.subscribe('suspended', (suspended) => suspended && presses.drop());
  shell.subscribe('suspended', followSuspension);
}

/** Maps a point of the viewport by the game on top, or else to CSS pixels of the root. */
export function toGame(shell: Shell, clientX: number, clientY: number): { x: number; y: number } {
  return topGame(shell)?.toGame?.(clientX, clientY) ?? localPoint(shell.root, clientX, clientY);
}
