/** The sentence that follows "there is no such name": the known names most like it, nearest first. */
export function suggest(name: unknown, known: Iterable<string>): string {
  const wanted = letterPairs(String(name));
  const nearest = [...known]
    .map((candidate) => {
      const pairs = letterPairs(candidate);
      const shared = [...pairs].filter((pair) => wanted.has(pair)).length;
      return { candidate, likeness: shared / (pairs.size + wanted.size) };
    })
    .sort((a, b) => b.likeness - a.likeness)
    .filter(({ likeness }, _, [best]) => likeness * 2 >= (best?.likeness ?? 0))
    .slice(0, 3)
    .map(({ candidate }) => `"${candidate}"`);
  return nearest.length ? `Did you mean ${nearest.join(' or ')}?` : 'None is declared: add one.';
}

/** Each pair is sorted, so that two swapped letters still count as alike. */
function letterPairs(word: string): Set<string> {
  const letters = ` ${word.toLowerCase()}`.split('');
  return new Set(letters.map((letter, i) => [letter, letters[i + 1] ?? ' '].sort().join('')));
}
