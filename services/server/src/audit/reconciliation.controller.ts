import type { Readable } from 'node:stream';
import type { Principal } from '@gatewatch/core/access/roles';
import { type Candidate, candidateOf, match } from '@gatewatch/core/audit/matching';
import {
  LOOKBACK_DAYS,
  type Reconciliation,
  type ReconciliationQuery,
  reconciliationQuerySchema,
} from '@gatewatch/core/audit/reconciliation';
import { addDays } from '@gatewatch/core/time/calendar';
import { Controller, HttpCode, Post, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { during } from '../analytics/scope';
import { Label } from '../http/path-params';
import { Problem } from '../http/problem';
import { Caller, Needs } from '../http/route-rule';
import { withUpload } from '../imports/upload';
import { Ledger } from '../ledger/ledger';
import { LedgerReader } from '../ledger/ledger-reader';
import { RequestSearch } from '../records/request-search';
import { readActions } from './action-file';

@Controller('v1/gates/:gate')
export class ReconciliationController {
  constructor(
    private readonly search: RequestSearch,
    private readonly ledger: Ledger,
    private readonly reader: LedgerReader,
  ) {}

  /** The file is not kept. The log gets its hash and the counts. */
  @Post('reconciliation')
  @HttpCode(200)
  @Needs('read', { streamsBody: true })
  reconcile(
    @Label('gate') gate: string,
    @Query({ schema: reconciliationQuerySchema }) query: ReconciliationQuery,
    @Req() { body }: FastifyRequest<{ Body: Readable }>,
    @Caller() caller: Principal,
  ): Promise<Reconciliation> {
    return withUpload(body, async ({ path, sha256 }) => {
      const { actions, ...file } = await readActions(path, query);
      // An approval that is not yet counted would make its action look unapproved.
      const filters = {
        gate,
        from: query.from,
        to: query.to,
        action: query.action,
        minPosition: await this.reader.size(),
      };
      const scope = await this.search.scopeOf(filters, caller);
      if (scope.gates.length === 0)
        throw new Problem(404, 'There is no gate of this name. List them at /v1/gates.');

      const { from, to } = scope;
      const candidates: Candidate[] = [];
      for await (const chunk of this.search.all(during(scope, addDays(from, -LOOKBACK_DAYS), to))) {
        for (const found of chunk)
          candidates.push(candidateOf(found, found.summary, found.request.day >= from));
      }
      const matching = match(actions, candidates);
      const counts = {
        actions: actions.length,
        withoutApproval: matching.withoutApproval.length,
        withoutAction: matching.withoutAction.length,
      };
      await this.ledger.record({
        type: 'reconciled',
        gate,
        actor: caller.name,
        detail: { from, to, sha256, ...counts },
      });
      return { from, to, ...file, ...matching };
    });
  }
}
