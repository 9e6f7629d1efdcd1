import { type AssignmentPlan, spanOf } from '@gatewatch/core/experiments/assignment';
import { DAY } from '@gatewatch/core/time/calendar';
import { Controller, Get } from '@nestjs/common';
import { Clock } from '../clock';
import { Label } from '../http/path-params';
import { Needs } from '../http/route-rule';
import { ExperimentStore } from './experiment-store';

/** A request from an experiment's last days may be shown again after its end, and must keep its card. */
const KEPT_AFTER_END = 30 * DAY;

@Controller('v1/gates/:gate/experiment-plans')
export class PlansController {
  constructor(
    private readonly store: ExperimentStore,
    private readonly clock: Clock,
  ) {}

  /** What a gate needs to assign cards, and nothing of the results. */
  @Get()
  @Needs(['report', 'read'])
  async plans(@Label('gate') gate: string): Promise<{ plans: AssignmentPlan[] }> {
    const plans = (await this.store.list(gate))
      .filter((plan) => spanOf(plan).end > this.clock.now() - KEPT_AFTER_END)
      .map(({ name, action, arms, salt, startsAt, endsAt }) => ({
        name,
        action,
        arms,
        salt,
        startsAt,
        endsAt,
      }));
    return { plans };
  }
}
