export const ROSTER = {
  wick: {
    name: 'Wick',
    about: 'Throws a flame',
    colour: '#ff6a3d',
    glow: '#ffd9a0',
    speed: 4.4,
    power: 1,
    girth: 1,
  },
  gale: {
    name: 'Gale',
    about: 'Quick. Dashes in',
    colour: '#35b6ff',
    glow: '#d5f4ff',
    speed: 5.6,
    power: 0.85,
    girth: 0.82,
  },
  moss: {
    name: 'Moss',
    about: 'Strong. Shakes the roof',
    colour: '#58c24f',
    glow: '#eaffb8',
    speed: 3.4,
    power: 1.25,
    girth: 1.22,
  },
} as const;

export type Kind = keyof typeof ROSTER;
export const KINDS = Object.keys(ROSTER) as Kind[];
