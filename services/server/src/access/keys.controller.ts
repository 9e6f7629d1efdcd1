import { grantSchema, type KeySummary, memberSchema } from '@gatewatch/core/access/keys';
import type { Principal } from '@gatewatch/core/access/roles';
import { Body, Controller, Delete, Get, HttpCode, Post } from '@nestjs/common';
import { Uuid } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { Credentials } from './credentials';

@Controller('v1')
export class KeysController {
  constructor(private readonly credentials: Credentials) {}

  @Get('keys')
  @Needs('administer')
  async list(): Promise<{ keys: KeySummary[] }> {
    return { keys: await this.credentials.listKeys() };
  }

  @Post('keys')
  @Needs('administer')
  create(@Body({ schema: grantSchema }) holder: Principal, @Caller() caller: Principal) {
    return this.credentials.createKey(holder, caller.name);
  }

  @Delete('keys/:id')
  @HttpCode(204)
  @Needs('administer')
  revoke(@Uuid('id') id: string, @Caller() caller: Principal) {
    return this.credentials.revokeKey(id, caller.name);
  }

  @Post('members')
  @Needs('administer')
  addMember(
    @Body({ schema: memberSchema }) member: Principal & { email: string },
    @Caller() caller: Principal,
  ) {
    return this.credentials.addMember(member, caller.name);
  }

  @Post('sign-in-links')
  @Needs('administer')
  async link(@Body({ schema: grantSchema }) holder: Principal, @Caller() caller: Principal) {
    return { link: await this.credentials.createLink(holder, caller.name) };
  }
}
