import type { PropertyDeclaration } from '@lit/reactive-element';
import { parseFlag } from '../markup/attributes.js';

/** Defines an element, unless another copy of the kit has. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}

/** A boolean property's declaration. */
export function flag(attribute: string): PropertyDeclaration {
  return { attribute, converter: parseFlag };
}

const internals = new WeakMap<Element, ElementInternals>();

/** Turns one of an element's custom states, `:state(name)`, on or off. */
export function setState(element: HTMLElement, name: string, on: boolean): void {
  if (!internals.has(element)) internals.set(element, element.attachInternals());
  const { states } = internals.get(element) as ElementInternals;
  if (on) states.add(name);
  else states.delete(name);
}
