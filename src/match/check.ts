// Checks init data. Every error gives the path of what is wrong.
import { isDeviceName } from '../flow/devices.js';
import { suggest } from '../flow/suggest.js';
import { EXIT_TYPES, type Values } from './types.js';

const MAX_DEPTH = 64;

interface Known {
  readonly scripts: Readonly<Values>;
  readonly players: number;
}

export type Check = (value: unknown, path: string, known: Known) => void;

function refuse(path: string, problem: string): never {
  throw new TypeError(`${path} ${problem}`);
}

const isRecord = (value: unknown): value is Values =>
  typeof value === 'object' &&
  value !== null &&
  [Object.prototype, null].includes(Object.getPrototypeOf(value));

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
  (value, path, known) => {
    if (!holds(value, known)) refuse(path, `must be ${wanted}, not ${shown(value)}.`);
  };

export function json(value: unknown, path: string, _known?: Known, depth = 0): void {
  if (depth > MAX_DEPTH) refuse(path.slice(0, 100), `is more than ${MAX_DEPTH} deep, or contains itself.`);
  if (Array.isArray(value)) value.forEach((item, i) => json(item, `${path}[${i}]`, undefined, depth + 1));
  else if (isRecord(value))
    for (const [key, item] of Object.entries(value)) json(item, `${path}.${key}`, undefined, depth + 1);
  else if (
    Object(value) === value ||
    /bigint|symbol/.test(typeof value) ||
    (typeof value === 'number' && !Number.isFinite(value))
  ) {
    refuse(path, `must be plain JSON, not ${shown(value)}. Name functions in "scripts".`);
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

export const list =
  (item: Check): Check =>
  (value, path, known) => {
    must('a list', Array.isArray)(value, path, known);
    (value as unknown[]).forEach((each, i) => item(each, `${path}[${i}]`, known));
  };
const oneOrList =
  (item: Check): Check =>
  (value, ...rest) =>
    (Array.isArray(value) ? list(item) : item)(value, ...rest);
export const orNull =
  (check: Check): Check =>
  (value, ...rest) =>
    value === null ? undefined : check(value, ...rest);

export const fields =
  (checks: Record<string, Check>, required: string[] = []): Check =>
  (value, path, known) => {
    record(value, path, known);
    for (const key of required)
      if ((value as Values)[key] === undefined) refuse(path, `has no "${key}". Add one.`);
    for (const [key, field] of Object.entries(value as Values)) {
      if (!Object.hasOwn(checks, key))
        refuse(`${path}.${key}`, `is not known here. ${suggest(key, Object.keys(checks))}`);
      if (field !== undefined) checks[key]?.(field, `${path}.${key}`, known);
    }
  };

/** An object whose kind is the one of these keys that it has. */
const oneOf =
  (kinds: Record<string, Check>): Check =>
  (value, path, known) => {
    record(value, path, known);
    const [kind, second] = Object.keys(kinds).filter((key) => Object.hasOwn(value as Values, key));
    if (!kind || second) refuse(path, `must have exactly one of: ${Object.keys(kinds).join(', ')}.`);
    if ('entity' in (value as Values) && 'player' in (value as Values))
      refuse(path, 'has both "entity" and "player". Keep one.');
    kinds[kind]?.(value, path, known);
  };

const script =
  (type: 'object' | 'function'): Check =>
  (value, path, known) => {
    const fitting = Object.keys(known.scripts).filter((name) => typeof known.scripts[name] === type);
    if (fitting.includes(value as string)) return;
    refuse(path, `is ${shown(value)}, but "scripts" has no ${type} of that name. ${suggest(value, fitting)}`);
  };

const values =
  (...reserved: string[]): Check =>
  (value, path, known) => {
    record(value, path, known);
    json(value, path);
    const taken = reserved.find((key) => Object.hasOwn(value as Values, key));
    if (taken) refuse(`${path}.${taken}`, 'is set by the match. Use another name.');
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
