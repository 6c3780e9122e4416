// What the browser has open over the page, which gets the player's input first.
import { closest, focusedElement } from './tree.js';

/** A modal dialog has focus, unless its focused control has gone. */
export function openModal(): HTMLDialogElement | undefined {
  const focused = focusedElement();
  const modal =
    focused === document.body ? document.querySelector('dialog:modal') : closest(focused, 'dialog:modal');
  return (modal ?? undefined) as HTMLDialogElement | undefined;
}

const POPOVER = ':popover-open:not([popover=manual i])';

/** The topmost popover that closes by itself, or else the modal dialog. */
export function openPopup(root: Element): HTMLElement | undefined {
  const focused = focusedElement();
  const modal = openModal();
  const scopes = modal
    ? [modal]
    : [root, ...(focused?.getRootNode() instanceof ShadowRoot ? [focused.getRootNode() as ShadowRoot] : [])];
  return scopes.flatMap((scope) => [...scope.querySelectorAll<HTMLElement>(POPOVER)]).at(-1) ?? modal;
}

/** Does what the browser does for Escape. */
export function closePopup(popup: HTMLElement): void {
  if (popup.matches(':popover-open')) return popup.hidePopover();
  const stays = popup.getAttribute('closedby')?.toLowerCase() === 'none';
  if (!stays && popup.dispatchEvent(new Event('cancel', { cancelable: true })))
    (popup as HTMLDialogElement).close();
}
