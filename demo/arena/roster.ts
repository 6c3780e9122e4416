export const ROSTER = {
  wick: {
    name: 'Wick',
    colour: '#ff6a3d',
    glow: '#ffd9a0',
    speed: 4.4,
    power: 1,
    girth: 1,
  },
  gale: {
    name: 'Gale',
    colour: '#35b6ff',
    glow: '#d5f4ff',
    speed: 5.6,
    power: 0.85,
    girth: 0.82,
  },
  moss: {
    name: 'Moss',
    colour: '#58c24f',
    glow: '#eaffb8',
    speed: 3.4,
    power: 1.25,
    girth: 1.22,
  },
} as const;

export type Kind = keyof typeof ROSTER;
