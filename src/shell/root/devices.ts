import { listenToPads } from '../../input/gamepads.js';
import type { InputHost } from '../../input/host.js';
import { listenToPointer } from '../../input/pointer.js';
import { topGame } from '../element/roles.js';
import type { Shell } from '../element/shell.js';

/** Starts hearing the pointer and pads. */
export function listenToDevices(shell: Shell & InputHost): void {
  const { input } = shell;
  const { presses } = input;
  const { lifetime } = shell.flow;
  if (matchMedia('(hover: none) and (pointer: coarse)').matches) presses.use('touch');
  listenToPointer(presses, shell, lifetime);
  listenToPads(input, shell, lifetime);
  lifetime.on(window, 'blur', () => presses.drop());
  shell.subscribe('suspended', (suspended) => suspended && presses.drop());
}

/** Maps a point of the viewport by the game on top, or else to CSS pixels of the root. */
export function toGame(shell: Shell, clientX: number, clientY: number): { x: number; y: number } {
  const game = topGame(shell);
  if (game?.toGame) return game.toGame(clientX, clientY);
  const box = shell.root.getBoundingClientRect();
  return { x: clientX - box.left, y: clientY - box.top };
}
