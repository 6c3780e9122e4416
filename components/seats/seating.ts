/** A player, as the next stage gets them. */
export interface Seat {
  readonly device: string;
  /** The `value` of the button that they chose. */
  readonly pick: string;
}

export interface Player {
  readonly device: string;
  /** From 1. It stays theirs when an earlier player leaves. */
  readonly number: number;
  cursor: HTMLElement;
  picked: boolean;
}

/** Who has joined, in the order of their numbers. */
export class Seating {
  readonly min: number;
  readonly max: number;
  players: Player[] = [];

  constructor(min: number, max: number) {
    this.min = min;
    this.max = max;
  }

  /** With one seat there is nobody to wait for, and so no joining to speak of. */
  get alone(): boolean {
    return this.max === 1;
  }

  get ready(): boolean {
    return this.players.length >= this.min && this.players.every(({ picked }) => picked);
  }

  get seats(): Seat[] {
    return this.players.map(({ device, cursor }) => ({
      device,
      pick: cursor.getAttribute('value') ?? cursor.textContent.trim(),
    }));
  }

  find(device: string): Player | undefined {
    return this.players.find((player) => player.device === device);
  }

  /** Undefined if every seat is taken. A lone seat passes to the newcomer, who is the same player with another device. */
  join(device: string, cursor: HTMLElement): Player | undefined {
    if (this.alone) cursor = this.players.pop()?.cursor ?? cursor;
    if (this.players.length >= this.max) return undefined;
    const gap = this.players.findIndex(({ number }, i) => number !== i + 1);
    const place = gap < 0 ? this.players.length : gap;
    const player = { device, number: place + 1, cursor, picked: false };
    this.players.splice(place, 0, player);
    return player;
  }

  leave(player: Player): void {
    this.players = this.players.filter((other) => other !== player);
  }
}

const MOST = 16;

/** Reads `min` and `max`. */
export function parseSeating(min: unknown, max: unknown): Seating {
  const read = (given: unknown, name: string): number | undefined => {
    const text = typeof given === 'string' || typeof given === 'number' ? String(given).trim() : '';
    if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST) return Number(text);
    if (text)
      throw new RangeError(`${name} cannot be "${text}". Give a number of players from 1 to ${MOST}.`);
    return undefined;
  };
  const least = read(min, 'min') ?? 1;
  const most = read(max, 'max') ?? Math.max(least, 4);
  if (least > most) throw new RangeError(`Its min, ${least}, is above its max, ${most}. Swap them.`);
  return new Seating(least, most);
}
