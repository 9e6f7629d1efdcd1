import type { ExceptionCount } from '@gatewatch/core/records/exception-kinds';
import { REJECTION_STANDS } from '@gatewatch/core/records/payloads';
import { Injectable } from '@nestjs/common';
import { gatesReporting, type Scope } from '../analytics/scope';
import { ClickHouse, type Parameters } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

const fromDaysBefore = (days: number) => `toDate(at) BETWEEN {from:Date} - ${days} AND {to:Date} + 1`;

/** An SQL expression for the exceptions of a row of `facts`, and the parameters that it adds to a scope's. */
export function exceptionsIn(scope: Scope): { expression: string; parameters: Parameters } {
  const askedAgain = sql('records/asked-again', {
    among: fromDaysBefore(1),
    rejectedAmong: fromDaysBefore(9),
  });
  return {
    expression: sql('records/exceptions', { askedAgain }),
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
