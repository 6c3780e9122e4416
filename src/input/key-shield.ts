// Keeps a menu's keys from the listeners that games put on the window, the document and the body.

const noop = (): void => {};

/** What a capturing listener there finds in the event. It runs before the menu does, so it cannot be skipped. */
const BLANK = {
  key: 'Unidentified',
  code: '',
  keyCode: 0,
  charCode: 0,
  which: 0,
  preventDefault: noop,
  stopPropagation: noop,
  stopImmediatePropagation: noop,
};

function isPageWide(target: EventTarget | null): boolean {
  return target === window || (target instanceof Node && target.contains(document.body));
}

const uncancellable = new WeakSet<Event>();

/** Makes `preventDefault()` do nothing for this event, whoever calls it. */
export function keepUncancelled(event: Event): void {
  uncancellable.add(event);
  event.preventDefault = noop;
}

const MASKS: PropertyDescriptorMap = /* @__PURE__ */ Object.fromEntries(
  /* @__PURE__ */ Object.entries(BLANK).map(([name, blank]) => [
    name,
    {
      configurable: true,
      get(this: Event): unknown {
        const masked = this.eventPhase === this.CAPTURING_PHASE && isPageWide(this.currentTarget);
        return masked || (name === 'preventDefault' && uncancellable.has(this))
          ? blank
          : Reflect.get(Object.getPrototypeOf(this) as object, name, this);
      },
      // Phaser replaces an event's methods.
      set(this: Event, value: unknown): void {
        Object.defineProperty(this, name, { value, writable: true });
      },
    },
  ]),
);

let stopWaiting = noop;

/**
 * Call from the window, as an event starts on its way down. Calls back once the elements on its path have heard it,
 * a framework's container included, and before it is back at the body. With `shield` it goes no further.
 */
export function afterElements(event: KeyboardEvent, shield: boolean, callback: () => void): void {
  const last = event.composedPath().findLast((node) => !isPageWide(node));
  if (!last || !event.bubbles) {
    if (shield) event.stopImmediatePropagation();
    return callback();
  }
  // A listener that stopped the last event has left this one behind.
  stopWaiting();
  const finish = (arrived: Event): void => {
    if (arrived !== event) return;
    stopWaiting();
    if (shield) event.stopPropagation();
    callback();
  };
  last.addEventListener(event.type, finish);
  stopWaiting = () => {
    last.removeEventListener(event.type, finish);
    stopWaiting = noop;
  };
  if (shield) Object.defineProperties(event, MASKS);
}
