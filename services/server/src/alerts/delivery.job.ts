import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Jobs } from '../stores/jobs';
import { Courier } from './courier';

@Injectable()
export class DeliveryJob {
  constructor(
    private readonly jobs: Jobs,
    private readonly courier: Courier,
  ) {}

  @Interval(2000)
  deliver(): Promise<void> {
    return this.jobs.run('delivery', () => this.courier.deliverDue());
  }
}
