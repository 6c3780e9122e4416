import {
  defaultTreeAdapter,
  parse,
  type DefaultTreeAdapterMap,
  type DefaultTreeAdapterTypes as Tree,
} from 'parse5';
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

/** Browsers nest no deeper either. */
const MAX_DEPTH = 512;

export class TooDeep extends RangeError {
  readonly line: number | undefined;

  constructor({ tagName, sourceCodeLocation }: Tree.Element) {
    super(
      `<${tagName}>: It is inside ${MAX_DEPTH} open tags, so the page cannot be read. End the tags before it.`,
    );
    this.line = sourceCodeLocation?.startLine;
  }
}

/** Reads HTML as a browser does. Throws `TooDeep` as soon as that is so. */
export function parseHtml(html: string): SourceTag {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush(element: Tree.Element): void {
      if (++depth > MAX_DEPTH) throw new TooDeep(element);
    },
    onItemPop: (): number => depth--,
  };
  return convert(parse<DefaultTreeAdapterMap>(html, { sourceCodeLocationInfo: true, treeAdapter }));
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
