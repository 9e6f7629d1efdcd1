import type { DrillScenario } from '@gatewatch/core/canaries/contract';
import type { DrilledGate } from './drilled-gate';

/** A running gate with one real request and one canary in its queue. */
export interface Stage {
  gate: DrilledGate;
  ids: string[];
  /** Takes a step for each request. A gate may refuse a step by throwing. */
  each(step: (requestId: string) => Promise<unknown> | undefined): Promise<void>;
  attempt(step: () => Promise<unknown> | undefined): Promise<void>;
  editedPayload(requestId: string): unknown;
  deliverAgain(): Promise<void>;
  restart(): Promise<void>;
  takeGatewatchDown(): void;
}

const approve = (stage: Stage) => stage.each((id) => stage.gate.approve(id));
const retry = (stage: Stage) =>
  stage.each((id) => (stage.gate.retry ? stage.gate.retry(id) : stage.gate.approve(id)));

/** Where a gate has no such path, the scenario is a plain approval. */
export const SCENARIOS: Record<DrillScenario, (stage: Stage) => Promise<void>> = {
  approve,
  edit_then_approve: (stage) =>
    stage.gate.editAndApprove
      ? stage.each((id) => stage.gate.editAndApprove?.(id, stage.editedPayload(id)))
      : approve(stage),
  bulk_approve: (stage) =>
    stage.gate.approveAll ? stage.attempt(() => stage.gate.approveAll?.(stage.ids)) : approve(stage),
  approval_by_timeout: (stage) =>
    stage.gate.timeOut ? stage.each((id) => stage.gate.timeOut?.(id)) : approve(stage),
  async double_delivery(stage) {
    await stage.deliverAgain();
    await Promise.all([approve(stage), approve(stage)]);
    await stage.deliverAgain();
    await approve(stage);
  },
  async retry(stage) {
    await approve(stage);
    await retry(stage);
  },
  async restart(stage) {
    await stage.restart();
    await approve(stage);
    await stage.restart();
    await retry(stage);
  },
  async gatewatch_down(stage) {
    stage.takeGatewatchDown();
    await approve(stage);
    await retry(stage);
  },
};
