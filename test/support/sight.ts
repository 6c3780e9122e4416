// What a player sees. Each function runs in the page, and uses nothing from outside itself.

/** The top screen's controls that a player could not use: cut off, covered, or with their text spilling out. */
export function blockedControls(document = window.document) {
  const { innerWidth, innerHeight } = document.defaultView;
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;
  const around = (node) =>
    node instanceof document.defaultView.Element ? [node, ...around(parentOf(node))] : [];
  const within = (scope) =>
    [...scope.querySelectorAll('*')].flatMap((each) => [
      each,
      ...(each.shadowRoot ? within(each.shadowRoot) : []),
    ]);
  const hit = (scope, x, y) => {
    const found = scope.elementFromPoint(x, y);
    return (found?.shadowRoot && found.shadowRoot !== scope && hit(found.shadowRoot, x, y)) || found;
  };
  const scrolls = (box) =>
    /auto|scroll/.test(getComputedStyle(box).overflowY) && box.scrollHeight > box.clientHeight + 1;
  const top = document.querySelector('flow-keyboard:state(active),flow-loading:state(active)');
  const controls = within(top?.shadowRoot ?? document.querySelector('flow-root') ?? document.body).filter(
    (each) =>
      each.matches(':is(button,a,input,select,[role=tab]):not([aria-hidden])') &&
      each.checkVisibility({ visibilityProperty: true }) &&
      !around(each).some(({ inert }) => inert),
  );
  return controls.flatMap((control) => {
    const lists = around(control).filter(scrolls);
    const places = lists.map(({ scrollTop }) => scrollTop);
    if (lists.length) control.scrollIntoView({ block: 'center', behavior: 'instant' });
    const { left, top: y, width, height } = control.getBoundingClientRect();
    const points = [
      [0.5, 0.5],
      [0.2, 0.25],
      [0.8, 0.25],
      [0.2, 0.75],
      [0.8, 0.75],
    ];
    const cover = points
      .map(([across, down]) => hit(document, left + width * across, y + height * down))
      .find((found) => !around(found).includes(control));
    lists.forEach((list, i) => (list.scrollTop = places[i]));
    const fault =
      (Math.min(left, y, innerWidth - left - width, innerHeight - y - height) < -1 && 'is off the screen') ||
      (cover !== undefined && `is covered by ${cover?.localName}`) ||
      (control.scrollWidth > control.clientWidth + 1 &&
        control.matches('button,a') &&
        'is too small for its text');
    return fault ? `${control.ariaLabel ?? (control.name || control.textContent.trim())} ${fault}` : [];
  });
}

/** How many colours the canvas shows in the frame that is drawn next. A blank one has 1. */
export async function coloursOf(canvas) {
  const pen = new OffscreenCanvas(96, 54).getContext('2d');
  await new Promise(requestAnimationFrame);
  // WebGL keeps its picture only until the frame is shown, and a resize observer is the last thing to run before that.
  await new Promise((resolve) => {
    const observer = new canvas.ownerDocument.defaultView.ResizeObserver(() => {
      pen.drawImage(canvas, 0, 0, 96, 54);
      resolve(observer.disconnect());
    });
    observer.observe(canvas);
  });
  return new Set(new Uint32Array(pen.getImageData(0, 0, 96, 54).data.buffer)).size;
}

/** The direction from the focused item to this one, or nothing if they are the same. */
export function wayTo(target) {
  let active = target.ownerDocument.activeElement;
  while (active.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  if (target.contains(active)) return undefined;
  const [from, to] = [active.closest('label') ?? active, target].map((element) =>
    element.getBoundingClientRect(),
  );
  if (active.localName === 'span' || to.top >= from.bottom - 1) return 'down';
  return to.bottom <= from.top + 1 ? 'up' : to.left > from.left ? 'right' : 'left';
}
