// Copies of a match's values. Entities are made many times in a step, and `structuredClone` is slow to call.
import type { Values } from './types.js';

export const isRecord = (value: unknown): value is Values => {
  const prototype: unknown = typeof value === 'object' && value !== null && Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
};

/** By definition, so that `__proto__` is a name like any other. */
export function put(holder: Values, key: string, value: unknown): void {
  if (key !== '__proto__') holder[key] = value;
  else Object.defineProperty(holder, key, { value, writable: true, enumerable: true, configurable: true });
}

export function copyOf<Value>(value: Value): Value {
  return typeof value === 'object' && value !== null ? structuredClone(value) : value;
}

/** Puts copies of some values over a holder's. One that is undefined is as if absent. */
export function overlay(holder: Values, values: Values | undefined): Values {
  for (const key in values) if (values[key] !== undefined) put(holder, key, copyOf(values[key]));
  return holder;
}
