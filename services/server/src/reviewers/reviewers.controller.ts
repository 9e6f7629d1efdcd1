import type { Principal } from '@gatewatch/core/access/roles';
import {
  type GateFilters,
  gateFiltersSchema,
  type ReviewerReport,
  type SecondReviewQueue,
  secondReviewSchema,
} from '@gatewatch/core/advice/api';
import { label } from '@gatewatch/core/events/fields';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import type { z } from 'zod';
import { Scopes } from '../analytics/scope';
import { Label } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { ReviewerReader } from './reviewer-reader';
import { SecondReview } from './second-review';

const namedSchema = gateFiltersSchema.extend({ reviewer: label });
/** Reviewers reach these routes, so they take no filter by person. */
const unnamedSchema = gateFiltersSchema.omit({ reviewer: true });
const sampleSchema = unnamedSchema.omit({ cardVersion: true, trigger: true });

@Controller('v1/gates/:gate')
export class ReviewersController {
  constructor(
    private readonly scopes: Scopes,
    private readonly reader: ReviewerReader,
    private readonly secondReview: SecondReview,
  ) {}

  @Get('reviewer')
  @Needs('read')
  reviewer(
    @Label('gate') gate: string,
    @Query({ schema: namedSchema }) filters: z.infer<typeof namedSchema>,
    @Caller() caller: Principal,
  ): Promise<ReviewerReport> {
    return this.reader.read(gate, filters.reviewer, filters, caller);
  }

  @Get('me')
  @Needs('review')
  me(
    @Label('gate') gate: string,
    @Query({ schema: unnamedSchema }) filters: GateFilters,
    @Caller() caller: Principal,
  ): Promise<ReviewerReport> {
    return this.reader.read(gate, caller.name, filters, caller);
  }

  @Get('second-review')
  @Needs('review')
  async queue(
    @Label('gate') gate: string,
    @Query({ schema: sampleSchema }) filters: GateFilters,
    @Caller() caller: Principal,
  ): Promise<SecondReviewQueue> {
    return this.secondReview.queue(gate, await this.scopes.of({ ...filters, gate }, caller), caller);
  }

  @Post('second-review/:requestId')
  @Needs('review')
  async judge(
    @Label('gate') gate: string,
    @Label('requestId') requestId: string,
    @Query({ schema: sampleSchema }) filters: GateFilters,
    @Body({ schema: secondReviewSchema }) judgement: z.infer<typeof secondReviewSchema>,
    @Caller() caller: Principal,
  ): Promise<{ position: number }> {
    const scope = await this.scopes.of({ ...filters, gate }, caller);
    return { position: await this.secondReview.judge(gate, requestId, scope, caller, judgement) };
  }
}
