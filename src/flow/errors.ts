export type FlowErrorCode =
  | 'unknown-stage'
  | 'unknown-substage'
  | 'substages-open'
  | 'no-substage'
  | 'no-stage'
  | 'already-open'
  | 'no-history'
  | 'duplicate-name'
  | 'runaway'
  | 'stalled';

/** A misuse of the flow. The request that caused it changed nothing. */
export class FlowError extends Error {
  override name = 'FlowError';
  readonly code: FlowErrorCode;

  constructor(code: FlowErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** What a visit's signal and its pending waits end with. It is never reported. */
export class VisitOver extends Error {
  override name = 'AbortError';
  override message = 'The visit is over.';
}

/** Where a reported error came from. */
export interface ErrorSource {
  /** The stage or substage; absent for the flow's lifetime and its subscribers. */
  readonly stage?: string | undefined;
  /** The hook or callback that failed, such as `enter`, `update` or `cleanup`. */
  readonly hook: string;
  /** Present when a load failed, unless it was for `ask`: makes the same request again. */
  readonly retry?: (() => Promise<boolean>) | undefined;
}

export type ErrorHandler = (error: unknown, source: ErrorSource) => void;

export function logError(error: unknown, { stage, hook }: ErrorSource): void {
  console.error(`stageflow: ${hook} failed${stage === undefined ? '' : ` in "${stage}"`}.`, error);
}
