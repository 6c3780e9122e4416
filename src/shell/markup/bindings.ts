// How the binding attributes are read. No DOM here: the flow check reads markup by the same rules.
import { suggest } from '../../flow/suggest.js';
import { parseAd } from './attributes.js';
import { targetOf, type Target } from './bind-targets.js';
import { REQUESTS } from './rules.js';

/** The attributes that show live data. */
export const BINDINGS = ['data-flow-each', 'data-flow-if', 'data-flow-bind', 'data-flow-text'] as const;
export type BindingAttribute = (typeof BINDINGS)[number];

/** Every attribute of the kit's that goes on the author's own elements. */
export const ATTRIBUTES: readonly string[] = [
  ...Object.keys(REQUESTS),
  ...BINDINGS,
  'data-flow-data',
  'data-flow-pass',
  'data-flow-confirm',
  'data-flow-ad',
];

export interface Path {
  /** None is the entry data itself. */
  readonly keys: readonly string[];
  readonly negated: boolean;
}

/** A key may hold spaces and hyphens, and end in `[]`, as the name of a form's field may. */
const EXPRESSION = /[(){}<>=&|?!+*%,;:'"`“”‘’]|\[[^\]]|\s(-|\/|and|or)\s|^not\s/;

export function parsePath(text: string, what: string): Path {
  const [, not, rest = ''] = /^\s*(!?)(.*)$/s.exec(text) ?? [];
  if (EXPRESSION.test(rest.trim())) {
    throw new SyntaxError(
      `${what} "${text}" is not a path. Write names parted by dots, as in "player.lives" or "!scores.0", and work anything else out in a getter that visit.show() is given.`,
    );
  }
  const keys = rest.split('.').map((key) => key.trim());
  return { keys: keys.filter(Boolean), negated: !!not };
}

export function parseEach(text: string, tag: string): { name: string; path: Path } {
  if (tag !== 'template')
    throw new SyntaxError('data-flow-each is for a <template>. Put one around what is to repeat.');
  const [, name, path] = /^\s*([\p{L}_$][\p{L}\d_$-]*)\s+(?:in|of)\s+([^!\s].*)$/su.exec(text) ?? [];
  if (path && /^\d+\s*$/.test(path))
    throw new SyntaxError(
      `data-flow-each takes a path, not the number ${path}. Give visit.show() a count, and name that.`,
    );
  if (name && path) return { name, path: parsePath(path, 'The list of data-flow-each') };
  throw new SyntaxError(`data-flow-each cannot be "${text}". Write it as "item in items".`);
}

export function parseBind(text: string, tag: string): { target: Target; path: Path }[] {
  const pairs = text.split(';').filter((pair) => pair.trim());
  return (pairs.length ? pairs : ['']).map((pair) => {
    const [, name, path] = /^\s*([^\s:{"']+)\s*:([^:]*[^\s:][^:]*)$/.exec(pair) ?? [];
    if (name && path) return { target: targetOf(name, tag), path: parsePath(path, 'In data-flow-bind,') };
    throw new SyntaxError(
      `data-flow-bind cannot be "${text}". Write pairs parted by semicolons, as in "disabled: locked; --fill: health; .low: hurt".`,
    );
  });
}

/** Throws if an attribute that begins as the kit's do is none of them, or is a binding that cannot be made. */
export function checkAttribute(tag: string, name: string, text: string): void {
  if (!/^data-flow(-|$)/.test(name)) return;
  if (!ATTRIBUTES.includes(name)) {
    const short = (attribute: string): string => attribute.slice('data-flow-'.length);
    const nearest = suggest(short(name), ATTRIBUTES.map(short)).replace(/"(?=\w)/g, '"data-flow-');
    throw new SyntaxError(`There is no attribute ${name}. ${nearest}`);
  }
  if (name === 'data-flow-ad') parseAd(text);
  else if (name === 'data-flow-each') parseEach(text, tag);
  else if (tag === 'template' && BINDINGS.includes(name as BindingAttribute))
    throw new SyntaxError(
      `${name} does nothing on a <template>. Put it on an element inside or around that.`,
    );
  else if (name === 'data-flow-bind') parseBind(text, tag);
  else if (name === 'data-flow-text' && /^(script|style)$/.test(tag))
    throw new SyntaxError(
      `data-flow-text is not safe on a <${tag}>. Bind a CSS variable or a class instead.`,
    );
  else if (/-(text|if|pass)$/.test(name)) parsePath(text, name);
}
