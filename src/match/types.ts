import type { Match } from './match.js';

/** Plain JSON values by name. */
export type Values = Record<string, unknown>;

export const EXIT_TYPES = ['regular', 'abort', 'disconnect'] as const;
export type ExitType = (typeof EXIT_TYPES)[number];

/** The types of a game's own values. Extend it, and give it to `Match`. */
export interface Shape {
  globals: object;
  player: object;
  entity: object;
}

export interface AnyShape extends Shape {
  globals: Values;
  player: Values;
  entity: Values;
}

export interface EntityInit {
  /** What triggers know it by. Default: one that is made for it. */
  readonly id?: string;
  readonly script?: string;
  readonly overrides?: Values;
}

export interface PlayerInit {
  /** A device, or `any`. A player with none, such as the computer, gets no input. */
  readonly input?: string | null;
  readonly overrides?: Values;
  readonly entityBase?: Omit<EntityInit, 'id'>;
  readonly entities?: readonly EntityInit[];
}

/** All that a match starts from, as plain JSON. */
export interface MatchInit {
  readonly overrides?: Values;
  readonly map?: unknown;
  readonly music?: unknown;
  /** For `match.random()`. */
  readonly seed?: number;
  readonly playerBase?: PlayerInit;
  readonly players?: readonly PlayerInit[];
  /** The base of every entity, players' too. */
  readonly entityBase?: Omit<EntityInit, 'id'>;
  /** Entities that no player owns. */
  readonly entities?: readonly EntityInit[];
  readonly triggers?: readonly Trigger[];
}

/** Whose value is meant: an entity's, a player's, or with neither a global one. */
export interface Holder {
  readonly entity?: string;
  readonly player?: number;
}

/** Every comparison given must hold. With none, the value must be truthy. */
export interface Watch extends Holder {
  /** A value's name, or a path such as `ammo.shells`. */
  readonly watch: string;
  readonly is?: string | number | boolean | null;
  readonly isNot?: string | number | boolean | null;
  readonly atMost?: number;
  readonly atLeast?: number;
}

export type Condition =
  | Watch
  | { readonly event: string }
  | { readonly script: string; readonly args?: unknown };

export type Effect =
  | { readonly flag: string }
  | {
      readonly set: string;
      readonly to: unknown;
      readonly entity?: string | readonly string[];
      readonly player?: number;
    }
  | { readonly call: string; readonly args?: unknown }
  | { readonly end: ExitType; readonly winner?: number | null };

export interface Trigger {
  readonly when: Condition;
  readonly do: Effect | readonly Effect[];
  /** Fires on every such event, or each time that the condition becomes true. Default: once. */
  readonly repeat?: boolean;
}

export type Player<Game extends Shape = AnyShape> = Game['player'] & {
  readonly index: number;
  input: string | null;
};

export type Entity<Game extends Shape = AnyShape> = Game['entity'] & {
  readonly id: string;
  readonly script: string | null;
  /** Its owner's index. */
  readonly player: number | null;
  /** The flags that are raised for this step, by a trigger or by `match.raise`. */
  flags: string[];
};

export interface MatchEnd extends Values {
  readonly exitType: ExitType;
  /** A player's index; null for a draw or no result. */
  readonly winner: number | null;
}

/** Everything that changes in a match, as plain data. */
export interface MatchState<Game extends Shape = AnyShape> {
  /** How many steps have begun. */
  step: number;
  seed: number;
  spawned: number;
  map: unknown;
  music: unknown;
  globals: Game['globals'];
  players: Player<Game>[];
  entities: Entity<Game>[];
  /** `held` is whether the condition was true when last checked. */
  triggers: { readonly trigger: Trigger; held: boolean }[];
  /** Events that triggers have not seen yet. */
  events: { readonly name: string; readonly data: unknown }[];
  /** Whatever is put here joins the end. */
  endData: Values;
  end: MatchEnd | null;
}

/** What a match reads of a player's device. `visit.input` fits, and so does a recording. */
export interface PlayerInput {
  held(action: string): boolean;
  pressed(action: string): boolean;
  released(action: string): boolean;
  axis(negative: string, positive: string): number;
}

/** By player. */
export type Inputs = readonly (PlayerInput | undefined)[];

/** A kind of entity. */
export interface EntityScript<Game extends Shape = AnyShape> {
  readonly defaults?: Partial<Game['entity']>;
  /** Once, when the entity has its values. */
  init?(entity: Entity<Game>, match: Match<Game>): unknown;
  /** On every step. `input` is its owner's. */
  step?(entity: Entity<Game>, match: Match<Game>, input: PlayerInput | undefined): unknown;
}

/** A trigger's condition or effect. It gets the trigger's `args`, and an effect also the event's data. */
export type TriggerScript<Game extends Shape = AnyShape> = (
  match: Match<Game>,
  args: never,
  data: never,
) => unknown;

export type Scripts<Game extends Shape = AnyShape> = Readonly<
  Record<string, EntityScript<Game> | TriggerScript<Game>>
>;

/** The code behind a ready-made kind of game. Its init data names the scripts, and so stays plain JSON. */
export interface Rules {
  readonly scripts: Scripts;
  /** For each entity, after its own script's `init`. */
  afterInit?(entity: Entity): void;
}

export type EndData<Game extends Shape = AnyShape> = (
  match: Match<Game>,
  end: MatchEnd,
) => object | undefined;

export interface MatchOptions<Game extends Shape = AnyShape> {
  readonly scripts?: Scripts<Game>;
  /** On every step, before the entities' scripts and the triggers. */
  readonly step?: (match: Match<Game>, inputs: Inputs) => unknown;
  /** What these return joins the end. */
  readonly endData?: EndData<Game> | readonly EndData<Game>[];
  /** Replaces the standard routing, which `route` does. */
  readonly onEnd?: (end: MatchEnd, route: () => void) => unknown;
  /** The stage to go to, with the end as its data. */
  readonly exits?: Readonly<Partial<Record<ExitType, string>>>;
}
