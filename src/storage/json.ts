/** The most characters of JSON that one value may take. Browsers hold about five million for a whole site. */
const MAX_LENGTH = 4_000_000;
const MAX_DEPTH = 500;

/** What is wrong with a value, and the way to it, which is filled in from the inside out. */
interface Fault {
  readonly problem: string;
  readonly path: { readonly step: string; readonly holder: object }[];
}

/** A value as JSON, or undefined for undefined. Throws, with the path, if it would not come back as it is. */
export function toJson(value: unknown, name: string): string | undefined {
  /** Never more than the real length, so that a huge value is refused without being read to its end. */
  let length = 0;

  const faultIn = (part: unknown, depth: number): Fault | undefined => {
    length += typeof part === 'string' ? part.length + 2 : 1;
    if (length > MAX_LENGTH) return { problem: '', path: [] };
    if (typeof part === 'string' || typeof part === 'boolean' || part === null || Number.isFinite(part))
      return undefined;
    if (typeof part !== 'object')
      return {
        problem: `is ${part === undefined || typeof part === 'number' ? part : `a ${typeof part}`}`,
        path: [],
      };
    if (depth === MAX_DEPTH) return { problem: `is over ${MAX_DEPTH} deep`, path: [] };
    if (Array.isArray(part)) {
      for (let i = 0; i < part.length; i++) {
        const fault = faultIn(part[i], depth + 1);
        if (fault?.path.unshift({ step: `[${i}]`, holder: part })) return fault;
      }
      return undefined;
    }
    const prototype = Object.getPrototypeOf(part) as object | null;
    // A game in a frame has an `Object.prototype` of its own.
    if (prototype && prototype !== Object.prototype && Object.getPrototypeOf(prototype))
      return { problem: `is a ${prototype.constructor.name}`, path: [] };
    for (const key in part) {
      const member = (part as Record<string, unknown>)[key];
      // One that is undefined reads the same once it has been left out.
      const fault = member === undefined ? undefined : faultIn(member, depth + 1);
      if (fault?.path.unshift({ step: `.${key}`, holder: part })) return fault;
    }
    return undefined;
  };

  if (value === undefined) return undefined;
  const fault = faultIn(value, 0);
  if (fault?.problem) throw new TypeError(describe(name, fault));
  const json = fault ? undefined : JSON.stringify(value);
  if (json && json.length <= MAX_LENGTH) return json;
  throw new RangeError(
    `${name} is over 4 MB as JSON, which cannot be stored. Store less, such as a seed in place of a map.`,
  );
}

function describe(name: string, { problem, path }: Fault): string {
  const cycle = path.findIndex(({ holder }, i) => path.findIndex((other) => other.holder === holder) < i);
  const steps = path.slice(0, cycle < 0 ? 20 : cycle).map(({ step }) => step);
  return (
    `${name}${steps.join('')} ${cycle < 0 ? problem : 'contains itself'}, which cannot be stored. ` +
    'Use plain objects, lists, strings, finite numbers, booleans and null.'
  );
}
