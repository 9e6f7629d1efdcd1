import type { Operation } from '@gatewatch/core/events/operations';
import type { CanaryOperations } from '@gatewatch/core/canaries/operations';
import { type EntityManager, In } from 'typeorm';
import type { RecordOperations } from '../ledger/ledger';
import { instanceOf, Plant } from './canary.entities';

export const SYSTEM = 'gatewatch';

export function plantedOperation(plant: Plant, requestId = plant.requestId): Operation {
  const detail = { ...instanceOf(plant).secret, followUp: plant.followUp };
  return { type: 'canary_planted', gate: plant.gate, requestId, actor: SYSTEM, detail };
}

/** Ends canaries that nobody answered. One that was never claimed is logged too, so that none vanishes. */
export async function closePlants(
  manager: EntityManager,
  record: RecordOperations,
  plants: Plant[],
  stateOf: (plant: Plant) => CanaryOperations['canary_closed']['state'],
): Promise<void> {
  if (plants.length === 0) return;
  await manager.update(Plant, { id: In(plants.map(({ id }) => id)) }, { state: 'closed', instance: null });
  await record(
    ...plants.flatMap((plant) => [
      ...(plant.state === 'waiting' ? [plantedOperation(plant)] : []),
      {
        type: 'canary_closed',
        gate: plant.gate,
        requestId: plant.requestId,
        actor: SYSTEM,
        detail: { state: stateOf(plant) },
      },
    ]),
  );
}
