// Builds a match's state from init data that has been checked. Nothing built shares an object with that data.
import type { Entity, EntityInit, EntityScript, MatchInit, MatchState, Player, Scripts } from './types.js';
import { overlay } from './values.js';

/** The first two phases: the global values, and then the players. */
export function buildState(init: MatchInit): MatchState {
  const { playerBase = {}, players = [], triggers = [] } = init;
  return structuredClone({
    step: 0,
    seed: init.seed ?? 1,
    spawned: 0,
    map: init.map ?? null,
    music: init.music ?? null,
    globals: overlay({}, init.overrides),
    players: players.map((player, index): Player => ({
      ...overlay(overlay({}, playerBase.overrides), player.overrides),
      index,
      input: player.input === undefined ? (playerBase.input ?? null) : player.input,
    })),
    entities: [],
    triggers: triggers.map((trigger) => ({ trigger, held: false })),
    events: [],
    endData: {},
    end: null,
  });
}

export interface Spawn extends EntityInit {
  readonly player?: number | null;
}

/** The entities that a match starts with: each player's, and then those of none. */
export function startingEntities({
  playerBase,
  players = [],
  entities = [],
}: MatchInit): (Spawn & { id: string })[] {
  return [
    ...players.flatMap((own, player) =>
      (own.entities ?? playerBase?.entities ?? []).map((entity, i) => ({
        ...entity,
        id: entity.id ?? `p${player}e${i}`,
        player,
      })),
    ),
    ...entities.map((entity, i) => ({ ...entity, id: entity.id ?? `e${i}` })),
  ];
}

export function buildEntity(init: MatchInit, scripts: Scripts, id: string, spawn: Spawn): Entity {
  const { player = null } = spawn;
  const layers =
    player === null
      ? [init.entityBase, spawn]
      : [init.entityBase, init.playerBase?.entityBase, init.players?.[player]?.entityBase, spawn];
  let script: string | null = null;
  for (const layer of layers) script = layer?.script ?? script;
  const entity = overlay({}, script === null ? undefined : (scripts[script] as EntityScript).defaults);
  for (const layer of layers) overlay(entity, layer?.overrides);
  entity['id'] = id;
  entity['script'] = script;
  entity['player'] = player;
  entity['flags'] = [];
  return entity as Entity;
}
