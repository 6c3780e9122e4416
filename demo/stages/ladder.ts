// Three foes in a row, against the clock.
import type { FlowRoot } from 'stageflow';
import type { Plan } from './fight.js';

export const RUNGS = [
  { foe: 'gale', skill: 0.1 },
  { foe: 'wick', skill: 0.35 },
  { foe: 'moss', skill: 0.6 },
] as const;

/** Saves how a fight went, and gives what follows it: the same one `again`, the `next`, or the whole ladder's `time`. */
export function climb(root: FlowRoot, plan: Plan, won: boolean, took: number): object {
  const { saves } = root;
  const seconds = Math.round(((plan.seconds ?? 0) + took) * 10) / 10;
  const next = { ...plan, seconds, rung: (plan.rung ?? 0) + Number(won) };
  const top = next.rung === RUNGS.length;
  void saves.set('ladder', top ? undefined : next);
  if (!top) return won ? { next } : { again: next };
  if (!saves.get('moss')) root.querySelector('flow-toasts')!.show('You can now play as Moss');
  void saves.set('moss', true);
  const time = { kind: plan.seats[0]!.pick, seconds };
  void saves.set('unnamed', { time });
  return { time };
}
