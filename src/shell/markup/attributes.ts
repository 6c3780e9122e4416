// How attribute values are read. No DOM here: the flow check reads markup by the same rules.

/** A name as typed, without stray spaces and with one spelling for each accent. */
export function cleanName(text: string | null | undefined): string {
  return (text ?? '').replace(/\s+/g, ' ').trim().normalize();
}

/** Reads JSON. Nothing, or only spaces, is undefined. `what` names its place for the error. */
export function parseJson(text: string | null | undefined, what: string): unknown {
  if (!text?.trim()) return undefined;
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    const remedy = /[“”„‘’]/.test(text)
      ? 'Replace its curly quotes with straight ones'
      : `Write it like '{"level": 1}', with double quotes inside and single ones around it`;
    throw new SyntaxError(`${what} is not valid JSON (${(error as Error).message}). ${remedy}.`, {
      cause: error,
    });
  }
}

/** Reads a CSS time, in milliseconds. Nothing is undefined. */
export function parseTime(text: string | null | undefined, what: string): number | undefined {
  const time = String(text ?? '').trim();
  if (!time) return undefined;
  const [, amount, unit] = /^(\d*\.?\d+)\s*(m?s)$/i.exec(time) ?? [];
  if (unit) return Number(amount) * (unit.length === 1 ? 1000 : 1);
  if (time === '0') return 0;
  throw new SyntaxError(`${what} "${time}" is not a CSS time. Give it a unit, as in "1.5s" or "1500ms".`);
}

/** Reads one of a few words, in any case. Nothing is the first. */
export function parseChoice<Choice extends string>(
  text: string | null | undefined,
  what: string,
  choices: readonly [Choice, ...Choice[]],
): Choice {
  const word = cleanName(text).toLowerCase() || choices[0];
  if (choices.includes(word as Choice)) return word as Choice;
  throw new SyntaxError(`${what} cannot be "${text}". Use one of: ${choices.join(', ')}.`);
}

/** Reads a list of names, parted by commas or, where that is not one known name, by spaces. */
export function parseNames(text: string | null | undefined, isKnown?: (name: string) => boolean): string[] {
  const parts = cleanName(text).split(',').map(cleanName);
  return parts.flatMap((part) => (isKnown?.(part) ? part : part.split(' '))).filter(Boolean);
}

/** Reads a boolean attribute. People and frameworks write `live="false"`, and mean it. */
export function parseFlag(text: string | null | undefined): boolean {
  return typeof text === 'string' && text.trim().toLowerCase() !== 'false';
}

const MAX_PIXELS = 16_384;

/** Reads a bitmap's width or height, with or without "px". Nothing is undefined. */
export function parsePixels(text: string | number | null | undefined, what: string): number | undefined {
  const written = String(text ?? '').trim();
  if (!written) return undefined;
  const pixels = Number(written.replace(/px$/i, ''));
  if (Number.isInteger(pixels) && pixels > 0 && pixels <= MAX_PIXELS) return pixels;
  throw new RangeError(
    `${what} cannot be "${written}". Give a whole number of pixels up to ${MAX_PIXELS}, and size the box with CSS.`,
  );
}

/** Reads a version, which is one number. Nothing is 1. */
export function parseVersion(text: string | number | null | undefined, what: string): number {
  const written = String(text ?? '').trim() || '1';
  if (/^\d+$/.test(written)) return Number(written);
  throw new RangeError(
    `${what} cannot be "${written}", so nothing is saved. Give a whole number, and raise it when the saves' form changes.`,
  );
}

/** Reads `data-flow-ad`. Undefined if there is none. */
export function parseAd(text: string | null | undefined): 'break' | 'rewarded' | undefined {
  const word = cleanName(text).toLowerCase();
  if (typeof text !== 'string' || word === 'false') return undefined;
  if (word === 'rewarded') return word;
  // React writes "true" for an attribute with no value.
  if (!word || word === 'true') return 'break';
  throw new SyntaxError(
    `data-flow-ad cannot be "${text}". Leave it empty for an ad break, or write "rewarded".`,
  );
}
