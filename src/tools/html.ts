import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import type { Tag } from './markup.js';

export interface SourceTag extends Tag {
  readonly children: readonly SourceTag[];
  readonly text: string;
  /** Where each attribute is in the source. */
  readonly spans: Readonly<Record<string, { startOffset: number; endOffset: number }>>;
}

/** Reads HTML as a browser does. */
export function parseHtml(html: string): SourceTag {
  return convert(parse(html, { sourceCodeLocationInfo: true }));
}

function convert(node: Tree.Document | Tree.Element | Tree.Template): SourceTag {
  const { childNodes } = 'content' in node ? node.content : node;
  const element = 'attrs' in node ? node : undefined;
  return {
    name: node.nodeName,
    attributes: new Map(element?.attrs.map(({ name, value }) => [name, value])),
    children: childNodes.filter((child) => 'attrs' in child).map(convert),
    text: childNodes.map((child) => ('value' in child ? child.value : '')).join(''),
    line: element?.sourceCodeLocation?.startLine,
    spans: element?.sourceCodeLocation?.attrs ?? {},
  };
}
