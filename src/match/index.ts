export {
  fightingMatch,
  type FightingConfig,
  type FightingGlobals,
  type FightingPlayer,
  type Fighter,
} from './fighting.js';
export { Match } from './match.js';
export type * from './types.js';
