import type { Stop } from '../../flow/types.js';
import { catchAndReport, reportAuthoringError } from '../element/errors.js';
import { emit } from '../element/events.js';
import { walk } from '../element/tree.js';
import { LAYER_TEMPLATE } from '../markup/rules.js';

/** Builds a layer's content from its template, if it has one. The result removes it, and whatever else was added. */
export function buildContent(layer: HTMLElement): Stop | undefined {
  const template = layer.querySelector<HTMLTemplateElement>(LAYER_TEMPLATE);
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
  const nodes = [...content.childNodes];
  template.after(content);
  emit(layer, 'flow-content', { nodes });
  return () => {
    // Not `remove`, which in a form a field of that name would hide.
    for (const node of [...layer.childNodes]) if (!kept.has(node)) layer.removeChild(node);
  };
}

/** Lit renders in a microtask, and until then an element has no box and cannot take focus. */
export function renderNow(layer: HTMLElement): void {
  walk(layer, (element: Element & { performUpdate?(): void }) => {
    if (element.performUpdate) catchAndReport(element, () => element.performUpdate?.());
  });
}
