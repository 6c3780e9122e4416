import { FIGHTING_RULES } from './fighting.js';
import { Match as BareMatch } from './match.js';
import type { AnyShape, MatchInit, MatchOptions, Shape } from './types.js';

export {
  fightingMatch,
  type FightingConfig,
  type FightingGlobals,
  type FightingPlayer,
  type Fighter,
} from './fighting.js';
export type * from './types.js';

/** A game from its init data to its one end. It can run the init data of each ready-made kind of game. */
export type Match<Game extends Shape = AnyShape> = BareMatch<Game>;
export const Match: new <Game extends Shape = AnyShape>(
  init: MatchInit,
  options?: MatchOptions<Game>,
) => Match<Game> = class<Game extends Shape> extends BareMatch<Game> {
  constructor(init: MatchInit, options?: MatchOptions<Game>) {
    super(init, options, [FIGHTING_RULES]);
  }
};
