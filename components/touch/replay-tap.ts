import { isControl, localPoint } from '../../src/shell/element/index.js';

/** Long enough for a game that polls its pointer once a frame. */
const HELD_MS = 50;

/** Gives a tap that the stick's side of the screen has caught to what lies beneath, in a frame too. */
export function replayTap(cover: Element, clientX: number, clientY: number): void {
  const found = targetAt(cover.getRootNode() as Document, cover, clientX, clientY);
  const view = found?.target.ownerDocument.defaultView;
  if (!found || !view) return;
  const { target, ...point } = found;
  const init = { ...point, view, bubbles: true, cancelable: true, composed: true };
  const send = (way: 'down' | 'up', buttons: number): void => {
    target.dispatchEvent(
      new view.PointerEvent(`pointer${way}`, { ...init, buttons, pointerType: 'touch', isPrimary: true }),
    );
    target.dispatchEvent(new view.MouseEvent(`mouse${way}`, { ...init, buttons }));
  };
  // Some engines take the place from the last move.
  target.dispatchEvent(new view.MouseEvent('mousemove', init));
  send('down', 1);
  if (isControl(target) && target.matches('input,textarea,select')) target.focus();
  setTimeout(() => {
    send('up', 0);
    target.dispatchEvent(new view.MouseEvent('click', init));
  }, HELD_MS);
}

function targetAt(
  scope: Document | ShadowRoot,
  skipped: Element,
  clientX: number,
  clientY: number,
): { target: Element; clientX: number; clientY: number } | undefined {
  const target = scope
    .elementsFromPoint(clientX, clientY)
    .find((each) => each !== skipped && each.getRootNode() === scope);
  if (!target) return undefined;
  const { contentDocument } = target as HTMLIFrameElement;
  if (contentDocument) {
    const { x, y } = localPoint(target as HTMLElement, clientX, clientY);
    return targetAt(contentDocument, skipped, x, y);
  }
  return (
    (target.shadowRoot && targetAt(target.shadowRoot, skipped, clientX, clientY)) ?? {
      target,
      clientX,
      clientY,
    }
  );
}
