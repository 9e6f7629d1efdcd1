import { Injectable } from '@nestjs/common';

/** Why this process should be sent no calls just now, if there is a reason. */
@Injectable()
export class Readiness {
  notYet: string | undefined = 'Gatewatch is starting.';
}
