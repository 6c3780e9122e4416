// How an element tells its layer, or its root, what it is. Nothing in the shell looks for one by its tag.
import type { Stop } from '../../flow/types.js';
import type { Shell } from './shell.js';
import { encloses, hostOf, parentOf, shellOf } from './tree.js';

/**
 * - `menu`: its controls get the screen's focus, and keep their keys during play.
 * - `game`: it shows the game. Directly in a layer that has no menu, it marks that layer as play.
 * - `cutscene`: its layer is being watched, not played, and is of no more use once it has asked to move on.
 */
export type Role = 'menu' | 'game' | 'cutscene';

/** An element with the role `game`. If it can take focus, a play screen gives it that. */
export interface GameElement extends HTMLElement {
  /** The game's own window, if it runs in a frame. */
  readonly window?: Window | undefined;
  /** Where the keys that actions send are dispatched. */
  readonly keyTarget?: Element | undefined;
  /** Maps a point of the viewport to the game's own coordinates. */
  toGame?(clientX: number, clientY: number): { x: number; y: number };
}

// Kept on the nodes, under shared symbols, so that two copies of the kit agree and a layer need not be upgraded yet.
const ROLE = Symbol.for('stageflow.role');
const MEMBERS = Symbol.for('stageflow.members');
type Registered = HTMLElement & { [ROLE]?: Role | undefined; [MEMBERS]?: Set<Registered> };

const outdated = new Set<Shell | undefined>();

/** Once, when all of a screen's elements have come or gone. */
function updateSoon(shell: Shell | undefined): void {
  if (outdated.has(shell)) return;
  outdated.add(shell);
  queueMicrotask(() => outdated.delete(shell) && shell?.update());
}

/** Call as the element is connected, and call the result as it is disconnected. */
export function register(element: HTMLElement, role: Role): Stop {
  const host: Registered | undefined = hostOf(element);
  const shell = shellOf(host);
  (element as Registered)[ROLE] = role;
  if (host) (host[MEMBERS] ??= new Set()).add(element);
  updateSoon(shell);
  return () => {
    host?.[MEMBERS]?.delete(element);
    updateSoon(shell);
  };
}

/** The elements with a role in a layer, in the root outside its layers, or in some element of either. */
export function withRole(scope: HTMLElement, role: Role): HTMLElement[] {
  const host: Registered | undefined = hostOf(scope);
  return [...(host?.[MEMBERS] ?? [])].filter((member) => member[ROLE] === role && encloses(scope, member));
}

/** The top layer's game, or else the backdrop's. */
export function topGame({ root, top }: Shell): GameElement | undefined {
  return (
    (top && withRole(top.element, 'game')[0]) ??
    withRole(root, 'game').find(({ slot }) => slot === 'backdrop')
  );
}

/** The node, or its nearest ancestor, that has a role. */
export function closestWithRole(node: Element | null | undefined, role: Role): HTMLElement | undefined {
  while (node && (node as Registered)[ROLE] !== role) node = parentOf(node);
  return (node ?? undefined) as HTMLElement | undefined;
}
