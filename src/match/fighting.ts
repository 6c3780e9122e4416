import { STEPS_A_SECOND } from '../flow/loop.js';
import { verify } from './check.js';
import { checkFighting } from './fighting-check.js';
import type { Match } from './match.js';
import type { Entity, MatchInit, Rules, Scripts, Values } from './types.js';

export interface FightingConfig {
  /** How many, or each one's own settings. Default: 2. */
  readonly players?:
    | number
    | readonly {
        readonly input?: string | null;
        readonly characters?: number | readonly string[];
        readonly overrides?: Values;
      }[];
  /** For each player: how many, or their scripts. Default: 1. */
  readonly characters?: number | readonly string[];
  /** The script of characters that are given by number. */
  readonly script?: string;
  /** Between neighbouring players at the start, around an `x` of 0. Default: 40000. */
  readonly distance?: number;
  /** Default: 2. */
  readonly roundsToWin?: number;
  /** The length of a round; null for no timer. Default: 99. */
  readonly seconds?: number | null;
  /** The time after each round, for a knockout to be seen: at least one step. Default: 2. */
  readonly breakSeconds?: number;
  /** `reset`, the default, starts each round afresh. `continue` leaves all as it is, and heals those who did not win. */
  readonly rounds?: 'reset' | 'continue';
  readonly map?: unknown;
  readonly music?: unknown;
  readonly seed?: number;
}

export interface FightingGlobals {
  round: number;
  roundsToWin: number;
  rounds: 'reset' | 'continue';
  /** In steps; null with no timer. */
  roundTime: number | null;
  timeLeft: number | null;
  breakTime: number;
  /** Null while a round is being fought. */
  breakLeft: number | null;
  /** How the last round was decided. `winner` is null for a draw. */
  lastRound: { winner: number | null; by: 'knockout' | 'time' } | null;
}

export interface FightingPlayer {
  wins: number;
}

export interface Fighter {
  /** Marks the entities whose health decides a round. */
  fighter?: boolean;
  x: number;
  /** 1 or -1, towards the middle. */
  facing: number;
  /** From the script's defaults. A fighter is knocked out at 0. */
  health: number;
  /** What `continue` heals it to. Default: its health once its script's `init` has run. */
  fullHealth: number;
}

type Fight = { globals: FightingGlobals; player: FightingPlayer; entity: Fighter };

/** Builds the init data of a fighting game: rounds won by knockout or on time. */
export function fightingMatch(config: FightingConfig = {}): MatchInit {
  verify(checkFighting, config, 'config', { scripts: {}, players: 0 });
  const {
    players = 2,
    distance = 40_000,
    roundsToWin = 2,
    seconds = 99,
    breakSeconds = 2,
    rounds = 'reset',
    script,
    map,
    music,
    seed,
  } = config;
  const sides: Exclude<typeof players, number> =
    typeof players === 'number' ? Array.from({ length: players }, () => ({})) : players;
  if (sides.length < 2)
    throw new TypeError('config.players must be two or more. For one, build the init data yourself.');
  const roundTime = seconds && Math.ceil(seconds * STEPS_A_SECOND);
  const breakTime = Math.max(Math.round(breakSeconds * STEPS_A_SECOND), 1);
  const globals: FightingGlobals = {
    round: 1,
    roundsToWin,
    rounds,
    roundTime,
    timeLeft: roundTime,
    breakTime,
    breakLeft: null,
    lastRound: null,
  };

  return {
    map,
    music,
    seed,
    overrides: { ...globals },
    playerBase: { overrides: { wins: 0 } },
    players: sides.map(({ input, overrides, characters = config.characters ?? 1 }, i) => {
      const x = (i - (sides.length - 1) / 2) * distance;
      const scripts =
        typeof characters === 'number' ? Array.from({ length: characters }, () => script) : characters;
      return {
        input,
        overrides,
        entityBase: { overrides: { x, facing: i < sides.length / 2 ? 1 : -1 } },
        entities: scripts.map((own) => ({ script: own, overrides: { fighter: true } })),
      };
    }),
    triggers: [
      { when: { event: 'step' }, do: { call: 'fighting:tick' }, repeat: true },
      {
        when: { script: 'fighting:decided' },
        do: [{ call: 'fighting:score' }, { flag: 'round-over' }],
        repeat: true,
      },
      { when: { watch: 'breakLeft', atMost: 0 }, do: { call: 'fighting:go-on' }, repeat: true },
    ],
  };
}

function healthOf({ id, health }: Entity<Fight>): number {
  if (typeof health === 'number') return Math.max(health, 0);
  throw new TypeError(`The fighter "${id}" has no health. Give its script defaults such as { health: 100 }.`);
}

/** By player. */
function totals({ state }: Match<Fight>): number[] {
  const sums = state.players.map(() => 0);
  for (const entity of state.entities) {
    if (entity.fighter && entity.player !== null)
      sums[entity.player] = (sums[entity.player] ?? 0) + healthOf(entity);
  }
  return sums;
}

const isKnockout = (match: Match<Fight>): boolean => totals(match).filter(Boolean).length < 2;

const SCRIPTS: Scripts<Fight> = {
  'fighting:tick'({ state: { globals } }) {
    if (globals.breakLeft !== null) globals.breakLeft--;
    else if (globals.timeLeft) globals.timeLeft--;
  },

  'fighting:decided'(match) {
    const { breakLeft, timeLeft } = match.state.globals;
    return breakLeft === null && (timeLeft === 0 || isKnockout(match));
  },

  /** The most health wins. A draw counts for all who share it, so that a match cannot go on for ever. */
  'fighting:score'(match) {
    const { globals, players } = match.state;
    const health = totals(match);
    const best = players.filter(({ index }) => health[index] === Math.max(...health));
    for (const player of best) player.wins++;
    globals.lastRound = {
      winner: best.length === 1 ? (best[0]?.index ?? null) : null,
      by: isKnockout(match) ? 'knockout' : 'time',
    };
    globals.breakLeft = globals.breakTime;
  },

  'fighting:go-on'(match) {
    const { state } = match;
    const { globals, players } = state;
    const [winner, tied] = players.filter(({ wins }) => wins >= globals.roundsToWin);
    if (winner) {
      return match.end('regular', {
        winner: tied ? null : winner.index,
        wins: players.map(({ wins }) => wins),
        by: globals.lastRound?.by,
      });
    }
    if (globals.rounds === 'reset') match.resetEntities();
    else {
      for (const entity of state.entities)
        if (entity.fighter && entity.player !== globals.lastRound?.winner) entity.health = entity.fullHealth;
    }
    Object.assign(globals, { round: globals.round + 1, timeLeft: globals.roundTime, breakLeft: null });
    match.raise('round-start');
  },
};

/** What the init data from `fightingMatch` relies on. */
export const FIGHTING_RULES: Rules = {
  scripts: SCRIPTS as unknown as Scripts,
  afterInit(entity) {
    if (entity.fighter) entity.fullHealth ??= entity.health;
  },
};
