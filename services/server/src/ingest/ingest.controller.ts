import { LIMITS } from '@gatewatch/core/events/limits';
import { Controller, HttpCode, Post, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Needs } from '../http/route-rule';
import type { Receipt } from '../ledger/ledger';
import { Intake } from './intake';
import { parseItems } from './parse-items';

type Call = FastifyRequest<{ Body: Buffer | undefined }>;

@Controller('v1')
export class IngestController {
  constructor(private readonly intake: Intake) {}

  @Post('events')
  @HttpCode(200)
  @Needs('report', { rawBodyLimit: LIMITS.bytesPerCall })
  events(@Req() { body, principal }: Call): Promise<Receipt> {
    return this.intake.events(parseItems(body), principal, 'api');
  }

  @Post('decisions')
  @HttpCode(200)
  @Needs('report', { rawBodyLimit: LIMITS.bytesPerCall })
  decisions(@Req() { body, principal }: Call): Promise<Receipt> {
    return this.intake.decisions(parseItems(body), principal, 'api');
  }
}
