import type { Visit } from '../flow/visit.js';
import type { InputHost } from './host.js';
import type { Input } from './input.js';
import { Pad } from './pad.js';

/** Steam and some drivers show one pad twice. The copy follows within this time. */
const ECHO_MS = 50;

/** Polls pads at the start of each frame, and only while one is connected. Call the result as a suspension begins or ends. */
export function listenToPads(input: Input, host: InputHost, lifetime: Visit): () => void {
  const { loop, clock } = lifetime.machine;
  const slots: (Pad | undefined)[] = [];
  /** The names of pads that have gone, and their ids. */
  const absent = new Map<string, string>();
  /** Pads whose last press was another's copy. They are read last, so that the same one always counts. */
  const copies = new WeakSet<Pad>();
  /** A frame that has never had focus cannot have lost it to another game. */
  let hadFocus = false;

  const hears = (pad: Pad, control: string): boolean => {
    const { hasFocus, playing, top } = host;
    hadFocus ||= hasFocus;
    // In play two people may well press together, and a copy does no harm.
    const copied = slots.some((other) => {
      const held = other !== pad && other?.held.get(control);
      return held && clock.now() - held.since <= ECHO_MS && (!playing || held.screen !== top);
    });
    if (copied) copies.add(pad);
    else if (!playing) copies.delete(pad);
    const heard = host.hasPads && (hasFocus || !hadFocus) && !copied;
    if (heard) takeEmptySeat(pad);
    return heard;
  };

  /** A pad with no seat that is pressed while a seated one is missing stands in for it. */
  const takeEmptySeat = (pad: Pad): void => {
    const seat = !input.seated.has(pad.device) && [...absent.keys()].find((name) => input.seated.has(name));
    if (!seat) return;
    pad.unplug();
    absent.delete(seat);
    input.pads.set(seat, input.pads.get(pad.device) ?? '');
    input.pads.delete(pad.device);
    pad.device = seat;
  };

  /** A pad that comes back has its old name, and a seated one's before any other. A new one is named by its slot. */
  const nameFor = (slot: number, id: string): string => {
    const own = `pad${slot}`;
    const rank = (name: string): number => 2 * Number(input.seated.has(name)) + Number(name === own);
    const [earlier] = [...absent.keys()]
      .filter((name) => absent.get(name) === id)
      .sort((a, b) => rank(b) - rank(a));
    let free = 0;
    while (input.pads.has(`pad${free}`)) free++;
    return earlier ?? (input.pads.has(own) ? `pad${free}` : own);
  };

  const keepPolling = (): void =>
    loop.poll(input.pads.size && !host.suspended && !lifetime.over ? poll : undefined);

  const plug = (slot: number, gamepad: Gamepad): Pad => {
    const pad = (slots[slot] = new Pad(input, host, nameFor(slot, gamepad.id), gamepad, hears));
    absent.delete(pad.device);
    input.pads.set(pad.device, gamepad.id);
    keepPolling();
    host.update();
    return pad;
  };

  const unplug = (slot: number, pad: Pad): void => {
    const { device } = pad;
    slots[slot] = undefined;
    pad.unplug();
    absent.set(device, input.pads.get(device) ?? '');
    input.pads.delete(device);
    keepPolling();
    if (input.presses.used.delete(device) || input.seated.has(device)) host.interrupt();
    host.update();
  };

  const poll = (): void => {
    const gamepads = connectedPads();
    // First, because a pad may go and come back in a lower slot between two frames.
    for (let slot = 0; slot < slots.length; slot++) {
      const pad = slots[slot];
      if (pad && !gamepads[slot]?.connected) unplug(slot, pad);
    }
    let later: number[] | undefined;
    for (let slot = 0; slot < gamepads.length; slot++) {
      const gamepad = gamepads[slot];
      const pad = gamepad?.connected && (slots[slot] ?? plug(slot, gamepad));
      if (pad && copies.has(pad)) (later ??= []).push(slot);
      else if (pad) pad.read(gamepad, clock.now());
    }
    for (const slot of later ?? []) slots[slot]?.read(gamepads[slot] as Gamepad, clock.now());
  };

  lifetime.on(window, 'gamepadconnected', poll);
  lifetime.on(window, 'gamepaddisconnected', poll);
  lifetime.on(window, 'blur', () => (hadFocus = true));
  lifetime.defer(() => loop.poll(undefined));
  poll();
  return () => {
    keepPolling();
    if (host.suspended) return;
    for (const pad of slots) pad?.ignoreHeld();
    poll();
  };
}

/** `getGamepads` is missing on insecure pages, and throws in a frame that is not allowed pads. */
function connectedPads(): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}
