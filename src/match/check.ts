// Checks init data. Every error gives the path of what is wrong.
import { isDeviceName } from '../flow/devices.js';
import { suggest } from '../flow/suggest.js';
import { EXIT_TYPES, type Values } from './types.js';
import { isRecord } from './values.js';

const MAX_DEPTH = 64;

interface Known {
  readonly scripts: Readonly<Values>;
  readonly players: number;
}

export type Check = (value: unknown, known: Known) => void;

/** Its path is put together on the way out, so that data which is good costs no strings. */
class Refusal extends TypeError {
  path = '';
}

function refuse(problem: string, key?: string): never {
  throw Object.assign(new Refusal(problem), { path: key === undefined ? '' : `.${key}` });
}

function checkMember(check: Check, key: string | number, value: unknown, known: Known): void {
  try {
    check(value, known);
  } catch (error) {
    if (error instanceof Refusal)
      error.path = (typeof key === 'number' ? `[${key}]` : `.${key}`) + error.path;
    throw error;
  }
}

/** Throws if the value fails the check. `name` starts the path. */
export function verify(check: Check, value: unknown, name: string, known: Known): void {
  try {
    check(value, known);
  } catch (error) {
    throw error instanceof Refusal
      ? new TypeError(`${(name + error.path).slice(0, 200)} ${error.message}`)
      : error;
  }
}

const shown = (value: unknown): string =>
  typeof value === 'string'
    ? `"${value}"`
    : Array.isArray(value)
      ? 'a list'
      : Object(value) === value
        ? `a${typeof value === 'function' ? ' function' : 'n object'}`
        : String(value);

export const must =
  (wanted: string, holds: (value: unknown, known: Known) => boolean): Check =>
  (value, known) => {
    if (!holds(value, known)) refuse(`must be ${wanted}, not ${shown(value)}.`);
  };

const isScalar = (value: unknown): boolean =>
  typeof value === 'number'
    ? Number.isFinite(value)
    : typeof value === 'string' || typeof value === 'boolean' || value === null || value === undefined;

export function json(value: unknown, known: Known, depth = 0): void {
  if (depth > MAX_DEPTH) refuse(`is more than ${MAX_DEPTH} deep, or contains itself.`);
  if (isScalar(value)) return;
  const isList = Array.isArray(value);
  if (!isList && !isRecord(value))
    refuse(`must be plain JSON, not ${shown(value)}. Name functions in "scripts".`);
  for (const key in value as Values) {
    const member = (value as Values)[key];
    if (!isScalar(member))
      checkMember(() => json(member, known, depth + 1), isList ? Number(key) : key, member, known);
  }
}

const record = must('an object', isRecord);
export const text = must('a name', (value) => typeof value === 'string' && value !== '');
export const number = must('a number', Number.isFinite);
const primitive = must('a string, number, boolean or null', (value) => Object(value) !== value);
const playerIndex = must(
  "a player's index, from 0",
  (value, { players }) => Number.isInteger(value) && Number(value) >= 0 && Number(value) < players,
);

const array = must('a list', Array.isArray);
export const list =
  (item: Check): Check =>
  (value, known) => {
    array(value, known);
    (value as unknown[]).forEach((each, i) => checkMember(item, i, each, known));
  };
const oneOrList =
  (item: Check): Check =>
  (value, known) =>
    (Array.isArray(value) ? list(item) : item)(value, known);
export const orNull =
  (check: Check): Check =>
  (value, known) =>
    value === null ? undefined : check(value, known);

export function fields(checks: Record<string, Check>, required: string[] = []): Check {
  const byKey = new Map(Object.entries(checks));
  return (value, known) => {
    record(value, known);
    for (const key of required) if ((value as Values)[key] === undefined) refuse(`has no "${key}". Add one.`);
    for (const key in value as Values) {
      const check = byKey.get(key) ?? refuse(`is not known here. ${suggest(key, byKey.keys())}`, key);
      const field = (value as Values)[key];
      if (field !== undefined) checkMember(check, key, field, known);
    }
  };
}

/** An object whose kind is the one of these keys that it has. */
const oneOf =
  (kinds: Record<string, Check>): Check =>
  (value, known) => {
    record(value, known);
    const [kind, second] = Object.keys(kinds).filter((key) => Object.hasOwn(value as Values, key));
    if (!kind || second) refuse(`must have exactly one of: ${Object.keys(kinds).join(', ')}.`);
    if ((value as Values)[kind] === undefined) refuse(`has no value for "${kind}".`);
    if ('entity' in (value as Values) && 'player' in (value as Values))
      refuse('has both "entity" and "player". Keep one.');
    kinds[kind]?.(value, known);
  };

const script =
  (type: 'object' | 'function'): Check =>
  (value, { scripts }) => {
    const fits = (name: unknown): boolean =>
      typeof name === 'string' && Object.hasOwn(scripts, name) && typeof scripts[name] === type;
    if (fits(value)) return;
    refuse(
      `is ${shown(value)}, but "scripts" has no ${type} of that name. ${suggest(value, Object.keys(scripts).filter(fits))}`,
    );
  };

const values =
  (...reserved: string[]): Check =>
  (value, known) => {
    record(value, known);
    json(value, known);
    for (const key in value as Values)
      if (reserved.includes(key)) refuse('is set by the match. Use another name.', key);
  };

const ENTITY_BASE = { script: script('object'), overrides: values('id', 'script', 'player', 'flags') };
const ENTITY = { id: text, ...ENTITY_BASE };

const player = fields({
  input: orNull(
    must(
      'a device such as "keyboard", "touch" or "pad0", or "any"',
      (value) => value === 'any' || isDeviceName(value),
    ),
  ),
  overrides: values('index', 'input'),
  entityBase: fields(ENTITY_BASE),
  entities: list(fields(ENTITY)),
});

export const checkSpawn = fields({ ...ENTITY, player: orNull(playerIndex) });

export const checkExitType = must(`one of ${EXIT_TYPES.join(', ')}`, (value) =>
  EXIT_TYPES.includes(value as never),
);

export const checkTrigger = fields(
  {
    when: oneOf({
      watch: fields({
        watch: text,
        entity: text,
        player: playerIndex,
        is: primitive,
        isNot: primitive,
        atMost: number,
        atLeast: number,
      }),
      event: fields({ event: text }),
      script: fields({ script: script('function'), args: json }),
    }),
    do: oneOrList(
      oneOf({
        flag: fields({ flag: text }),
        set: fields({ set: text, to: json, entity: oneOrList(text), player: playerIndex }, ['to']),
        call: fields({ call: script('function'), args: json }),
        end: fields({ end: checkExitType, winner: orNull(playerIndex) }),
      }),
    ),
    repeat: must('true or false', (value) => typeof value === 'boolean'),
  },
  ['when', 'do'],
);

export const checkInit = fields({
  overrides: values(),
  map: json,
  music: json,
  seed: number,
  playerBase: player,
  players: list(player),
  entityBase: fields(ENTITY_BASE),
  entities: list(fields(ENTITY)),
  triggers: list(checkTrigger),
});

/** Enough to tell a snapshot from anything else, in the same time however large it is. */
export const checkSnapshot: Check = (value, known) => {
  record(value, known);
  const checks = {
    step: number,
    seed: number,
    globals: record,
    players: array,
    entities: array,
    triggers: array,
    events: array,
  };
  for (const [key, check] of Object.entries(checks)) checkMember(check, key, (value as Values)[key], known);
};
