/** Where a node is beneath an ancestor, in a form that also finds its twin in content that was built again. */
export function addressOf(node: Element, ancestor: Element): number[] {
  const address: number[] = [];
  for (let at: Element | ShadowRoot = node; at !== ancestor;) {
    const parent: Element | ShadowRoot =
      at instanceof ShadowRoot ? at.host : (at.parentNode as Element | ShadowRoot);
    address.unshift(at instanceof ShadowRoot ? -1 : Array.prototype.indexOf.call(childrenOf(parent), at));
    at = parent;
  }
  return address;
}

export function nodeAt(address: readonly number[], ancestor: Element): Element | undefined {
  let at: Element | ShadowRoot | null | undefined = ancestor;
  for (const index of address)
    at = index < 0 ? (at as Element | undefined)?.shadowRoot : at && childrenOf(at)[index];
  return (at ?? undefined) as Element | undefined;
}

/** In a form, a field named "children" hides them. */
function childrenOf(parent: Element | ShadowRoot): HTMLCollection {
  return Reflect.get(parent instanceof Element ? Element.prototype : parent, 'children', parent);
}
