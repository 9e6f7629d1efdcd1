import type { Principal } from '@gatewatch/core/access/roles';
import {
  type CanaryStatus,
  type Dispute,
  noticeSchema,
  plantSchema,
  rulingSchema,
} from '@gatewatch/core/canaries/api';
import { Body, Controller, Get, HttpCode, Post } from '@nestjs/common';
import type { z } from 'zod';
import { Label } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { isOutage } from '../stores/outage';
import { within } from '../stores/within';
import { Arming } from './arming';
import { Disputes } from './disputes';
import { Library } from './library';
import { Planter } from './planter';

const FIT_WAIT_MS = 2000;

/** What a lead does about a gate's canaries. Nothing here says when one is due or which is open. */
@Controller('v1/gates/:gate/canaries')
export class ArmingController {
  constructor(
    private readonly arming: Arming,
    private readonly planter: Planter,
    private readonly disputes: Disputes,
    private readonly library: Library,
  ) {}

  @Get()
  @Needs('read')
  async status(@Label('gate') gate: string): Promise<CanaryStatus> {
    return this.withFit(gate, await this.arming.status(gate));
  }

  @Post('notice')
  @HttpCode(200)
  @Needs('manage')
  notice(
    @Label('gate') gate: string,
    @Body({ schema: noticeSchema }) { text }: z.infer<typeof noticeSchema>,
    @Caller() caller: Principal,
  ) {
    return this.arming.recordNotice(gate, text, caller.name);
  }

  @Post('arm')
  @HttpCode(200)
  @Needs('manage')
  async arm(@Label('gate') gate: string, @Caller() caller: Principal): Promise<CanaryStatus> {
    return this.withFit(gate, await this.arming.arm(gate, caller.name));
  }

  @Post('disarm')
  @HttpCode(200)
  @Needs('manage')
  disarm(@Label('gate') gate: string, @Caller() caller: Principal): Promise<CanaryStatus> {
    return this.arming.killSwitch(gate, caller.name);
  }

  @Post('plant')
  @HttpCode(204)
  @Needs('manage')
  plant(
    @Label('gate') gate: string,
    @Body({ schema: plantSchema }) { kind, reviewer }: z.infer<typeof plantSchema>,
  ): Promise<void> {
    return this.planter.plantNow(gate, kind, reviewer);
  }

  @Get('disputes')
  @Needs('read')
  async listDisputes(@Label('gate') gate: string): Promise<{ disputes: Dispute[] }> {
    return { disputes: await this.disputes.list(gate) };
  }

  @Post(':requestId/ruling')
  @Needs('manage')
  async rule(
    @Label('gate') gate: string,
    @Label('requestId') requestId: string,
    @Body({ schema: rulingSchema }) ruling: z.infer<typeof rulingSchema>,
    @Caller() caller: Principal,
  ): Promise<{ position: number }> {
    return { position: await this.disputes.rule({ gate, requestId }, caller.name, ruling) };
  }

  /** The fit needs ClickHouse, and the page with the kill switch must open without it. */
  private async withFit(gate: string, status: CanaryStatus): Promise<CanaryStatus> {
    const fit = await within(FIT_WAIT_MS, this.library.warnings(gate)).catch((error: unknown) => {
      if (!isOutage(error)) throw error;
      return [];
    });
    return { ...status, warnings: [...fit, ...status.warnings] };
  }
}
