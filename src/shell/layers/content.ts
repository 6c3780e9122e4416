import type { Stop } from '../../flow/types.js';
import { catchAndReport, reportAuthoringError } from '../element/errors.js';
import { hostOf, walk } from '../element/tree.js';

/** What each `data-flow-text` element showed before any data, which stands in for a missing value. */
const fallbacks = new WeakMap<Element, string>();

/** Builds a layer's content from its template, if it has one. The result removes it, and whatever else was added. */
export function buildContent(layer: HTMLElement): Stop | undefined {
  const template = layer.querySelector<HTMLTemplateElement>(':scope > template');
  if (!template) return undefined;
  const kept = new Set(layer.childNodes);
  const content = document.importNode(template.content, true);
  if (template.firstChild) {
    reportAuthoringError(
      layer,
      'Its <template> was filled by a framework, which leaves the content empty. ' +
        'In React or Vue, drop the <template> and use plain children.',
    );
    content.append(...template.cloneNode(true).childNodes);
  }
  template.after(content);
  // Lit renders in a microtask, and until then an element has no box and cannot take focus.
  walk(layer, (element: Element & { performUpdate?(): void }) => {
    if (element.performUpdate) catchAndReport(element, () => element.performUpdate?.());
  });
  return () => {
    // Not `remove`, which in a form a field of that name would hide.
    for (const node of [...layer.childNodes]) if (!kept.has(node)) layer.removeChild(node);
  };
}

/** Shows entry data in the layer's `data-flow-text` elements, always as text. */
export function fillText(layer: HTMLElement, data: unknown): void {
  for (const element of layer.querySelectorAll<HTMLElement>('[data-flow-text]')) {
    if (hostOf(element) !== layer) continue;
    if (!fallbacks.has(element)) fallbacks.set(element, element.textContent);
    element.textContent =
      catchAndReport(element, () => textAt(data, element.dataset['flowText'] ?? '')) ??
      fallbacks.get(element) ??
      '';
  }
}

function textAt(data: unknown, path: string): string | undefined {
  let value = data;
  for (const key of path.split('.')) {
    if (key.trim()) value = (value as Record<string, unknown> | undefined)?.[key.trim()];
  }
  const showable = Array.isArray(value) || (Object(value) !== value && value !== undefined && value !== null);
  return showable ? [value].flat().join(', ') : undefined;
}
