export type ErrorCode =
  /** Gatewatch did not answer, or could not serve the call. */
  | 'unavailable'
  /** Gatewatch answered no: a wrong key, or a call that it cannot accept. */
  | 'refused'
  /** Gatewatch will never accept `event`. It was set aside, and the others were sent. */
  | 'event_refused'
  /** The spool could not be written or read. */
  | 'spool_failed'
  /** Something other than what was approved was about to run, and was stopped. */
  | 'payload_mismatch'
  /** The SDK was called in a way that cannot be right. */
  | 'misuse';

export class GatewatchError extends Error {
  override readonly name = 'GatewatchError';
  /** The event that was refused, as JSON. */
  declare readonly event?: string;

  constructor(
    readonly code: ErrorCode,
    message: string,
    { event, cause }: { event?: string; cause?: unknown } = {},
  ) {
    super(message, { cause });
    // Not enumerable, so that logging the error does not log a card.
    Object.defineProperty(this, 'event', { value: event });
  }
}
