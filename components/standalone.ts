// The entry of stageflow.min.js: the whole kit, and its theme, for a page with no build.
/// <reference types="vite/client" />
import theme from './theme.css?inline';

export * from '../src/shell/element/index.js';
export * from './index.js';

if (typeof document !== 'undefined') {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(theme);
  document.adoptedStyleSheets = [sheet, ...document.adoptedStyleSheets];
}
