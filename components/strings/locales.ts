const RIGHT_TO_LEFT = /^(Arab|Hebr|Thaa|Syrc|Nkoo|Adlm|Rohg)$/;

/** Undefined for what is no language tag. */
export function localeOf(tag: unknown): Intl.Locale | undefined {
  try {
    return new Intl.Locale(String(tag).trim().replaceAll('_', '-'));
  } catch {
    return undefined;
  }
}

/** Reads the `lang` of a `flow-strings`. A word such as "french" would pass for a tag. */
export function parseLang(tag: string): Intl.Locale {
  const locale = localeOf(tag);
  if (locale && locale.language.length <= 3) return locale;
  throw new RangeError('Its lang is not a language tag. Give it one, such as lang="fr" or lang="pt-BR".');
}

/** Whether strings in one locale are used for a player of another: its own, or those of its language. */
export function serves(own: Intl.Locale, locale: Intl.Locale): boolean {
  return own.baseName === locale.baseName || (!own.region && likeness(locale, own) > 0);
}

export function directionOf(locale: Intl.Locale): 'ltr' | 'rtl' {
  return RIGHT_TO_LEFT.test(locale.maximize().script ?? '') ? 'rtl' : 'ltr';
}

/** 0 if a reader of one cannot read the other. Otherwise the higher, the better it suits them. */
export function likeness(wanted: Intl.Locale, offered: Intl.Locale): number {
  const [a, b] = [wanted.maximize(), offered.maximize()];
  if (a.language !== b.language || a.script !== b.script) return 0;
  if (wanted.baseName === offered.baseName) return 4;
  return a.region === b.region ? 3 : offered.region ? 1 : 2;
}

/** The best of what is offered for the first wish that any suits. */
export function bestOf(wishes: readonly unknown[], offered: readonly Intl.Locale[]): Intl.Locale | undefined {
  for (const wanted of wishes.flatMap((wish) => localeOf(wish ?? '') ?? [])) {
    const [best] = offered.toSorted((a, b) => likeness(wanted, b) - likeness(wanted, a));
    if (best && likeness(wanted, best)) return best;
  }
  return undefined;
}
