import { onAbort, type Shell } from '../../src/shell/element/index.js';

export type Hidden = 'rewarded' | 'links' | 'quit';

let count = 0;

/** Gives a function that hides the author's controls that are of no use here. A style sheet does it, so no node is touched. */
export function controlHider(shell: Shell, signal: AbortSignal): (kinds: readonly Hidden[]) => void {
  const { root } = shell;
  const scope = root.getRootNode() as Document | ShadowRoot;
  const sheet = new CSSStyleSheet();
  const mark = `data-portal-${++count}`;
  root.toggleAttribute(mark, true);
  scope.adoptedStyleSheets = [...scope.adoptedStyleSheets, sheet];
  onAbort(signal, () => {
    root.removeAttribute(mark);
    scope.adoptedStyleSheets = scope.adoptedStyleSheets.filter((each) => each !== sheet);
  });
  return (kinds) => {
    const selectors = {
      rewarded: ['[data-flow-ad*="rewarded" i]'],
      links: [`a:is([href^="http" i], [href^="//"], [href^="mailto:" i]):not([href^="${origin}/"])`],
      quit: quitStages(root).map((name) => `[data-flow-to="${CSS.escape(name)}"]`),
    };
    sheet.replaceSync(
      `[${mark}] :is(${kinds.flatMap((kind) => selectors[kind]).join()}) { display: none !important }`,
    );
    if (shell.top) shell.focus();
  };
}

function quitStages(root: HTMLElement): string[] {
  const quits = (stage: Element): boolean =>
    !!(
      stage.querySelector('template')?.content.querySelector('flow-quit') ?? stage.querySelector('flow-quit')
    );
  return [...root.querySelectorAll('flow-stage')]
    .filter(quits)
    .map((stage) => stage.getAttribute('name')?.trim() ?? '');
}
