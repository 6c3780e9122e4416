import { listenToPads } from '../../input/gamepads.js';
import type { InputHost } from '../../input/host.js';
import { listenToKeyboard } from '../../input/keyboard.js';
import { listenToPointer } from '../../input/pointer.js';
import { withRole, type GameElement } from '../element/roles.js';
import type { Shell } from '../element/shell.js';

/** Starts hearing the keyboard, the pointer and pads. */
export function listenToDevices(shell: Shell & InputHost): void {
  const { input } = shell;
  const { presses } = input;
  const { lifetime } = shell.flow;
  if (matchMedia('(hover: none) and (pointer: coarse)').matches) presses.use('touch');
  listenToKeyboard(input, shell, lifetime);
  listenToPointer(presses, shell, lifetime);
  listenToPads(input, shell, lifetime);
  lifetime.on(window, 'blur', () => presses.drop());
  shell.subscribe('suspended', (suspended) => suspended && presses.drop());
}

/** Maps a point of the viewport by the top layer's game, or else the backdrop's, or else to CSS pixels of the root. */
export function toGame({ root, top }: Shell, clientX: number, clientY: number): { x: number; y: number } {
  const game: GameElement | undefined =
    (top && withRole(top.element, 'game')[0]) ??
    withRole(root, 'game').find(({ slot }) => slot === 'backdrop');
  if (game?.toGame) return game.toGame(clientX, clientY);
  const box = root.getBoundingClientRect();
  return { x: clientX - box.left, y: clientY - box.top };
}
