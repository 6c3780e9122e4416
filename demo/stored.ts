// What the game keeps: its options, and a player's progress.
import type { Kind } from './arena/roster.js';
import type { Plan } from './stages/fight.js';

export interface Time {
  name: string;
  kind: Kind;
  seconds: number;
}

declare global {
  interface FlowSettingValues {
    shake: boolean;
    skill: string;
    skin: string;
    dummy: string;
  }
  interface FlowSaveValues {
    /** The next fight of a ladder that is under way. */
    ladder: Plan;
    /** Whether Moss is unlocked. */
    moss: boolean;
    times: Time[];
    /** A time that waits for its name. */
    unnamed: { time: Omit<Time, 'name'> };
  }
  interface FlowContext {
    training: boolean;
  }
}
