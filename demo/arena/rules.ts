// How lanterns move and hit. Nothing here draws or makes a sound: it changes the match's state, and emits events.
import type { EntityScript } from 'stageflow/match';
import { moves } from './moves.js';
import { ROSTER, type Kind } from './roster.js';
import { IDLE, type Arena, type Bout, type Fighter, type Happening } from './types.js';

const EDGE = 305;
export const SPECIAL_COST = 45;
const GRAVITY = 1;
/** The steps at the start of a round in which nobody may move. */
export const READY_STEPS = 70;

const BLOWS = {
  jab: { damage: 5, reach: 100, push: 4, lift: 0 },
  kick: { damage: 7, reach: 85, push: 6, lift: 0 },
  launcher: { damage: 10, reach: 110, push: 8, lift: 14 },
  dash: { damage: 14, reach: 80, push: 10, lift: 10 },
  special: { damage: 11, reach: 42, push: 9, lift: 8 },
};

export const fightersOf = (match: Bout): [Fighter, Fighter] =>
  match.state.entities.slice(0, 2) as [Fighter, Fighter];
const foeOf = (match: Bout, { player }: Fighter): Fighter => fightersOf(match)[player ? 0 : 1];

function show(match: Bout, name: Happening['name'], { x, y }: Fighter): void {
  match.emit('happening', { name, x, y });
}

export function lantern(kind: Kind): EntityScript<Arena> {
  return {
    defaults: { kind, health: 100, energy: 50, y: 0, vx: 0, vy: 0, combo: 0, buffered: 0, intent: IDLE },
    init: (self) => moves.enter(self, 'stand'),
    step(self, match) {
      self.buffered = self.intent.attack ? 9 : Math.max(self.buffered - 1, 0);
      if (match.state.globals.freeze) return;
      const foe = foeOf(match, self);
      moves.tick(self);
      act(self, foe, match);
      travel(self, foe);
      if (self.blow === 'special') cast(self, match);
      else if (self.blow && strike(self, foe, self.blow, match)) self.blow = null;
      self.energy = Math.min(self.energy + (self.state === 'block' ? 0 : 0.16), 100);
      if (foe.state !== 'hurt' && foe.state !== 'floored') self.combo = 0;
    },
  };
}

/** Wick's flame, and the waves that Moss sends along the roof. */
export const shot: EntityScript<Arena> = {
  step(self, match) {
    if (match.state.globals.freeze) return;
    self.x += self.vx;
    if (--self.tics <= 0 || strike(self, foeOf(match, self), 'special', match)) match.remove(self.id);
  },
};

function act(self: Fighter, foe: Fighter, match: Bout): void {
  const { intent, state } = self;
  const { breakLeft, lastRound } = match.state.globals;
  const standing = state === 'stand' || state === 'breathe';
  const chains = state === 'jabEnd' && self.combo > 0;
  if (!standing && !chains && state !== 'block' && state !== 'jump') return;
  if (breakLeft !== null) {
    if (!self.y && lastRound?.winner === self.player) moves.enter(self, 'cheer');
    return;
  }

  if (state !== 'jump') self.facing = Math.sign(foe.x - self.x) || self.facing;
  if (self.buffered) {
    self.buffered = 0;
    moves.enter(self, self.y ? 'kick' : self.combo >= 2 ? 'launcher' : 'jab');
    show(match, 'swing', self);
  } else if (intent.special && !self.y && self.energy >= SPECIAL_COST) {
    self.energy -= SPECIAL_COST;
    moves.enter(self, 'special');
    show(match, 'cast', self);
  } else if (state === 'jump') {
    self.vx += (intent.move * ROSTER[self.kind].speed * 1.3 - self.vx) * 0.12;
    if (!self.y) moves.enter(self, 'stand');
  } else if (chains) return;
  else if (intent.block) moves.enter(self, 'block');
  else if (intent.jump) {
    self.vy = 19;
    moves.enter(self, 'jump');
    show(match, 'jump', self);
  } else {
    if (!standing) moves.enter(self, 'stand');
    if (intent.move) self.vx = intent.move * ROSTER[self.kind].speed;
  }
}

function travel(self: Fighter, foe: Fighter): void {
  self.y = Math.max(self.y + self.vy, 0);
  self.vy = self.y ? self.vy - GRAVITY : 0;
  self.x += self.vx;
  if (!self.y) self.vx *= self.state === 'dash' ? 0.92 : 0.78;
  const overlap = 62 - Math.abs(foe.x - self.x);
  if (overlap > 0 && Math.abs(foe.y - self.y) < 70)
    self.x -= (Math.sign(foe.x - self.x) || self.facing) * overlap * 0.5;
  self.x = Math.min(Math.max(self.x, -EDGE), EDGE);
}

function cast(self: Fighter, match: Bout): void {
  const { kind, x, player } = self;
  self.blow = null;
  for (const facing of kind === 'moss' ? [-1, 1] : [self.facing]) {
    const flight =
      kind === 'moss' ? { y: -25, vx: facing * 8, tics: 32 } : { y: 10, vx: facing * 10, tics: 70 };
    match.spawn({ script: 'shot', player, overrides: { ...flight, kind, facing, x: x + facing * 40 } });
  }
}

/** True if the blow met the foe. */
function strike(from: Fighter, foe: Fighter, blow: keyof typeof BLOWS, match: Bout): boolean {
  const { damage, reach, push, lift } = BLOWS[blow];
  const { globals } = match.state;
  const ahead = (foe.x - from.x) * from.facing;
  if (
    ahead < -25 ||
    ahead > reach ||
    Math.abs(foe.y - from.y) > 80 ||
    foe.picture === 'down' ||
    globals.breakLeft !== null
  )
    return false;

  const harm = damage * ROSTER[from.kind].power;
  const dealer = foeOf(match, foe);
  foe.vx = from.facing * push;
  if (blow === 'dash') from.vx = 0;
  // Blocking costs energy, so nobody can hide for ever.
  if (foe.state === 'block' && foe.energy >= harm * 1.5) {
    foe.energy -= harm * 1.5;
    dealer.vx = -from.facing * 5;
    show(match, 'blocked', foe);
    return true;
  }
  foe.health = Math.max(foe.health - harm, 0);
  foe.vy = foe.health ? lift : 15;
  dealer.energy = Math.min(dealer.energy + 5, 100);
  globals.bestCombo = Math.max(globals.bestCombo, ++dealer.combo);
  globals.freeze = foe.health ? (lift ? 8 : 4) : 24;
  moves.enter(foe, foe.health ? (lift ? 'floored' : 'hurt') : 'out');
  show(match, foe.health ? (lift ? 'heavy' : 'hit') : 'knockout', foe);
  return true;
}
