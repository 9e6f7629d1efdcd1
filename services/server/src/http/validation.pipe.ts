import { faultsOf } from '@gatewatch/core/events/faults';
import { type ArgumentMetadata, StandardSchemaValidationPipe } from '@nestjs/common';
import type { z } from 'zod';
import { Problem } from './problem';

/** Checks a route's inputs against their schemas. A fault in a whole input is named after it: a path parameter, or the body. */
export class ValidationPipe extends StandardSchemaValidationPipe {
  constructor() {
    super({ exceptionFactory: (issues) => Problem.ofFaults(400, faultsOf(issues as z.core.$ZodIssue[])) });
  }

  override async transform<Value>(value: Value, metadata: ArgumentMetadata): Promise<Value> {
    try {
      return await super.transform(value, metadata);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const whole = metadata.data ?? metadata.type;
      throw Problem.ofFaults(
        400,
        error.faults.map((fault) => ({ ...fault, field: fault.field || whole })),
      );
    }
  }
}
