// What `data-flow-bind` may set. A value may come from a player or a URL, so none of these can run it or read it as HTML.
import { suggest } from '../../flow/suggest.js';

export interface Target {
  /** A `flag` is an attribute that is there or not. A `field` is what a control shows now, which is a property. */
  readonly kind: 'class' | 'variable' | 'flag' | 'field' | 'url' | 'attribute';
  readonly name: string;
}

const FLAGS = 'disabled hidden required readonly open inert autofocus multiple'.split(' ');
const FIELDS = ['value', 'checked', 'selected'];
const URLS = ['src', 'href', 'poster'];
const TEXTS = (
  'title alt label placeholder min max step low high optimum maxlength width height lang dir datetime ' +
  'data-flow-to data-flow-push'
).split(' ');

const UNSAFE =
  /^(on|data-flow)|html$|^(srcdoc|srcset|style|class(name)?|text(content)?|innertext|(form)?action)$/;
/** These run or import what their address gives. */
const LOADS_CODE = /^(script|i?frame|embed|object|link|base|flow-(sub)?stage)$/;

export function targetOf(written: string, tag: string): Target {
  if (/^--./.test(written)) return { kind: 'variable', name: written };
  if (/^\../.test(written)) return { kind: 'class', name: written.slice(1) };
  const name = written.toLowerCase();
  const custom = tag.includes('-');
  const isControl = /^(input|select|textarea|output|button)$/.test(tag);
  if (FLAGS.includes(name)) return { kind: 'flag', name };
  if (name === 'value') return { kind: isControl ? 'field' : 'attribute', name };
  if (FIELDS.includes(name) && !custom) return { kind: 'field', name };
  if (URLS.includes(name) && !LOADS_CODE.test(tag)) return { kind: 'url', name };
  // An element of the game's, or the kit's, may mean anything by these.
  const own = custom ? /^(action|text)$/.test(name) : name === 'name' && isControl;
  if (own || TEXTS.includes(name)) return { kind: 'attribute', name };
  if (URLS.includes(name) || UNSAFE.test(name)) {
    throw new SyntaxError(
      `data-flow-bind cannot set ${written} here, which is not safe. Use data-flow-text for text, ".name" for a class, "--name" for a style, and visit.on() for a handler.`,
    );
  }
  if (custom ? /^[a-z][\w-]*$/.test(name) : /^(aria|data)-[\w-]+$/.test(name))
    return { kind: 'attribute', name };
  throw new SyntaxError(
    `data-flow-bind cannot set ${written}. ${suggest(name, [...FLAGS, ...FIELDS, ...URLS, ...TEXTS])}`,
  );
}
