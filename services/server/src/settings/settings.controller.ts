import { may, type Principal } from '@gatewatch/core/access/roles';
import {
  type GateSettings,
  type SettingsChange,
  settingsChangeSchema,
} from '@gatewatch/core/settings/overrides';
import { Body, Controller, Get, Patch } from '@nestjs/common';
import { Label } from '../http/path-params';
import { Problem } from '../http/problem';
import { Caller, Needs } from '../http/route-rule';
import { SettingsStore } from './settings-store';

@Controller('v1/gates/:gate/settings')
export class SettingsController {
  constructor(private readonly settings: SettingsStore) {}

  @Get()
  @Needs('read')
  read(@Label('gate') gate: string): Promise<GateSettings> {
    return this.settings.describe(gate);
  }

  @Patch()
  @Needs('manage')
  async change(
    @Label('gate') gate: string,
    @Body({ schema: settingsChangeSchema }) change: SettingsChange,
    @Caller() caller: Principal,
  ): Promise<GateSettings & { position: number }> {
    if ('reviewerPrivacy' in change.changes && !may(caller, 'administer')) {
      throw Problem.ofField('changes.reviewerPrivacy', 'can be changed only by an admin', 403);
    }
    const position = await this.settings.change(gate, change, caller.name);
    return { ...(await this.settings.describe(gate)), position };
  }
}
