import { describeFault, type Fault } from '@gatewatch/core/events/faults';

/** A refusal, sent as application/problem+json. The detail names the cause and the mend. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly faults: Fault[] = [],
    readonly retryAfterSeconds = 1,
  ) {
    super(detail);
  }

  static ofFaults(status: number, faults: Fault[]): Problem {
    const more = faults.length > 3 ? `; and ${faults.length - 3} more` : '';
    return new Problem(status, faults.slice(0, 3).map(describeFault).join('; ') + more, faults);
  }

  static ofField(field: string, message: string, status = 400): Problem {
    return Problem.ofFaults(status, [{ field, message }]);
  }
}
