import type { Principal } from '@gatewatch/core/access/roles';
import { destinationSchema, type NewDestination } from '@gatewatch/core/alerts/alert';
import { Body, Controller, Delete, Get, HttpCode, Post } from '@nestjs/common';
import { Uuid } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { Destinations } from './destinations';

@Controller('v1/alerts')
export class AlertsController {
  constructor(private readonly destinations: Destinations) {}

  @Get('destinations')
  @Needs('administer')
  async list() {
    return { destinations: await this.destinations.list() };
  }

  @Post('destinations')
  @Needs('administer')
  add(@Body({ schema: destinationSchema }) destination: NewDestination, @Caller() caller: Principal) {
    return this.destinations.add(destination, caller.name);
  }

  @Delete('destinations/:id')
  @HttpCode(204)
  @Needs('administer')
  remove(@Uuid('id') id: string, @Caller() caller: Principal): Promise<void> {
    return this.destinations.remove(id, caller.name);
  }

  @Post('destinations/:id/test')
  @HttpCode(204)
  @Needs('administer')
  test(@Uuid('id') id: string): Promise<void> {
    return this.destinations.sendTest(id);
  }

  @Get('deliveries')
  @Needs('administer')
  async deliveries() {
    return { deliveries: await this.destinations.deliveries() };
  }

  @Post('deliveries/:id/retry')
  @HttpCode(204)
  @Needs('administer')
  retry(@Uuid('id') id: string): Promise<void> {
    return this.destinations.retry(id);
  }
}
