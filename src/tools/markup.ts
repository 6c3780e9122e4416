import { LAYER_TEMPLATE, layerKind } from '../shell/markup/rules.js';

/** An element as the tools read it, from a page or from its source. A template's content counts as its children. */
export interface Tag {
  readonly name: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: readonly Tag[];
  /** In the source, from 1. */
  readonly line?: number | undefined;
  /** On a page. */
  readonly element?: Element;
}

export function tagOf(element: Element): Tag {
  const { childNodes } =
    element.localName === 'template' ? (element as HTMLTemplateElement).content : element;
  // Not `children` or `attributes`, which in a form a field of that name would hide.
  const children = [...childNodes].filter((node): node is Element => node.nodeType === node.ELEMENT_NODE);
  // What a visit has built from a template is a copy of what is read there.
  const template = layerKind(element.localName) && element.querySelector(LAYER_TEMPLATE);
  return {
    name: element.localName,
    attributes: new Map(element.getAttributeNames().map((name) => [name, element.getAttribute(name) ?? ''])),
    children: (template ? [template] : children).map(tagOf),
    element,
  };
}

/** Every tag beneath, in order, without going into those at which `stop` is true. */
export function descendants(tag: Tag, stop?: (tag: Tag) => boolean): Tag[] {
  const all: Tag[] = [];
  const collect = (child: Tag): void => {
    all.push(child);
    if (!stop?.(child)) child.children.forEach(collect);
  };
  tag.children.forEach(collect);
  return all;
}

export const isLayer = ({ name }: Tag): boolean => !!layerKind(name);

/** The file that an address names, and its query and fragment. Undefined for another host's. */
export function localFile(address = ''): { path: string; suffix: string } | undefined {
  const [, path, suffix = ''] = /^([^?#]*)(.*)$/s.exec(address.trim()) ?? [];
  if (!path || /^([a-z][\w+.-]*:|\/\/)/i.test(path)) return undefined;
  const decoded = (escapes: string): string => new URLSearchParams(`=${escapes}`).get('') ?? escapes;
  return { path: path.replace(/(%[\da-f]{2})+/gi, decoded), suffix };
}
