import type { Principal } from '@gatewatch/core/access/roles';
import { type GateFilters, gateFiltersSchema, noteSchema, whatIfSchema } from '@gatewatch/core/advice/api';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import type { z } from 'zod';
import { Scopes } from '../analytics/scope';
import { Label } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { ActionsReader } from './actions-reader';
import { AttentionReader } from './attention-reader';
import { Marks } from './marks';

const Filtered = () => Query({ schema: gateFiltersSchema });

@Controller('v1/gates/:gate')
export class AdviceController {
  constructor(
    private readonly scopes: Scopes,
    private readonly attentionReader: AttentionReader,
    private readonly actionsReader: ActionsReader,
    private readonly marks: Marks,
  ) {}

  @Get('attention')
  @Needs('read')
  async attention(
    @Label('gate') gate: string,
    @Filtered() filters: GateFilters,
    @Caller() caller: Principal,
  ) {
    return this.attentionReader.read(gate, await this.scopes.of({ ...filters, gate }, caller));
  }

  @Get('actions')
  @Needs('read')
  async actions(@Label('gate') gate: string, @Filtered() filters: GateFilters, @Caller() caller: Principal) {
    return {
      actions: await this.actionsReader.actions(gate, await this.scopes.of({ ...filters, gate }, caller)),
    };
  }

  @Get('what-if')
  @Needs('read')
  async whatIf(
    @Label('gate') gate: string,
    @Query({ schema: whatIfSchema }) { ceiling, currency, ...filters }: z.infer<typeof whatIfSchema>,
    @Caller() caller: Principal,
  ) {
    return this.actionsReader.whatIf(await this.scopes.of({ ...filters, gate }, caller), ceiling, currency);
  }

  @Get('lessons')
  @Needs('read')
  async lessons(@Label('gate') gate: string, @Filtered() filters: GateFilters, @Caller() caller: Principal) {
    return this.actionsReader.lessons(await this.scopes.of({ ...filters, gate }, caller));
  }

  @Get('marks')
  @Needs('read')
  async listMarks(
    @Label('gate') gate: string,
    @Filtered() filters: GateFilters,
    @Caller() caller: Principal,
  ) {
    return { marks: await this.marks.within(gate, await this.scopes.of({ ...filters, gate }, caller)) };
  }

  @Post('notes')
  @Needs('manage')
  async addNote(
    @Label('gate') gate: string,
    @Body({ schema: noteSchema }) note: z.infer<typeof noteSchema>,
    @Caller() caller: Principal,
  ) {
    return { position: await this.marks.addNote(gate, note, caller.name) };
  }
}
