import { deviceKind } from '../../flow/devices.js';
import { setState } from '../element/define.js';
import type { Shell } from '../element/shell.js';

/** Shows the shell's state on the root, for CSS, and makes its content inert while it is suspended. */
export function reflectState(shell: Shell): void {
  const { root, flow, input } = shell;
  const suspend = (suspended: boolean): void => {
    setState(root, 'suspended', suspended);
    // On the slots, because the root's own `inert` is the page's to set.
    for (const slot of root.shadowRoot?.querySelectorAll('slot') ?? []) slot.inert = suspended;
  };
  flow.subscribe(({ pauseReasons, loading }) => {
    setState(root, 'paused', pauseReasons.length > 0);
    setState(root, 'loading', !!loading);
  });
  shell.subscribe('device', (device) => {
    // An added one, such as tilt, is used beside another.
    if (deviceKind(device) === 'custom') return;
    for (const kind of ['keyboard', 'pad', 'touch']) setState(root, kind, deviceKind(device) === kind);
  });
  const checkSeats = (): void =>
    setState(
      root,
      'pad-missing',
      [...input.seated].some((device) => input.isUnplugged(device)),
    );
  for (const name of ['padCount', 'device', 'top'] as const) shell.subscribe(name, checkSeats);
  // A spare pad takes a seat by its first press.
  flow.lifetime.on(root, 'flow-input', checkSeats, { capture: true });
  shell.subscribe('suspended', suspend);
  flow.lifetime.defer(() => suspend(false));
}
