import { catchAndReport } from '../element/errors.js';
import type { FlowElement } from '../element/flow-element.js';
import type { Shell } from '../element/shell.js';
import { rootOf } from '../element/tree.js';

/** Calls `beforeStart` for each of a root's elements whose class has one, in templates too. */
export function callBeforeStart(shell: Shell, scope: ParentNode = shell.root): void {
  for (const element of scope.querySelectorAll('*')) {
    const { localName } = element;
    const kind = localName.includes('-') && (customElements.get(localName) as typeof FlowElement | undefined);
    if (!(kind && kind.beforeStart) && localName !== 'template') continue;
    const own = rootOf(element);
    if (own && own !== shell.root) continue;
    if (kind) catchAndReport(element, () => kind.beforeStart?.(element, shell));
    else callBeforeStart(shell, (element as HTMLTemplateElement).content);
  }
}
