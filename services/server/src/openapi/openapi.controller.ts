import { Controller, Get } from '@nestjs/common';
import { Needs } from '../http/route-rule';

@Controller('v1')
export class OpenApiController {
  private document: Promise<object> | undefined;

  @Get('openapi.json')
  @Needs('session')
  describe(): Promise<object> {
    // Loaded late: it is slow to load, and it imports the module that this controller is part of.
    return (this.document ??= import('./document').then(({ buildDocument }) => buildDocument()));
  }
}
