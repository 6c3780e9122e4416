/** What remote controls call their buttons, by `key` or, on some televisions, only by `keyCode`. */
const REMOTE: Readonly<Record<string, string>> = {
  ' ': 'Space',
  GoBack: 'Escape',
  BrowserBack: 'Escape',
  461: 'Escape',
  10009: 'Escape',
  Select: 'Enter',
  Accept: 'Enter',
};

/** A key's place. Android and remote controls give none, and then it is taken from what the key means. */
export function codeOf({ code, key, keyCode }: KeyboardEvent): string {
  if (code && code !== 'Unidentified' && code !== 'BrowserBack') return code;
  if (/^[a-z\d]$/i.test(key)) return (/\d/.test(key) ? 'Digit' : 'Key') + key.toUpperCase();
  return REMOTE[key] ?? REMOTE[keyCode] ?? (/^(Arrow\w+|Enter|Escape)$/.test(key) ? key : '');
}
