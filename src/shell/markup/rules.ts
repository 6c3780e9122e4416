// What the flow's markup means, and what may be wrong with it. A running root and the flow check both go by this.

export type LayerKind = 'stage' | 'substage';

export const LAYERS = 'flow-stage,flow-substage';

/** A layer's own template, as a selector from the layer. */
export const LAYER_TEMPLATE = ':scope > template:not([data-flow-each])';

/** The substage that `data-flow-confirm` opens. It is there without being declared. */
export const CONFIRM = 'flow-confirm';

/** The attributes that make a request, and the kind of layer that each one's value names. */
export const REQUESTS = {
  'data-flow-to': 'stage',
  'data-flow-push': 'substage',
  'data-flow-pop': undefined,
  'data-flow-restart': 'stage',
  'data-flow-backtrack': undefined,
} as const;

export type RequestAttribute = keyof typeof REQUESTS;

/** The one request among an element's attributes. It throws if there are two. */
export function requestOf(has: (attribute: string) => boolean): RequestAttribute | undefined {
  const [attribute, other] = (Object.keys(REQUESTS) as RequestAttribute[]).filter(has);
  if (other) throw new Error(`It has both ${attribute} and ${other}. Keep one.`);
  return attribute;
}

export function layerKind(tag: string): LayerKind | undefined {
  return LAYERS.split(',').includes(tag) ? (tag.slice('flow-'.length) as LayerKind) : undefined;
}

/** Whether a layer inside this tag is a sign that the tag was written as self-closing, and so left open. */
export function holdsNoLayers(tag: string): boolean {
  return tag.startsWith('flow-') && tag !== 'flow-root';
}

export const missingName = (example: string): string => `It has no name. Add one, as in name="${example}".`;

export const duplicateName = (tag: string): string =>
  `An earlier <${tag}> has this name, so this one is ignored. Rename one of them.`;

export const nestedLayer = (outer: string): string =>
  `It is inside <${outer}>. HTML has no self-closing tags: end that one with </${outer}>.`;

export const NO_PORTAL =
  'Its data-flow-ad needs a <flow-portal> in the root. Add one, and import "stageflow/portal".';
