import { type Principal, reaches } from '@gatewatch/core/access/roles';
import { decisionSchema, expandDecision } from '@gatewatch/core/events/decision';
import { eventSchema, type GateEvent } from '@gatewatch/core/events/schema';
import { validateItems } from '@gatewatch/core/events/validate';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Problem } from '../http/problem';
import { Ledger, type Receipt } from '../ledger/ledger';

const [EVENT, DECISION] = [z.compile(eventSchema), z.compile(decisionSchema)];

type Source = 'api' | 'import';

function validated<Item extends { gate: string }>(
  schema: z.ZodType<Item>,
  items: unknown[],
  caller: Principal,
): Item[] {
  const result = validateItems(schema, items);
  if ('faults' in result) throw Problem.ofFaults(result.pastLimit ? 413 : 400, result.faults);
  const index = result.items.findIndex(({ gate }) => !reaches(caller, gate));
  if (index !== -1)
    throw Problem.ofFaults(403, [{ index, field: 'gate', message: "is not one of this key's gates" }]);
  return result.items;
}

/** Checks a call and appends it, whole or not at all. */
@Injectable()
export class Intake {
  constructor(private readonly ledger: Ledger) {}

  events(items: unknown[], caller: Principal, source: Source): Promise<Receipt> {
    return this.append(validated(EVENT, items, caller), source);
  }

  decisions(items: unknown[], caller: Principal, source: Source): Promise<Receipt> {
    return this.append(validated(DECISION, items, caller).flatMap(expandDecision), source);
  }

  private async append(events: GateEvent[], source: Source): Promise<Receipt> {
    const appended = await this.ledger.append(events, source);
    if (!('conflicts' in appended)) return appended;
    const message = 'was already used in this gate for other content; give each event an id of its own';
    throw Problem.ofFaults(
      409,
      appended.conflicts.map((index) => ({ index, field: 'id', message })),
    );
  }
}
