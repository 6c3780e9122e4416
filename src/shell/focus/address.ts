import { controlsIn, isUsable } from '../element/focusable.js';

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

/** Offers the controls at or after an address to `take`, and then those before it, nearest first. True once it has taken one. */
export function controlNear(
  address: readonly number[],
  ancestor: Element,
  take: (control: HTMLElement) => boolean,
): boolean {
  const controls = controlsIn(ancestor);
  /** How many steps of its way a control shares with the address, and whether it then comes before it. */
  const compare = (control: HTMLElement): { shared: number; before: boolean } => {
    const own = addressOf(control, ancestor);
    const shared = own.findIndex((index, i) => index !== address[i]);
    return { shared: shared < 0 ? own.length : shared, before: (own[shared] ?? 0) < (address[shared] ?? 0) };
  };
  let [low, high] = [0, controls.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compare(controls[middle] as HTMLElement).before) low = middle + 1;
    else high = middle;
  }
  const [earlier, later] = [controls.slice(0, low).reverse(), controls.slice(low)];
  // After the last of a list comes its neighbour in the list, and not what follows the list.
  const [previous, next] = [earlier.find(isUsable), later.find(isUsable)];
  const backwards = previous && next && compare(previous).shared > compare(next).shared;
  return (backwards ? [...earlier, ...later] : [...later, ...earlier]).some(
    (control) => isUsable(control) && take(control),
  );
}
