export type { Clock } from './clock.js';
export { FlowError, type ErrorHandler, type ErrorSource, type FlowErrorCode } from './errors.js';
export { Flow, type FlowOptions } from './flow.js';
export { ManualClock } from './manual-clock.js';
export type { TransitionOptions } from './requester.js';
export type { ActionEvent, System } from './system.js';
export type { Change, ChangeType, LoadTools, Snapshot, Stage, StageSource, Stop } from './types.js';
export type { Emitter, Visit } from './visit.js';
