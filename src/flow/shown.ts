/** The objects that a visit shows, newest first, after one more. Those that it hides whole are let go. */
export function withShown(shown: readonly object[], values: object): object[] {
  if (typeof values !== 'object' || !values || 'then' in values)
    throw new TypeError('visit.show takes an object of names and values, as in visit.show({ player }).');
  const isHidden = (earlier: object): boolean => {
    const names = Object.keys(earlier);
    const plain = Object.getPrototypeOf(earlier) === Object.prototype;
    return earlier === values || (plain && names.length > 0 && names.every((name) => name in values));
  };
  return [values, ...shown.filter((earlier) => !isHidden(earlier))];
}
