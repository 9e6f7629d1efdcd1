import type { Principal } from '@gatewatch/core/access/roles';
import type { LibraryEntry } from '@gatewatch/core/canaries/api';
import { type Template, templateSchema } from '@gatewatch/core/canaries/template';
import { label } from '@gatewatch/core/events/fields';
import { Body, Controller, Delete, Get, HttpCode, Post } from '@nestjs/common';
import { z } from 'zod';
import { Label } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { Library } from './library';

const deriveSchema = z.strictObject({ action: label });

@Controller('v1/gates/:gate/canaries/templates')
export class LibraryController {
  constructor(private readonly library: Library) {}

  @Get()
  @Needs('read')
  async list(
    @Label('gate') gate: string,
    @Caller() caller: Principal,
  ): Promise<{ templates: LibraryEntry[] }> {
    return { templates: await this.library.list(gate, caller) };
  }

  @Post()
  @Needs('manage')
  async save(
    @Label('gate') gate: string,
    @Body({ schema: templateSchema }) template: Template,
    @Caller() caller: Principal,
  ) {
    await this.library.save(gate, template, caller.name);
    return { template };
  }

  @Post('preview')
  @HttpCode(200)
  @Needs('manage')
  preview(@Label('gate') gate: string, @Body({ schema: templateSchema }) template: Template) {
    return this.library.preview(gate, template);
  }

  @Post('derive')
  @HttpCode(200)
  @Needs('manage')
  async derive(
    @Label('gate') gate: string,
    @Body({ schema: deriveSchema }) { action }: z.infer<typeof deriveSchema>,
  ) {
    return { drafts: await this.library.derive(gate, action) };
  }

  @Post('starters')
  @HttpCode(200)
  @Needs('manage')
  async starters(@Label('gate') gate: string, @Caller() caller: Principal): Promise<{ added: number }> {
    return { added: await this.library.addStarters(gate, caller.name) };
  }

  @Delete(':name')
  @HttpCode(204)
  @Needs('manage')
  retire(
    @Label('gate') gate: string,
    @Label('name') name: string,
    @Caller() caller: Principal,
  ): Promise<void> {
    return this.library.retire(gate, name, 'Retired by hand.', caller.name);
  }
}
