// The entry of stageflow.min.js: the whole kit, and its theme, for a page with no build.
/// <reference types="vite/client" />
import theme from './theme.css?inline';

export { css } from '@lit/reactive-element';
export { html, nothing, svg } from 'lit/html.js';
export * from '../src/shell/element/index.js';
export { FlowPortal } from './flow-portal.js';
export * from './index.js';

const LAYER_ORDER = '@layer stageflow;';
const declaredIn = new WeakSet<object>();

/**
 * Layers rank by where they are first named, and adopted sheets come last, so the page's first sheet has to name the theme's.
 * A style element would do, but a strict Content Security Policy forbids one.
 */
function putThemeFirst(): void {
  const first = [...document.styleSheets].find(({ media, disabled }) => !media.length && !disabled);
  if (!first || declaredIn.has(first) || first.ownerNode?.textContent === LAYER_ORDER) return;
  declaredIn.add(first);
  try {
    first.insertRule(LAYER_ORDER);
  } catch {
    // A sheet from another origin, or from a file, cannot be changed.
    document.head.prepend(Object.assign(document.createElement('style'), { textContent: LAYER_ORDER }));
  }
}

if (typeof document !== 'undefined') {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(theme);
  document.adoptedStyleSheets = [sheet, ...document.adoptedStyleSheets];
  putThemeFirst();
  // Style and link elements both fire this, whenever they are added.
  document.addEventListener('load', putThemeFirst, true);
}
