import type { ExceptionCount } from '@gatewatch/core/records/exception-kinds';
import { REJECTION_STANDS } from '@gatewatch/core/records/payloads';
import { Injectable } from '@nestjs/common';
import { gatesReporting, type Scope } from '../analytics/scope';
import { ClickHouse, type Parameters } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

/** An SQL expression for the exceptions of a row of `facts`, and the parameters that it adds to a scope's. */
export function exceptionsIn(scope: Scope): { expression: string; parameters: Parameters } {
  return {
    expression: sql('records/exceptions', { askedAgain: sql('records/asked-again') }),
    parameters: {
      gatesWithCards: gatesReporting(scope, 'card'),
      gatesWithDecisions: gatesReporting(scope, 'decided'),
      rejectionStands: REJECTION_STANDS,
    },
  };
}

@Injectable()
export class ExceptionCounts {
  constructor(private readonly clickHouse: ClickHouse) {}

  /** How many requests in the scope have each kind of exception, commonest first. Kinds with none are left out. */
  of(scope: Scope): Promise<ExceptionCount[]> {
    const { expression, parameters } = exceptionsIn(scope);
    return this.clickHouse.query(
      sql('records/exception-counts', { exceptions: expression, where: scope.where }),
      { ...scope.parameters, ...parameters },
    );
  }
}
