import { Injectable } from '@nestjs/common';
import { Outbox } from '../alerts/outbox';
import { Ledger } from '../ledger/ledger';
import type { FoldedHistory } from '../rollup/fact-rows';
import { People } from '../rollup/people';
import { Rollup } from '../rollup/rollup';
import { Postgres } from '../stores/postgres';
import { Arming } from './arming';
import { Plant } from './canary.entities';
import { SYSTEM } from './closing';

/** Watches what becomes of planted canaries. One that runs disarms its gate. */
@Injectable()
export class Tripwire {
  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly people: People,
    private readonly arming: Arming,
    private readonly outbox: Outbox,
    rollup: Rollup,
  ) {
    rollup.addFollower(this);
  }

  async follow(requests: FoldedHistory[]): Promise<void> {
    for (const { gate, requestId, request, reviews } of requests) {
      if (!request.planted) continue;
      const [{ reviewer, testState }] = reviews;
      if (reviewer !== undefined || testState !== 'pending') {
        const person = reviewer && (await this.people.keysOf([reviewer])).get(reviewer);
        const changes = {
          ...(person && { person }),
          ...(testState !== 'pending' && { state: 'closed' as const }),
        };
        await this.postgres.manager.update(Plant, { gate, requestId, state: 'delivered' }, changes);
      }
      if (request.executions > 0) await this.trip(gate, requestId);
    }
  }

  private trip(gate: string, requestId: string): Promise<void> {
    return this.ledger.transact(async (manager, record) => {
      const { affected } = await manager.update(
        Plant,
        { gate, requestId, tripped: false },
        { tripped: true },
      );
      if (!affected) return;
      await this.arming.disarmWithin(manager, record, gate, 'tripwire', SYSTEM);
      await this.outbox.add(manager, {
        key: `tripwire\n${gate}\n${requestId}`,
        type: 'canary.executed',
        gate,
        text: 'A canary was reported as executed. Planting has stopped. Undo what ran, mend the gate, and pass the drill again.',
        page: { path: '/record/', query: { id: requestId } },
        data: { requestId },
      });
    });
  }
}
