import { may, type Principal } from '@gatewatch/core/access/roles';
import { claimSchema, disputeSchema, drillSchema } from '@gatewatch/core/canaries/api';
import type { Canary, Claim, DrillReport, Feedback } from '@gatewatch/core/canaries/contract';
import { label } from '@gatewatch/core/events/fields';
import { Body, Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { Label } from '../http/path-params';
import { Problem } from '../http/problem';
import { Caller, Needs } from '../http/route-rule';
import { Arming } from './arming';
import { Claims } from './claims';
import { Disputes } from './disputes';

const feedbackQuerySchema = z.strictObject({ reviewer: label.optional() });

/** A gate speaks for its reviewers. A person speaks only for themselves. */
function reviewerBehind(caller: Principal, named: string | undefined): string {
  if (named === undefined && caller.role === 'gate') throw Problem.ofField('reviewer', 'is required');
  if (named === undefined || named === caller.name || may(caller, 'report')) return named ?? caller.name;
  throw Problem.ofField('reviewer', 'must be you, or be left out', 403);
}

/** What a gate calls. */
@Controller('v1/gates/:gate/canaries')
export class CanariesController {
  constructor(
    private readonly claims: Claims,
    private readonly arming: Arming,
    private readonly disputes: Disputes,
  ) {}

  @Post('claim')
  @HttpCode(200)
  @Needs('report')
  async claim(
    @Label('gate') gate: string,
    @Body({ schema: claimSchema }) claim: Claim,
  ): Promise<{ canaries: Canary[] }> {
    return { canaries: await this.claims.claim(gate, claim) };
  }

  @Post('drill')
  @HttpCode(200)
  @Needs('report')
  drill(
    @Label('gate') gate: string,
    @Body({ schema: drillSchema }) report: DrillReport,
    @Caller() caller: Principal,
  ) {
    return this.arming.recordDrill(gate, report, caller.name);
  }

  @Get(':requestId/feedback')
  @Needs(['report', 'review'])
  async feedback(
    @Label('gate') gate: string,
    @Label('requestId') requestId: string,
    @Query({ schema: feedbackQuerySchema }) { reviewer }: z.infer<typeof feedbackQuerySchema>,
    @Caller() caller: Principal,
  ): Promise<{ feedback: Feedback | null }> {
    return { feedback: await this.disputes.feedback({ gate, requestId }, reviewerBehind(caller, reviewer)) };
  }

  @Post(':requestId/disputes')
  @Needs(['report', 'review'])
  async dispute(
    @Label('gate') gate: string,
    @Label('requestId') requestId: string,
    @Body({ schema: disputeSchema }) { reviewer, text }: z.infer<typeof disputeSchema>,
    @Caller() caller: Principal,
  ): Promise<{ position: number }> {
    return {
      position: await this.disputes.open({ gate, requestId }, reviewerBehind(caller, reviewer), text),
    };
  }
}
