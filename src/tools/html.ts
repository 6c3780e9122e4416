import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import type { Tag } from './markup.js';

export interface SourceTag extends Tag {
  readonly children: readonly SourceTag[];
  readonly text: string;
  /** Its child tags and the text between them. */
  readonly nodes: readonly (SourceTag | string)[];
  /** Where each attribute is in the source. */
  readonly spans: Readonly<Record<string, { startOffset: number; endOffset: number }>>;
}

const COMMENT: SourceTag = {
  name: '#comment',
  attributes: new Map(),
  children: [],
  nodes: [],
  text: '',
  spans: {},
};

/** Reads HTML as a browser does. */
export function parseHtml(html: string): SourceTag {
  return convert(parse(html, { sourceCodeLocationInfo: true }));
}

function convert(node: Tree.Document | Tree.Element | Tree.Template): SourceTag {
  const { childNodes } = 'content' in node ? node.content : node;
  const element = 'attrs' in node ? node : undefined;
  const nodes = childNodes.flatMap((child): (SourceTag | string)[] =>
    // A comment parts text, as it does in the DOM.
    'attrs' in child ? [convert(child)] : 'value' in child ? [child.value] : [COMMENT],
  );
  return {
    nodes,
    name: node.nodeName,
    attributes: new Map(element?.attrs.map(({ name, value }) => [name, value])),
    children: nodes.filter((child) => typeof child !== 'string').filter((child) => child !== COMMENT),
    text: childNodes.map((child) => ('value' in child ? child.value : '')).join(''),
    line: element?.sourceCodeLocation?.startLine,
    spans: element?.sourceCodeLocation?.attrs ?? {},
  };
}
