// Where a pad's controls are, by the standard mapping or by what browsers pass on when they know of none.

/** The standard mapping's buttons, by index. */
export const PAD_BUTTONS =
  'south east west north lb rb lt rt select start l3 r3 dpad-up dpad-down dpad-left dpad-right home'.split(
    ' ',
  );
/** The two ends of each axis, by index. */
export const PAD_AXES = ['stick', 'stick2'].flatMap((stick): [string, string][] => [
  [`${stick}-left`, `${stick}-right`],
  [`${stick}-up`, `${stick}-down`],
]);

export interface PadLayout {
  /** Each button's name, by index. */
  readonly buttons: readonly string[];
  /** The axes of each stick's x and y. */
  readonly sticks: readonly (readonly [number, number])[];
  /** Controls that are read from axes: each one's name, and how far it is pushed. */
  readonly fromAxes: readonly (readonly [string, (axes: readonly number[]) => number])[];
}

const DPAD = ['dpad-up', 'dpad-right', 'dpad-down', 'dpad-left'];

export function layoutOf({ mapping, id, axes, buttons }: Gamepad): PadLayout {
  const names = (known: readonly string[]): string[] => buttons.map((_, i) => known[i] ?? `button${i + 1}`);
  if (mapping === 'standard')
    return {
      buttons: names(PAD_BUTTONS),
      sticks: [
        [0, 1],
        [2, 3],
      ],
      fromAxes: [],
    };

  // Linux gives a d-pad as two more axes. Elsewhere it is a hat on the tenth.
  const dpad = axes.length === 8 ? dpadOnAxes() : axes.length > 9 ? dpadOnHat() : [];
  const rest = (known: string[]): string[] => (dpad.length ? known.slice(0, 12) : known);
  if (axes.length === 8 && (buttons.length === 11 || /\b0?45e\b|x-?box/i.test(id))) {
    const xbox = 'south east west north lb rb select start home l3 r3'.split(' ');
    const trigger = (axis: number) => (all: readonly number[]) =>
      (all[axis] ?? 0) > 0.1 ? (all[axis] ?? 0) : 0;
    return {
      buttons: names(xbox),
      sticks: [
        [0, 1],
        [3, 4],
      ],
      fromAxes: [...dpad, ['lt', trigger(2)], ['rt', trigger(5)]],
    };
  }
  if (/\b0?54c\b/.test(id) && buttons.length === 14)
    return {
      buttons: names(['west', 'south', 'east', ...PAD_BUTTONS.slice(3, 12), 'home']),
      sticks: [[0, 1]],
      fromAxes: dpad,
    };
  return { buttons: names(rest(PAD_BUTTONS)), sticks: [[0, 1]], fromAxes: dpad };
}

function dpadOnAxes(): PadLayout['fromAxes'] {
  return DPAD.map((name, i) => [
    name,
    (axes) => Number((axes[i % 2 ? 6 : 7] ?? 0) * (i === 1 || i === 2 ? 1 : -1) > 0.5),
  ]);
}

/** A hat has eight positions, clockwise from -1 for up to 1, and rests above 1. Until it has, it may be anything else. */
function dpadOnHat(): PadLayout['fromAxes'] {
  let isHat = false;
  return DPAD.map((name, i) => [
    name,
    (axes) => {
      const exact = ((axes[9] ?? 0) + 1) * 3.5;
      const position = Math.round(exact);
      isHat ||= position > 7;
      return Number(
        isHat && position < 8 && Math.abs(exact - position) < 0.1 && (position - 2 * i + 9) % 8 < 3,
      );
    },
  ]);
}
