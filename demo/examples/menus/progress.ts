import type { Visit } from 'stageflow';
import { shellOf, type Shell } from 'stageflow/element';

export const LEVEL_COUNT = 6;

/** A level that is under way. It is saved at each lantern, for Continue. */
export interface Run {
  level: number;
  score: number;
  /** From 1 down to 0, when the level is lost. */
  glow: number;
  lit: number[];
}

export interface Score {
  name: string;
  level: number;
  score: number;
}

declare global {
  interface FlowSaveValues {
    run: Run;
    /** The best for each level that has been won. */
    stars: number[];
    scores: Score[];
  }
}

export const startOf = (level: number): Run => ({ level, score: 0, glow: 1, lit: [] });

export const shellFor = (visit: Pick<Visit, 'element'>): Shell => shellOf(visit.element)!;
