import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { HOUR } from '@gatewatch/core/time/calendar';
import { GATEWATCH } from '../access/credentials';
import { Jobs } from '../stores/jobs';
import { Postgres } from '../stores/postgres';
import { CanaryGate } from './canary.entities';
import { Library } from './library';
import { Planter } from './planter';

@Injectable()
export class PlantingJob {
  constructor(
    private readonly jobs: Jobs,
    private readonly postgres: Postgres,
    private readonly planter: Planter,
    private readonly library: Library,
  ) {}

  @Interval(5000)
  plant(): Promise<void> {
    return this.jobs.run('planting', () => this.planter.plantAll());
  }

  @Interval(HOUR)
  retireSpotted(): Promise<void> {
    return this.jobs.run('retiring', async () => {
      for (const { gate } of await this.postgres.manager.findBy(CanaryGate, { armed: true })) {
        await this.library.retireSpotted(gate, GATEWATCH);
      }
    });
  }
}
