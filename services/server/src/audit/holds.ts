import { randomUUID } from 'node:crypto';
import type { Hold } from '@gatewatch/core/audit/erasure';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { Problem } from '../http/problem';
import { Ledger } from '../ledger/ledger';
import { operationsOf } from './log-rows';

const PLACED = 'hold_placed';
const RELEASED = 'hold_released';

/** The holds that stand, on one gate or on all. They are read from the log, so none can be lifted off the record. */
export async function standingHolds(manager: EntityManager, gate?: string): Promise<Hold[]> {
  const holds = new Map<unknown, Hold>();
  for (const { type, detail, ...operation } of await operationsOf(manager, [PLACED, RELEASED], gate)) {
    const { holdId: id, requestId, reason } = detail;
    if (type === RELEASED) holds.delete(id);
    else
      holds.set(id, {
        id,
        gate: operation.gate,
        requestId,
        reason,
        at: operation.at,
        actor: operation.actor,
      } as Hold);
  }
  return [...holds.values()];
}

export const holdOn = (
  holds: Hold[],
  { gate, requestId }: { gate: string | null; requestId: string | null },
) =>
  holds.find((hold) => hold.gate === gate && (hold.requestId === undefined || hold.requestId === requestId));

export function heldBy({ gate, requestId, reason }: Hold): Problem {
  const what = requestId === undefined ? `The gate ${gate}` : `Request ${requestId} of ${gate}`;
  return new Problem(
    409,
    `${what} is under a legal hold (${reason}). Nothing was erased. Release the hold first.`,
  );
}

@Injectable()
export class Holds {
  constructor(private readonly ledger: Ledger) {}

  async place(gate: string, { requestId, reason }: Pick<Hold, 'requestId' | 'reason'>, actor: string) {
    const id = randomUUID();
    const position = await this.ledger.transact(async (manager, record) => {
      const query = 'SELECT 1 FROM ledger WHERE request_id = $1 AND gate = $2 LIMIT 1';
      if (requestId !== undefined && (await manager.query<unknown[]>(query, [requestId, gate])).length === 0)
        throw Problem.ofField(
          'requestId',
          'is not a request of this gate, so a hold would protect nothing',
          404,
        );
      return record({ type: PLACED, gate, actor, detail: { holdId: id, requestId, reason } });
    });
    return { id, position };
  }

  release(gate: string, id: string, actor: string): Promise<number> {
    return this.ledger.transact(async (manager, record) => {
      if (!(await standingHolds(manager, gate)).some((hold) => hold.id === id))
        throw new Problem(404, 'No standing hold on this gate has this id.');
      return record({ type: RELEASED, gate, actor, detail: { holdId: id } });
    });
  }
}
