import { StateTable, type TableState } from 'stageflow/actors';
import type { Body } from './types.js';

export type Pose =
  | 'stand'
  | 'dip'
  | 'jump'
  | 'guard'
  | 'wind'
  | 'punch'
  | 'upper'
  | 'kick'
  | 'cast'
  | 'hurt'
  | 'down'
  | 'cheer';

const ACTIONS = {
  rest: (body: Body) => (body.blow = null),
  jab: (body: Body) => Object.assign(body, { blow: 'jab', vx: body.facing * 5 }),
  launch: (body: Body) => Object.assign(body, { blow: 'launcher', vx: body.facing * 6 }),
  kick: (body: Body) => Object.assign(body, { blow: 'kick', vx: body.facing * 7, vy: Math.min(body.vy, -4) }),
  dash: (body: Body) => Object.assign(body, { blow: 'dash', vx: body.facing * 30 }),
  cast: (body: Body) => (body.kind === 'gale' ? moves.enter(body, 'dash') : (body.blow = 'special')),
};

const MOVES = {
  stand: { picture: 'stand', tics: 18, action: 'rest', next: 'breathe' },
  breathe: { picture: 'dip', tics: 18, next: 'stand' },
  jump: { picture: 'jump', tics: -1, action: 'rest' },
  block: { picture: 'guard', tics: -1, action: 'rest' },
  jab: { picture: 'wind', tics: 4, action: 'rest', next: 'jabHit' },
  jabHit: { picture: 'punch', tics: 5, action: 'jab', next: 'jabEnd' },
  jabEnd: { picture: 'dip', tics: 10, action: 'rest', next: 'stand' },
  launcher: { picture: 'wind', tics: 6, action: 'rest', next: 'launcherHit' },
  launcherHit: { picture: 'upper', tics: 8, action: 'launch', next: 'recover' },
  kick: { picture: 'kick', tics: 16, action: 'kick', next: 'jump' },
  special: { picture: 'wind', tics: 13, action: 'rest', next: 'cast' },
  cast: { picture: 'cast', tics: 10, action: 'cast', next: 'recover' },
  dash: { picture: 'punch', tics: 12, action: 'dash', next: 'recover' },
  recover: { picture: 'dip', tics: 16, action: 'rest', next: 'stand' },
  hurt: { picture: 'hurt', tics: 19, action: 'rest', next: 'stand' },
  floored: { picture: 'down', tics: 48, action: 'rest', next: 'stand' },
  out: { picture: 'down', tics: -1, action: 'rest' },
  cheer: { picture: 'cheer', tics: -1, action: 'rest' },
} as const satisfies Record<string, TableState<string, Pose>>;

export type Move = keyof typeof MOVES;

/** Every fighter's animation and timing, in sixtieths of a second. */
export const moves: StateTable<Move, Pose, keyof typeof ACTIONS, Body> = new StateTable(
  MOVES,
  (body: Body, action: keyof typeof ACTIONS): unknown => ACTIONS[action](body),
);
