import { fields, json, list, must, number, orNull, text, type Check } from './check.js';

const count = must(
  'a whole number from 1 to 1,000',
  (value) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= 1000,
);
const amount = must('a number that is not negative', (value) => Number.isFinite(value) && Number(value) >= 0);
const characters: Check = (value, ...rest) =>
  (Array.isArray(value) && value.length ? list(text) : count)(value, ...rest);
const side = fields({ input: json, characters, overrides: json });

export const checkFighting = fields({
  players: (value, ...rest) => (Array.isArray(value) ? list(side) : count)(value, ...rest),
  characters,
  script: text,
  distance: amount,
  roundsToWin: count,
  seconds: orNull(must('a positive number', (value) => Number.isFinite(value) && Number(value) > 0)),
  breakSeconds: amount,
  rounds: must('"reset" or "continue"', (value) => value === 'reset' || value === 'continue'),
  map: json,
  music: json,
  seed: number,
});
