import type { Stop } from '../../flow/types.js';

/** Makes a substage a dialog, named by its first heading. The result undoes it. */
export function labelDialog(layer: HTMLElement, name: string): Stop {
  const added: string[] = [];
  const supply = (attribute: string, value: string): void => {
    if (layer.hasAttribute(attribute)) return;
    layer.setAttribute(attribute, value);
    added.push(attribute);
  };
  supply('role', 'dialog');
  if (!layer.hasAttribute('aria-labelledby')) {
    supply('aria-label', layer.querySelector('h1,h2,h3,h4,h5,h6')?.textContent.trim() || name);
  }
  return () => added.forEach((attribute) => layer.removeAttribute(attribute));
}
