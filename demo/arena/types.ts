import type { Entity, Fighter as Basics, FightingGlobals, FightingPlayer, Match } from 'stageflow/match';
import type { Move, Pose } from './moves.js';
import type { Kind } from './roster.js';

/** What a fighter is trying to do in this step, whoever is in control of it. */
export interface Intent {
  move: number;
  jump: boolean;
  block: boolean;
  attack: boolean;
  special: boolean;
}

export const IDLE: Intent = { move: 0, jump: false, block: false, attack: false, special: false };

/** Fighters and their shots. `y` is the height above the roof. */
export interface Body extends Basics {
  kind: Kind;
  y: number;
  vx: number;
  vy: number;
  energy: number;
  intent: Intent;
  state: Move | null;
  tics: number;
  picture: Pose;
  /** The blow that it is dealing, until that lands or the move ends. */
  blow: 'jab' | 'launcher' | 'kick' | 'dash' | 'special' | null;
  /** Blows landed in a row. */
  combo: number;
  /** Steps for which an early press of attack still counts. */
  buffered: number;
}

export interface Arena {
  globals: FightingGlobals & { freeze: number; bestCombo: number };
  player: FightingPlayer;
  entity: Body;
}

export type Fighter = Entity<Arena>;
export type Bout = Match<Arena>;

/** Something for the player to see and hear. */
export interface Happening {
  name: 'hit' | 'heavy' | 'blocked' | 'swing' | 'jump' | 'cast' | 'knockout';
  x: number;
  y: number;
}
