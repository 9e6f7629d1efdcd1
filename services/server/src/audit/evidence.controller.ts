import type { Principal } from '@gatewatch/core/access/roles';
import { type PackQuery, packQuerySchema } from '@gatewatch/core/audit/pack-manifest';
import { Controller, Get, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Label } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { PackWriter } from './pack-writer';

@Controller('v1/gates/:gate')
export class EvidenceController {
  constructor(private readonly packs: PackWriter) {}

  @Get('evidence')
  @Needs('read')
  async pack(
    @Label('gate') gate: string,
    @Query({ schema: packQuerySchema }) query: PackQuery,
    @Caller() caller: Principal,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { manifest, zip } = await this.packs.write(gate, query, caller);
    const name = `evidence-${gate.replace(/[^\w.-]+/g, '_')}-${manifest.from}-${manifest.to}.zip`;
    await reply
      .type('application/zip')
      .header('content-disposition', `attachment; filename="${name}"`)
      .send(zip);
  }
}
