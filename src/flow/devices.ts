// What input devices are called. It is here because both input and matches name them.

/** `custom` is a device that `input.addDevice` added under a name of its own. */
export type DeviceKind = 'keyboard' | 'pad' | 'touch' | 'custom';

export function deviceKind(device: string): DeviceKind {
  if (device === 'touch') return device;
  if (device === 'keyboard' || device === 'keyboard2') return 'keyboard';
  return /^pad\d+$/.test(device) ? 'pad' : 'custom';
}

/** Whether a device could have this name. One that only looks built in, such as "gamepad" or "Touch", is a slip. */
export function isDeviceName(name: unknown): name is string {
  if (typeof name !== 'string') return false;
  return deviceKind(name) !== 'custom' || !/^\s*((game)?pad|keyboard|touch|mouse|any|)[\s\d_-]*$/i.test(name);
}
